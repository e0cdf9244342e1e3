#!/bin/bash
# Written by `mbd cluster submit`. A task runs its share of a plan's units, or collects a round.
#SBATCH --job-name=mbd
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --signal=B:USR1@120
#SBATCH --open-mode=append
@PLAN@

cores=${SLURM_CPUS_ON_NODE:-1}
options=(--threads "$cores")
# In MiB; 0 where Slurm sets no limit. A quarter is left for what is not the search's table.
# Slurm sets one of the two. If both are set, one is left from an outer job, and the less is safe.
memory=$((${SLURM_MEM_PER_CPU:-0} * cores))
per_node=${SLURM_MEM_PER_NODE:-0}
((per_node > 0 && (memory == 0 || per_node < memory))) && memory=$per_node
# Under --mem=0 the job has all that Slurm has handed out on the node. Where Slurm does not count
# memory, that is 0, and other jobs may share the node unless a variable says otherwise.
if ((memory == 0)); then
    node=$(scontrol show node "$SLURMD_NODENAME" 2>/dev/null)
    if [[ $node =~ AllocMem=([1-9][0-9]+) ]]; then
        memory=${BASH_REMATCH[1]}
    elif [[ $SLURM_MEM_PER_NODE == 0 && $(</proc/meminfo) =~ MemTotal:\ *([0-9]+) ]]; then
        memory=$((BASH_REMATCH[1] / 1024))
    fi
fi
((memory > 0)) && options+=(--memory "$((memory * 3 / 4))MiB")

# Only this shell gets the warning. SIGTERM goes to the worker too, which needs time to save.
warned=''
trap 'woken=yes warned=yes' USR1
trap 'woken=yes' TERM

echo "$title with ${options[*]}"
"$mbd" cluster "${command[@]}" "${options[@]}" "${last[@]}" &
worker=$!

# A signal ends `wait` early.
woken=yes
while [[ $woken ]]; do
    woken=''
    # Repeated, because a worker that is only just starting can miss it.
    while [[ $warned ]] && kill -USR1 "$worker" 2>/dev/null; do command -p sleep 0.5; done
    wait "$worker"
    status=$?
done

# Unfinished: the worker saved (3), or the warning came before it had begun (a signal's status).
if [[ $warned ]] && ((status == 3 || status == 128 + $(kill -l USR1))); then
    if [[ $most_requeues ]] && ((${SLURM_RESTART_COUNT:-0} >= most_requeues)); then
        echo "out of time too often: submit again with a longer --time"
        exit "$status"
    fi
    echo "out of time: going back into the queue"
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
fi
exit "$status"
