//! `cluster submit`, against shell scripts that stand in for Slurm's programs.

use std::fs;
use std::io::{BufRead, BufReader};
use std::ops::RangeInclusive;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use crate::harness::{Done, ENDLESS, Signal, WorkDir, finish, send};

/// A plan, in a working folder whose `bin` is the whole PATH of what it runs.
struct Slurm {
    dir: WorkDir,
    plan: &'static str,
}

impl Slurm {
    fn new(plan: &'static str, arguments: &str) -> Self {
        let slurm = Self { dir: WorkDir::new(), plan };
        finish(0, slurm.dir.command("cluster plan").arg(plan).args(arguments.split(' ')));
        fs::create_dir(slurm.dir.path("bin")).unwrap();
        slurm.mock("sbatch", r#"printf '%s\n' "$@" >options; /bin/cat >job; echo 41"#);
        slurm.mock("scontrol", r#"echo "$@" >>scontrol; echo 'MaxArraySize    = 2'"#);
        slurm.mock("squeue", "");
        slurm
    }

    fn ladders(plan: &'static str) -> Self {
        Self::new(plan, "--units 4 -- sweep ladder:2..5")
    }

    fn mock(&self, name: &str, body: &str) {
        let path = self.dir.path("bin").join(name);
        fs::write(&path, format!("#!/bin/sh\n{body}\n")).unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }

    #[track_caller]
    fn submit(&self, code: i32, options: &str) -> Done {
        let mut command = self.dir.command("cluster submit");
        command.arg(self.plan).args(options.split_whitespace()).env("PATH", self.dir.path("bin"));
        finish(code, &mut command)
    }

    /// A task of the job sent last, with 2 cores of 40 MiB.
    fn task(&self, index: usize) -> Command {
        let mut command = Command::new("/bin/bash");
        command.arg("job").current_dir(self.dir.path("")).env_clear().stdin(Stdio::null());
        command.env("PATH", self.dir.path("bin")).env("SLURM_ARRAY_JOB_ID", "41");
        command.env("SLURM_CPUS_ON_NODE", "2").env("SLURM_MEM_PER_CPU", "40");
        command.env("SLURM_ARRAY_TASK_ID", index.to_string());
        command
    }

    /// The indices of the tasks of the job sent last.
    fn tasks(&self) -> RangeInclusive<usize> {
        let job = self.dir.read("job");
        let last = job.lines().find_map(|line| line.strip_prefix("#SBATCH --array=0-")).unwrap();
        0..=last.parse().unwrap()
    }

    fn jobs(&self) -> u32 {
        self.dir.read("count").trim().parse().unwrap()
    }

    /// Runs all tasks of a numbered job, and returns what they print.
    #[track_caller]
    fn run_job(&self, code: i32, job: u32) -> String {
        self.dir.write("job", self.dir.read(&format!("job{job}")));
        let run = |index| finish(code, self.task(index).env("SLURM_ARRAY_JOB_ID", job.to_string()));
        self.tasks().map(run).map(|done| done.out + &done.err).collect()
    }
}

#[test]
fn any_folder_name_reaches_the_worker() {
    let slurm = Slurm::ladders("a b'c\"$(exit 9)`exit 9`%j\n#SBATCH --hold\n@PLAN@");
    assert_eq!(slurm.submit(0, "--tasks 9 -- --time=5").out, "41\n");
    assert!(slurm.dir.read("job").contains("--array=0-1\n"));
    let options = slurm.dir.read("options");
    assert!(options.contains("`%%j\n") && options.ends_with("/%A_%a.log\n--time=5\n"), "{options}");
    for index in slurm.tasks() {
        finish(0, &mut slurm.task(index)).prints("--threads 2 --memory 60MiB");
    }
    slurm.submit(0, "").says("every unit is finished");
}

#[test]
fn a_dry_run_prints_the_script_and_sends_nothing() {
    let slurm = Slurm::ladders("plan");
    let script = slurm.submit(0, "--dry-run").out;
    assert!(script.contains("--array=0-0\n") && script.contains("\n    0,1,2,3\n"), "{script}");
    assert!(!slurm.dir.path("job").exists() && !slurm.dir.path("plan/slurm").exists());
    slurm.submit(0, "--tasks 1");
    assert_eq!(slurm.dir.read("job"), script);
}

#[test]
fn only_what_is_missing_and_not_queued_is_sent_again() {
    let slurm = Slurm::ladders("plan");
    slurm.submit(0, "--tasks 1");
    slurm.dir.run(0, "cluster work plan 1");
    slurm.mock("squeue", "echo 41_0");
    let done = slurm.submit(0, "");
    assert!(done.out.is_empty() && done.err.contains("3 units still queued"), "{}", done.err);

    slurm.mock("squeue", "echo 141_0; echo 41_1");
    slurm.submit(0, "--tasks 1");
    assert!(slurm.dir.read("job").contains("\n    0,2,3\n"));
}

#[test]
fn failures_name_their_cause() {
    let slurm = Slurm::ladders("plan");
    slurm.submit(2, "-- --array=0-9").says("--tasks");
    slurm.submit(0, "");
    slurm.mock("squeue", "echo 'no controller' >&2; exit 1");
    slurm.submit(2, "").says("no controller");
    slurm.mock("squeue", "");
    slurm.mock("sbatch", "echo 'invalid partition' >&2; exit 1");
    slurm.submit(2, "").says("invalid partition");
    slurm.mock("sbatch", "echo hello");
    slurm.submit(2, "").says("no job number");
    fs::remove_file(slurm.dir.path("bin/sbatch")).unwrap();
    slurm.submit(2, "").says("sbatch is not on the PATH");
}

#[test]
fn a_warned_task_requeues_itself() {
    let slurm = Slurm::new("plan", &format!("--units 1 -- sweep {ENDLESS}"));
    slurm.submit(0, "");
    let mut task = slurm.task(0).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(task.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().starts_with("units 0"));
    send(&task, Signal::USR1);
    assert!(!task.wait().unwrap().success());
    assert!(slurm.dir.read("scontrol").ends_with("requeue 41_0\n"));
}

#[test]
fn memory_left_from_an_outer_job_does_not_win() {
    let slurm = Slurm::ladders("plan");
    slurm.submit(0, "");
    finish(0, slurm.task(0).env("SLURM_MEM_PER_NODE", "64000")).prints("--memory 60MiB");
}

#[test]
fn the_environment_does_not_change_what_slurm_answers() {
    let slurm = Slurm::ladders("plan");
    let seen = "$SBATCH_ACCOUNT $SBATCH_ARRAY_INX $SLURM_MEM_PER_NODE";
    slurm.mock("sbatch", &format!("echo {seen} >seen; echo 41"));
    slurm.mock("squeue", r#"[ "$SQUEUE_STATES" ] || echo 41_0"#);
    let submit = || {
        let mut command = slurm.dir.command("cluster submit plan");
        command.env("PATH", slurm.dir.path("bin")).env("SBATCH_ACCOUNT", "maths");
        command.env("SBATCH_ARRAY_INX", "7").env("SLURM_MEM_PER_NODE", "9");
        command.env("SQUEUE_STATES", "F").output().unwrap().stdout
    };
    assert_eq!((submit(), submit()), (b"41\n".to_vec(), Vec::new()));
    assert_eq!(slurm.dir.read("seen"), "maths\n");
}

#[test]
fn quiet_is_not_passed_on() {
    let slurm = Slurm::ladders("plan");
    slurm.submit(0, "-- --quiet --qui -Q -HQ -JQ --qos=Q");
    assert!(slurm.dir.read("options").ends_with(".log\n-H\n-JQ\n--qos=Q\n"));
    slurm.submit(2, "-- --arr=0-9");
    slurm.submit(2, "-- -Ha0-9");
}

#[test]
fn a_job_that_is_waited_for_keeps_its_record() {
    for (code, ending, limit) in [(2, "exit 1", ""), (3, "exec /bin/sleep 60", "--time-limit 2s")] {
        let slurm = Slurm::ladders("plan");
        slurm.mock("sbatch", &format!("echo 41; {ending}"));
        slurm.submit(code, &format!("{limit} -- --wait"));
        slurm.mock("squeue", "echo 41_0");
        slurm.submit(0, "").says("4 units still queued");
    }
}

#[test]
fn a_test_of_the_job_succeeds_and_records_nothing() {
    let slurm = Slurm::ladders("plan");
    slurm.mock("sbatch", "echo 'sbatch: Job 41 to start at noon' >&2");
    let done = slurm.submit(0, "-- --test-only");
    assert!(done.out.is_empty() && done.err.contains("start at noon"), "{}", done.err);
    assert_eq!(fs::read_dir(slurm.dir.path("plan/slurm")).unwrap().count(), 0);
    slurm.mock("sbatch", "echo 'no such partition' >&2; exit 1");
    slurm.submit(2, "-- --test-only").says("no such partition");
}

#[test]
fn a_job_with_all_of_a_node_s_memory_uses_it() {
    let slurm = Slurm::ladders("plan");
    slurm.submit(0, "-- --mem=0");
    for (allocated, options) in [(200, "--threads 2 --memory 150MiB\n"), (0, "--threads 2\n")] {
        slurm.mock("scontrol", &format!("echo RealMemory=200 AllocMem={allocated} FreeMem=77"));
        let log = finish(0, slurm.task(0).env_remove("SLURM_MEM_PER_CPU")).out;
        assert!(log.contains(options), "{log}");
    }
}

/// A position, with an sbatch that numbers its jobs from 1, and keeps each with its options.
fn position(plan: &'static str) -> Slurm {
    let solve = "solve grid:4x5 --first dominator --certificate proof.cert";
    let slurm = Slurm::new(plan, &format!("--units 2 --seed-time 0s -- {solve}"));
    slurm.dir.write("count", "0\n");
    let number = "read n <count; n=$((n + 1)); echo $n >count";
    slurm.mock("sbatch", &format!(r#"{number}; echo "$@" >options$n; /bin/cat >job$n; echo $n"#));
    slurm
}

#[test]
fn one_submit_carries_a_position_to_its_certificate() {
    let slurm = position("a b'c\"$(exit 9)\n#SBATCH --hold");
    let first_only = "-HO --hold --begin noon -d afterok:7 -bnoon --dep=afterok:8";
    assert_eq!(slurm.submit(0, &format!("--store kept -- {first_only} -J $(x);")).out, "1\n");
    assert!(slurm.dir.read("options2").ends_with(".log -O -J $(x); --dependency=afterany:1\n"));
    let mut job = 0;
    while job < slurm.jobs() {
        job += 1;
        assert!(job < 200);
        slurm.run_job(0, job);
        assert!(job == 1 || slurm.dir.read(&format!("options{job}")).contains(".log -O -J $(x);"));
    }
    let alone = slurm.dir.json(0, "solve grid:4x5 --first dominator");
    for rows in ["check proof.cert", "export --store kept"] {
        assert_eq!(slurm.dir.json(0, rows)[0]["value"], alone[0]["value"]);
    }
    slurm.submit(0, "").says("is solved");
    assert_eq!(slurm.jobs(), job);
}

#[test]
fn a_position_has_one_chain_of_jobs() {
    let slurm = position("plan");
    slurm.submit(0, "--tasks 1");
    slurm.mock("squeue", "echo 1_0 2_0");
    slurm.submit(0, "").says("job 2 carries");
    // The collector is cancelled, so a new one waits for the same array.
    slurm.mock("squeue", "echo 1_0");
    slurm.submit(0, "");
    assert!(slurm.dir.read("options3").ends_with("afterany:1\n"));
    slurm.mock("squeue", "echo 1_0 2_0 3_0");
    assert!(slurm.run_job(0, 2).contains("taken over"));
    // This one starts too early, as while a task is being requeued.
    slurm.run_job(0, 3);
    assert!(slurm.jobs() == 4 && slurm.dir.read("options4").ends_with("afterany:1\n"));
}

#[test]
fn a_lasting_failure_or_a_cancellation_ends_the_chain() {
    let slurm = position("plan");
    slurm.submit(0, "");
    slurm.run_job(0, 2);
    slurm.run_job(0, 4);
    assert!(slurm.run_job(3, 6).contains("failed 3 times"));
    assert_eq!(slurm.submit(0, "").out, "7\n");
    slurm.mock("squeue", r#"case "$*" in *CANCELLED*) echo 7_0; esac"#);
    assert!(slurm.run_job(3, 8).contains("Job 7 was cancelled"));
    assert_eq!(slurm.jobs(), 8);
}
