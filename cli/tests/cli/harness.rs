//! Running `mbd`, and reading what it prints.

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A graph that no test will see solved with Dominator first.
pub const ENDLESS: &str = "ladder:120";

/// An empty working folder.
pub struct Desk(TempDir);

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

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mbd"));
        command.args(arguments.split_whitespace()).current_dir(&self.0).stdin(Stdio::null());
        command
    }

    /// Runs a command that must end with the exit status `code`.
    #[track_caller]
    pub fn run(&self, code: i32, arguments: &str) -> Done {
        let output = self.command(arguments).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        let done = Done { code: output.status.code(), out, err };
        assert_eq!(done.code, Some(code), "mbd {arguments}\n{}{}", done.out, done.err);
        done
    }

    /// As [`Desk::run`], for the objects that it prints as JSON.
    #[track_caller]
    pub fn json(&self, code: i32, arguments: &str) -> Vec<Value> {
        self.run(code, &format!("{arguments} --format json")).rows()
    }

    /// Has a bundle accepted by its own stand-alone checker, if Python is installed.
    #[track_caller]
    pub fn check_with_python(&self, bundle: &str) {
        let folder = self.path(bundle);
        match Command::new("python3").arg(folder.join("check.py")).arg(&folder).output() {
            Ok(done) => assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr)),
            Err(cause) => eprintln!("the stand-alone checker was not run: python3: {cause}"),
        }
    }

    pub fn start(&self, arguments: &str) -> Running {
        let mut command = self.command(&format!("{arguments} --format json"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Running { out: BufReader::new(child.stdout.take().unwrap()), child }
    }
}

impl Done {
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

/// One field of each row, as text, separated by spaces.
pub fn column(rows: &[Value], field: &str) -> String {
    let cells: Vec<_> = rows.iter().map(|row| row[field].to_string().replace('"', "")).collect();
    cells.join(" ")
}

/// The known values: the arguments of `solve`, and the values of both starts as in [`column`].
pub fn known() -> impl Iterator<Item = (&'static str, String)> {
    let lines = include_str!("ladders.tsv").lines().skip(1);
    lines.map(|line| line.split_once('\t').unwrap()).map(|(a, v)| (a, v.replace('\t', " ")))
}
