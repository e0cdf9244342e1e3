//! No output file that holds something is lost, and a closed terminal loses no proof.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::harness::{ENDLESS, Signal, WorkDir, send, within};

fn names(dir: &WorkDir, folder: &str) -> String {
    let entries = fs::read_dir(dir.path(folder)).unwrap();
    let mut names = Vec::from_iter(entries.map(|e| e.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names.join(" ")
}

#[test]
fn a_certificate_is_kept_by_every_command_and_a_second_run_adds_no_copy() {
    let commands = [
        "solve path:3",
        "census g.g6",
        "prove cycle:n",
        "prove path:n --count none",
        "unroll paths 9",
        "percolation solve --bias 1:3",
    ];
    let dir = WorkDir::after("prove path:n --certificate paths");
    let theorem = fs::read(dir.path("paths")).unwrap();
    dir.write("g.g6", "Bw\n");
    for command in commands {
        dir.write("c.cert", &theorem);
        let command = format!("{command} --certificate c.cert");
        let said = dir.run(0, &command).err;
        assert!(said.contains("the earlier c.cert is kept as c.1.cert"), "{command}: {said}");
        assert!(!dir.run(0, &command).err.contains("is kept"), "{command}");
        assert_eq!(names(&dir, ""), "c.1.cert c.cert g.g6 paths");
        assert_eq!(fs::read(dir.path("c.1.cert")).unwrap(), theorem);
        dir.run(0, "check c.cert");
    }
}

#[test]
fn a_certificate_goes_only_if_the_new_one_proves_as_much() {
    let dir = WorkDir::after("solve path:3 --first staller --certificate c");
    dir.run(0, "solve path:3 --certificate c");
    assert_eq!(names(&dir, ""), "c");
    dir.run(0, "solve path:3 --first staller --certificate c");
    assert_eq!(dir.json(0, "check c.1").len(), 2);

    dir.run(0, "prove path:n --first staller --certificate c");
    assert_eq!(dir.column("check c.2", "graph"), "path:3");
    dir.run(0, "prove path:n --certificate c");
    assert_eq!(names(&dir, ""), "c c.1 c.2");
    dir.run(0, "prove path:n --first staller --certificate c");
    assert_eq!(names(&dir, ""), "c c.1 c.2 c.3");
}

#[test]
fn an_edited_write_up_is_kept() {
    let command = "prove path:n --write-up w.tex";
    let dir = WorkDir::after(command);
    dir.run(0, command);
    assert_eq!(names(&dir, ""), "w.tex");
    let edited = "% A remark.\n".repeat(20) + &dir.read("w.tex");
    dir.write("w.tex", &edited);
    dir.run(0, command).says("kept as w.1.tex");
    assert_eq!(dir.read("w.1.tex"), edited);
}

#[test]
fn a_bundle_loses_no_edit_no_file_and_no_proof() {
    let dir = WorkDir::after("sweep ladder:2 --verify");
    dir.run(0, "export --bundle b");
    dir.run(0, "sweep ladder:3 --verify");
    for _ in 0..2 {
        dir.run(0, "export --bundle b");
        assert_eq!(names(&dir, "b"), "README.md certificates check.py rows.jsonl");
    }
    dir.write("b/README.md", "mine");
    dir.write("b/certificates/notes.txt", "mine");
    dir.run(0, "solve path:3 --certificate b/certificates/path.cert");
    dir.run(0, "export ladder:2 --bundle b").says("kept as b/README.1.md");
    assert_eq!(dir.read("b/README.1.md"), "mine");
    assert_eq!(dir.read("b/rows.1.jsonl").lines().count(), 4);
    assert_eq!(names(&dir, "b/certificates"), "1.cert notes.txt path.cert");
    assert_eq!(names(&dir, "b/certificates.1"), "1.cert 2.cert");
    dir.check_bundle(0);
}

#[test]
fn prove_writes_what_it_has_when_its_terminal_closes() {
    let dir = WorkDir::new();
    let mut command = dir.command("prove grid:5xn --threads 1 --certificate c --write-up w.md");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    BufReader::new(child.stderr.take().unwrap()).read_line(&mut String::new()).unwrap();
    send(&child, Signal::HUP);
    assert_eq!(child.wait().unwrap().code(), Some(3));
    assert_eq!(names(&dir, ""), "c w.md");
    dir.run(0, "check c");
}

#[test]
fn an_ignored_hangup_stays_ignored() {
    let dir = WorkDir::new();
    let arguments = format!("solve {ENDLESS} --threads 1 --store s --time-limit 2s");
    let mut command = dir.command_after("trap '' HUP", &arguments);
    let child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    within(10, || dir.path("s").exists().then_some(())).unwrap();
    send(&child, Signal::HUP);
    let said = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(said.contains("Stopped by the time limit"), "{said}");
}
