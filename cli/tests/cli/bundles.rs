//! `export --bundle`, and `check` of a folder.

use std::fs;
use std::process::Command;

use crate::certificates::{all_certified, stored_certificates};
use crate::harness::{Desk, column};

#[test]
fn a_bundle_holds_what_its_rows_need_under_their_own_names() {
    let desk = Desk::new();
    desk.run(0, "sweep ladder:1..10 --verify");
    desk.run(0, "sweep X:3");
    assert_eq!(desk.json(0, "export --bundle b").len(), 20);
    let size = || desk.path("b/certificates/1.cert").metadata().unwrap().len();
    let whole = size();
    fs::write(desk.path("b/notes"), "mine").unwrap();

    desk.run(0, "export ladder:5 copies(1,ladder:5) --first dominator --bundle b");
    assert_eq!(column(&desk.json(0, "check b"), "graph"), "ladder:5 copies(1,ladder:5)");
    assert!(size() < whole / 2);
    assert!(desk.path("b/notes").exists());
    assert_eq!(
        fs::read_to_string(desk.path("b/check.py")).unwrap(),
        mbd_checker::PYTHON_DOMINATION
    );
}

/// Has both checkers give the bundle `b` this status, and returns what each says on standard error.
#[track_caller]
fn both_check(desk: &Desk, status: i32) -> Vec<String> {
    let mut said = vec![desk.run(status, "check b").err];
    match Command::new("python3").args(["b/check.py", "b"]).current_dir(desk.path("")).output() {
        Ok(done) => {
            said.push(String::from_utf8(done.stderr).unwrap());
            assert_eq!(done.status.code(), Some(status), "{said:?}");
        }
        Err(cause) => assert!(std::env::var_os("CI").is_none(), "python3: {cause}"),
    }
    said
}

/// Both checkers must reject each of these edits of a file, and accept the file itself.
#[track_caller]
fn each_edit_is_rejected(desk: &Desk, name: &str, edits: &[(&str, &str)]) {
    let (path, text) = (desk.path(name), fs::read_to_string(desk.path(name)).unwrap());
    for (old, new) in edits {
        let edited = text.replacen(&old.replace('\'', "\""), &new.replace('\'', "\""), 1);
        assert_ne!(edited, text, "{old}");
        fs::write(&path, edited).unwrap();
        let said = both_check(desk, 1);
        assert!(said.iter().all(|said| said.contains(&name[2..])), "{said:?}");
    }
    fs::write(path, text).unwrap();
    both_check(desk, 0);
}

#[test]
fn an_edited_row_is_rejected() {
    let desk = Desk::new();
    desk.run(0, "sweep ladder:5 --first dominator --verify");
    desk.run(0, "export --bundle b");
    let edits = [
        ("'value':4", "'value':3"),
        ("'value':4", "'value':4.0"),
        ("'value':4", "'value':3,'value':4"),
        ("'upper':4", "'upper':5"),
        ("ladder:5", "ladder:6"),
        ("'family':'ladder'", "'family':'torus'"),
        ("'family':'ladder',", ""),
        ("[5]", "[6]"),
        ("'order':10", "'order':12"),
        ("'skip':'none'", "'skip':'must'"),
        ("'staller':[]", "'staller':['u1']"),
        ("'winner':'dominator'", "'winner':'staller'"),
        ("'certificate'", "'retrograde'"),
    ];
    each_edit_is_rejected(&desk, "b/rows.jsonl", &edits);
}

#[test]
fn a_table_is_checked_and_all_else_is_listed() {
    let desk = Desk::new();
    desk.run(0, "sweep R:2..3 --count dominator,none --dominated v1 --verify");
    desk.run(0, "sweep cycle:5 --game total --bias 2:1 --verify");
    desk.run(0, "percolation solve --bias 1:4 --verify --store mbd-store");
    let table = desk.run(0, "export --bundle b --format markdown").out;
    assert_eq!(fs::read_to_string(desk.path("b/check.py")).unwrap(), mbd_checker::PYTHON);
    fs::write(desk.path("b/table.md"), format!("A theorem.\n\n{table}")).unwrap();
    let edits = [
        ("∞ |", "7 |"),
        ("Dominator wins", "Staller wins"),
        ("R:3", "R:4"),
        ("dominated v1", "dominated v3"),
        ("Dominator first", "Staller first"),
        ("1:4", "1:3"),
        ("| R:2", "R:9 | | 1 | 1\n| R:2"),
    ];
    each_edit_is_rejected(&desk, "b/table.md", &edits);

    let rows = fs::read_to_string(desk.path("b/rows.jsonl")).unwrap();
    fs::write(desk.path("b/rows.jsonl"), rows.replacen('{', "{\"also\":1,", 1)).unwrap();
    fs::write(desk.path("b/certificates/more.txt"), "").unwrap();
    let unchecked = "b: unchecked files: README.md, certificates/more.txt, check.py\n\
        b: unchecked fields of rows.jsonl: also, best_move, new_nodes, nodes, seconds, version\n\
        b: unchecked lines of table.md: 1\n";
    for said in both_check(&desk, 0) {
        assert!(said.ends_with(unchecked), "{said}");
    }
}

#[test]
#[cfg(unix)]
fn a_file_cannot_pass_for_a_family() {
    let desk = Desk::new();
    for name in ["torus:5x5.txt", "run:3", "tree.edges"] {
        fs::write(desk.path(name), "a b\nb c\n").unwrap();
    }
    desk.run(0, "sweep torus:5x5.txt run:3 product(tree.edges,path:2) --verify");
    desk.run(0, "export --bundle b");
    let edits = [("'family':'file'", "'family':'torus'"), ("'order':3", "'order':3,'graph6':'Bw'")];
    each_edit_is_rejected(&desk, "b/rows.jsonl", &edits);
    for said in both_check(&desk, 0) {
        assert!(said.contains("rows.jsonl: best_move, family, graph, new_nodes, nodes, params,"));
    }
    let shown = desk.run(0, "check b").out;
    assert!(shown.contains("order 3, size 2, graph6 Bg (the name \"torus:5x5.txt\" is not"));
    assert_eq!(shown.matches("torus").count(), 1);
    let rows = desk.json(0, "check b");
    assert!(rows.iter().all(|row| row["family"] == "file" && row["graph6"].is_string()));
}

#[test]
fn another_folder_is_never_overwritten() {
    let desk = Desk::new();
    desk.run(0, "sweep ladder:2 --verify");
    fs::write(desk.path("README.md"), "mine").unwrap();
    for dir in [".", "mbd-store", "README.md"] {
        desk.run(2, &format!("export --bundle {dir}"));
    }
    assert_eq!(fs::read(desk.path("README.md")).unwrap(), b"mine");
}

#[test]
fn a_damaged_certificate_is_not_copied_and_can_be_made_again() {
    let desk = Desk::new();
    desk.run(0, "sweep ladder:5 --verify");
    let file = stored_certificates(&desk).remove(0);
    let mut bytes = fs::read(&file).unwrap();
    bytes[100] ^= 1;
    fs::write(&file, bytes).unwrap();
    assert!(desk.run(2, "export --bundle b").err.contains("is damaged after byte"));
    assert!(!desk.path("b/rows.jsonl").exists());

    fs::remove_file(file).unwrap();
    assert_eq!(desk.json(0, "export --verified-only").len(), 0);
    assert!(all_certified(&desk.json(0, "resume")));
    desk.run(0, "export --bundle b");
}
