//! The Python checker as a program: its stand-alone forms and its exit statuses.

use std::fs;
use std::process::Command;

use mbd_checker::{PYTHON, PYTHON_DOMINATION, PYTHON_PERCOLATION, PYTHON_THEOREMS};

use crate::harness::{EDGE, HEADER, SCRIPT, file, pack, run, with_claim};
use crate::theorems::examples::{PATHS, packed};

#[test]
fn each_joined_file_stands_alone() {
    let folder = tempfile::tempdir().unwrap();
    let bounds = "{'percolation':{'game':'percolation','bias':[1,1],'boost':0,'lower':1}}\n";
    fs::write(folder.path().join("d"), with_claim("")).unwrap();
    fs::write(folder.path().join("p"), file(bounds)).unwrap();
    fs::write(folder.path().join("t"), packed(PATHS)).unwrap();
    for (script, statuses) in [
        (PYTHON, [0, 0, 2]),
        (PYTHON_DOMINATION, [0, 2, 2]),
        (PYTHON_PERCOLATION, [2, 0, 2]),
        (PYTHON_THEOREMS, [2, 2, 0]),
    ] {
        fs::write(folder.path().join("check.py"), script).unwrap();
        for (path, status) in ["d", "p", "t"].into_iter().zip(statuses) {
            let mut python = Command::new("python3");
            python.args(["-I", "check.py", path]).current_dir(&folder);
            let Some(output) = run(&mut python) else { return };
            assert_eq!(output.status.code(), Some(status), "{output:?}");
        }
    }
    assert!(!PYTHON_DOMINATION.contains("class Flow") && !PYTHON_PERCOLATION.contains("Referee"));
    assert!(!PYTHON.contains("class Motif") && !PYTHON_THEOREMS.contains("class Flow"));
}

#[test]
#[cfg(target_os = "linux")]
fn only_a_rejection_has_status_1() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("good"), with_claim("")).unwrap();
    fs::write(folder.path().join("bad"), file("")).unwrap();
    let full = || fs::File::create("/dev/full").unwrap();
    for (paths, stream, status) in [
        (&["good"][..], "out", 2),
        (&["good"], "err", 2),
        (&["absent"], "none", 2),
        (&["good", "bad"], "out", 1),
        (&["bad"], "err", 1),
    ] {
        let mut python = Command::new("python3");
        python.arg(SCRIPT).args(paths).current_dir(&folder);
        match stream {
            "out" => python.stdout(full()),
            "err" => python.stderr(full()),
            _ => &mut python,
        };
        let Some(output) = run(&mut python) else { return };
        assert_eq!(output.status.code(), Some(status), "{paths:?} {stream}: {output:?}");
    }
}

#[test]
fn a_file_past_the_ratio_is_refused_before_any_line_is_checked() {
    let lemma = "{'lemma':{'sets':[],'mover':'staller','hero':'staller','bound':0,'proof':[]}}\n";
    let lemmas = (" ".repeat(2000) + lemma).repeat(1000);
    let bytes = [pack(HEADER), pack(&lemmas).repeat(50), pack(EDGE)];
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("c"), bytes.concat()).unwrap();
    assert!(mbd_checker::check(&bytes.concat()[..]).unwrap_err().to_string().contains("200 times"));
    let mut python = Command::new("python3");
    let Some(output) = run(python.args([SCRIPT, "c"]).current_dir(&folder)) else { return };
    let verdict = String::from_utf8(output.stderr).unwrap();
    assert!(verdict.contains("rejected: line 1: the file unpacks to more than"), "{verdict}");
}
