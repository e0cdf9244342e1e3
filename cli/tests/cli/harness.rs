//! Running `mbd`, and reading what it prints.

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

pub use rustix::process::Signal;
use rustix::process::{Pid, kill_process};
use serde_json::Value;
use tempfile::TempDir;

/// A graph that no test will see solved with Dominator first.
pub const ENDLESS: &str = "ladder:120";

/// An empty working folder.
pub struct WorkDir(TempDir);

pub struct Done {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

/// A running `mbd`, which is killed when this is dropped.
pub struct Running {
    pub child: Child,
    out: BufReader<ChildStdout>,
}

impl WorkDir {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with_file(name: &str, content: impl AsRef<[u8]>) -> Self {
        Self::new().and_file(name, content)
    }

    pub fn and_file(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(name, content);
        self
    }

    /// A folder in which one command has succeeded.
    #[track_caller]
    pub fn after(arguments: &str) -> Self {
        let dir = Self::new();
        dir.run(0, arguments);
        dir
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mbd"));
        command.args(arguments.split_whitespace()).current_dir(&self.0).stdin(Stdio::null());
        command
    }

    /// The same command, in a shell that has first run `setup`.
    pub fn command_after(&self, setup: &str, arguments: &str) -> Command {
        let mut shell = Command::new("bash");
        shell.args(["-c", &format!(r#"{setup}; exec "$0" "$@""#), env!("CARGO_BIN_EXE_mbd")]);
        shell.args(arguments.split_whitespace()).current_dir(&self.0).stdin(Stdio::null());
        shell
    }

    /// Runs a command that must end with the exit status `code`.
    #[track_caller]
    pub fn run(&self, code: i32, arguments: &str) -> Done {
        finish(code, &mut self.command(arguments))
    }

    /// With each case's arguments, `command` must name the cause of its bad input and print no row.
    #[track_caller]
    pub fn refuses(&self, command: &str, cases: &[(&str, &str)]) {
        for (arguments, cause) in cases {
            let done = self.run(2, &format!("{command} {arguments}"));
            assert!(done.err.contains(cause) && done.out.is_empty(), "{arguments}: {}", done.err);
        }
    }

    /// As [`WorkDir::run`], for the objects that it prints as JSON.
    #[track_caller]
    pub fn json(&self, code: i32, arguments: &str) -> Vec<Value> {
        self.run(code, &format!("{arguments} --format json")).rows()
    }

    /// One field of the rows of a command that succeeds, as in [`column`].
    #[track_caller]
    pub fn column(&self, arguments: &str, field: &str) -> String {
        column(&self.json(0, arguments), field)
    }

    /// Runs a command that must succeed with the file `input` as its standard input.
    #[track_caller]
    pub fn fed(&self, input: &str, arguments: &str) -> Done {
        finish(0, self.command(arguments).stdin(fs::File::open(self.path(input)).unwrap()))
    }

    /// Has `check`, and the stand-alone checker if Python is installed, give the bundle `b` this
    /// status. Returns what each says on standard error.
    #[track_caller]
    pub fn check_bundle(&self, code: i32) -> Vec<String> {
        let mut said = vec![self.run(code, "check b").err];
        if is_installed("python3") {
            let mut python = Command::new("python3");
            said.push(finish(code, python.args(["b/check.py", "b"]).current_dir(&self.0)).err);
        }
        said
    }

    /// Starts a command whose input stays open.
    pub fn piped(&self, arguments: &str) -> Child {
        self.command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
    }

    pub fn start(&self, arguments: &str) -> Running {
        let mut command = self.command(&format!("{arguments} --format json"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Running { out: BufReader::new(child.stdout.take().unwrap()), child }
    }
}

impl Done {
    /// Standard error must hold this text.
    #[track_caller]
    pub fn says(&self, part: &str) -> &Self {
        assert!(self.err.contains(part), "no {part:?} in:\n{}", self.err);
        self
    }

    /// Standard output must hold this text.
    #[track_caller]
    pub fn prints(&self, part: &str) -> &Self {
        assert!(self.out.contains(part), "no {part:?} in:\n{}", self.out);
        self
    }

    pub fn rows(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Running {
    /// Waits for the next row.
    pub fn row(&mut self) -> Value {
        let mut line = String::new();
        self.out.read_line(&mut line).unwrap();
        serde_json::from_str(&line).expect("the sweep prints another row")
    }

    /// Waits for the end, and returns what was not read yet.
    pub fn wait(mut self) -> Done {
        let (mut out, mut err) = (String::new(), String::new());
        self.out.read_to_string(&mut out).unwrap();
        self.child.stderr.take().unwrap().read_to_string(&mut err).unwrap();
        Done { code: self.child.wait().unwrap().code(), out, err }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn output(command: &mut Command) -> Done {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    Done { code: output.status.code(), out, err }
}

/// Runs a program that must end with the exit status `code`.
#[track_caller]
pub fn finish(code: i32, command: &mut Command) -> Done {
    let done = output(command);
    assert_eq!(done.code, Some(code), "{command:?}\n{}{}", done.out, done.err);
    done
}

/// Whether a program can be started. In CI it must be.
pub fn is_installed(program: &str) -> bool {
    let found = Command::new(program).arg("--version").output();
    assert!(found.is_ok() || env::var_os("CI").is_none(), "{program} is not installed");
    found.inspect_err(|cause| eprintln!("skipped: {program}: {cause}")).is_ok()
}

pub fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

/// What `attempt` gives, if it gives anything within about so many seconds.
pub fn within<T>(seconds: u32, mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    (0..seconds * 50).find_map(|_| {
        thread::sleep(Duration::from_millis(20));
        attempt()
    })
}

/// A number that the environment may set.
pub fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |text| text.parse().expect("a number"))
}

/// One field of each row, as text, separated by spaces.
pub fn column(rows: &[Value], field: &str) -> String {
    let cells: Vec<_> = rows.iter().map(|row| row[field].to_string().replace('"', "")).collect();
    cells.join(" ")
}

/// The same for several fields, whose names are separated by spaces.
pub fn columns(rows: &[Value], fields: &str) -> Vec<String> {
    fields.split(' ').map(|field| column(rows, field)).collect()
}

/// The first cell of each line of a table, and the values of both starts as in [`column`].
pub fn table(text: &str) -> impl Iterator<Item = (&str, String)> {
    let lines = text.lines().skip(1).map(|line| Vec::from_iter(line.split('\t')));
    lines.map(|cells| (cells[0], cells[1..3].join(" ")))
}

/// The known values of the ladder families, after the arguments of `solve`.
pub fn known() -> impl Iterator<Item = (&'static str, String)> {
    table(include_str!("ladders.tsv"))
}

/// Each two rows must be the two starts of a graph, with its known values.
#[track_caller]
pub fn assert_known(rows: &[Value]) {
    for pair in rows.chunks(2) {
        let (_, values) = known().find(|(graph, _)| pair[0]["graph"] == *graph).unwrap();
        assert_eq!(column(pair, "value"), values, "{}", pair[0]);
    }
}
