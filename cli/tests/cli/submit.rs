//! `cluster submit`, against shell scripts that stand in for Slurm's programs.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::harness::{Desk, Done, ENDLESS};

/// A desk whose folder `bin` is the whole PATH of what it runs.
struct Site {
    desk: Desk,
    plan: &'static str,
}

impl Site {
    fn new(plan: &'static str, arguments: &str) -> Self {
        let site = Self { desk: Desk::new(), plan };
        let mut command = site.desk.command("cluster plan");
        let planned = command.arg(plan).args(arguments.split(' ')).output().unwrap();
        assert!(planned.status.success(), "{planned:?}");
        fs::create_dir(site.desk.path("bin")).unwrap();
        site.mock("sbatch", r#"printf '%s\n' "$@" >options; /bin/cat >job; echo 41"#);
        site.mock("scontrol", r#"echo "$@" >>scontrol; echo 'MaxArraySize    = 2'"#);
        site.mock("squeue", "");
        site
    }

    fn ladders(plan: &'static str) -> Self {
        Self::new(plan, "--units 4 -- sweep ladder:2..5")
    }

    fn mock(&self, name: &str, body: &str) {
        let path = self.desk.path("bin").join(name);
        fs::write(&path, format!("#!/bin/sh\n{body}\n")).unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.desk.path(name)).unwrap()
    }

    #[track_caller]
    fn submit(&self, code: i32, options: &str) -> Done {
        let mut command = self.desk.command("cluster submit");
        command.arg(self.plan).args(options.split_whitespace()).env("PATH", self.desk.path("bin"));
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|t| String::from_utf8(t).unwrap());
        assert_eq!(output.status.code(), Some(code), "{err}");
        Done { code: Some(code), out, err }
    }

    /// A task of the job sent last, with 2 cores of 40 MiB.
    fn task(&self, index: usize) -> Command {
        let mut command = Command::new("/bin/bash");
        command.arg("job").current_dir(self.desk.path("")).env_clear().stdin(Stdio::null());
        command.env("PATH", self.desk.path("bin")).env("SLURM_ARRAY_JOB_ID", "41");
        command.env("SLURM_CPUS_ON_NODE", "2").env("SLURM_MEM_PER_CPU", "40");
        command.env("SLURM_ARRAY_TASK_ID", index.to_string());
        command
    }

    fn run_tasks(&self) {
        let job = self.read("job");
        let last = job.lines().find_map(|line| line.strip_prefix("#SBATCH --array=0-")).unwrap();
        for index in 0..=last.parse().unwrap() {
            let output = self.task(index).output().unwrap();
            assert!(output.status.success(), "{output:?}");
            assert!(String::from_utf8_lossy(&output.stdout).contains("--threads 2 --memory 60MiB"));
        }
    }
}

#[test]
fn any_folder_name_reaches_the_worker() {
    let site = Site::ladders("a b'c\"$(exit 9)`exit 9`%j\n#SBATCH --hold\n@PLAN@");
    assert_eq!(site.submit(0, "--tasks 9 -- --time=5").out, "41\n");
    assert!(site.read("job").contains("--array=0-1\n"));
    let options = site.read("options");
    assert!(options.contains("`%%j\n") && options.ends_with("/%A_%a.log\n--time=5\n"), "{options}");
    site.run_tasks();
    assert!(site.submit(0, "").err.contains("every unit is finished"));
}

#[test]
fn a_dry_run_prints_the_script_and_sends_nothing() {
    let site = Site::ladders("plan");
    let script = site.submit(0, "--dry-run").out;
    assert!(script.contains("--array=0-0\n") && script.contains("\n    0,1,2,3\n"), "{script}");
    assert!(!site.desk.path("job").exists() && !site.desk.path("plan/slurm").exists());
    site.submit(0, "--tasks 1");
    assert_eq!(site.read("job"), script);
}

#[test]
fn only_what_is_missing_and_not_queued_is_sent_again() {
    let site = Site::ladders("plan");
    site.submit(0, "--tasks 1");
    site.desk.run(0, "cluster work plan 1");
    site.mock("squeue", "echo 41_0");
    let done = site.submit(0, "");
    assert!(done.out.is_empty() && done.err.contains("3 units still queued"), "{}", done.err);

    site.mock("squeue", "echo 141_0; echo 41_1");
    site.submit(0, "--tasks 1");
    assert!(site.read("job").contains("\n    0,2,3\n"));
}

#[test]
fn failures_name_their_cause() {
    let site = Site::ladders("plan");
    assert!(site.submit(2, "-- --array=0-9").err.contains("--tasks"));
    site.submit(0, "");
    site.mock("squeue", "echo 'no controller' >&2; exit 1");
    assert!(site.submit(2, "").err.contains("no controller"));
    site.mock("squeue", "");
    site.mock("sbatch", "echo 'invalid partition' >&2; exit 1");
    assert!(site.submit(2, "").err.contains("invalid partition"));
    site.mock("sbatch", "echo hello");
    assert!(site.submit(2, "").err.contains("no job number"));
    fs::remove_file(site.desk.path("bin/sbatch")).unwrap();
    assert!(site.submit(2, "").err.contains("sbatch is not on the PATH"));
}

#[test]
fn a_warned_task_requeues_itself() {
    let site = Site::new("plan", &format!("--units 1 -- sweep {ENDLESS}"));
    site.submit(0, "");
    let mut task = site.task(0).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(task.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().starts_with("units 0"));
    kill_process(Pid::from_child(&task), Signal::USR1).unwrap();
    assert!(!task.wait().unwrap().success());
    assert!(site.read("scontrol").ends_with("requeue 41_0\n"));
}

#[test]
fn memory_left_from_an_outer_job_does_not_win() {
    let site = Site::ladders("plan");
    site.submit(0, "");
    let output = site.task(0).env("SLURM_MEM_PER_NODE", "64000").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("--memory 60MiB"), "{output:?}");
}

#[test]
fn the_environment_does_not_change_what_slurm_answers() {
    let site = Site::ladders("plan");
    site.mock(
        "sbatch",
        "echo $SBATCH_ACCOUNT $SBATCH_ARRAY_INX $SLURM_MEM_PER_NODE >seen; echo 41",
    );
    site.mock("squeue", r#"[ "$SQUEUE_STATES" ] || echo 41_0"#);
    let submit = || {
        let mut command = site.desk.command("cluster submit plan");
        command.env("PATH", site.desk.path("bin")).env("SBATCH_ACCOUNT", "maths");
        command.env("SBATCH_ARRAY_INX", "7").env("SLURM_MEM_PER_NODE", "9");
        command.env("SQUEUE_STATES", "F").output().unwrap().stdout
    };
    assert_eq!((submit(), submit()), (b"41\n".to_vec(), Vec::new()));
    assert_eq!(site.read("seen"), "maths\n");
}

#[test]
fn quiet_is_not_passed_on() {
    let site = Site::ladders("plan");
    site.submit(0, "-- --quiet --qui -Q -HQ -JQ --qos=Q");
    assert!(site.read("options").ends_with(".log\n-H\n-JQ\n--qos=Q\n"));
    site.submit(2, "-- --arr=0-9");
    site.submit(2, "-- -Ha0-9");
}

#[test]
fn a_job_that_is_waited_for_keeps_its_record() {
    for (code, ending, limit) in [(2, "exit 1", ""), (3, "exec /bin/sleep 60", "--time-limit 2s")] {
        let site = Site::ladders("plan");
        site.mock("sbatch", &format!("echo 41; {ending}"));
        site.submit(code, &format!("{limit} -- --wait"));
        site.mock("squeue", "echo 41_0");
        assert!(site.submit(0, "").err.contains("4 units still queued"));
    }
}
