//! `export --bundle`, `prove --bundle`, and `check` of a folder.

use std::fs;

use crate::certificates::{all_certified, stored_certificates};
use crate::harness::WorkDir;

#[test]
fn a_bundle_holds_what_its_rows_need_under_their_own_names() {
    let dir = WorkDir::after("sweep ladder:1..10 --verify");
    dir.run(0, "sweep X:3");
    assert_eq!(dir.json(0, "export --bundle b").len(), 20);
    let size = || dir.path("b/certificates/1.cert").metadata().unwrap().len();
    let whole = size();
    dir.write("b/notes", "mine");

    dir.run(0, "export ladder:5 copies(1,ladder:5) --first dominator --bundle b");
    assert_eq!(dir.column("check b", "graph"), "ladder:5 copies(1,ladder:5)");
    assert!(size() < whole / 2);
    assert!(dir.path("b/notes").exists());
    assert_eq!(dir.read("b/check.py"), mbd_checker::PYTHON_DOMINATION);
}

/// Both checkers must reject each of these edits of a file, and accept the file itself.
#[track_caller]
fn each_edit_is_rejected(dir: &WorkDir, name: &str, edits: &[(&str, &str)]) {
    let (path, text) = (dir.path(name), dir.read(name));
    for (old, new) in edits {
        let edited = text.replacen(&old.replace('\'', "\""), &new.replace('\'', "\""), 1);
        assert_ne!(edited, text, "{old}");
        fs::write(&path, edited).unwrap();
        let said = dir.check_bundle(1);
        assert!(said.iter().all(|said| said.contains(&name[2..])), "{said:?}");
    }
    fs::write(path, text).unwrap();
    dir.check_bundle(0);
}

#[test]
fn an_edited_row_is_rejected() {
    let dir = WorkDir::after("sweep ladder:5 --first dominator --verify");
    dir.run(0, "export --bundle b");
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
    each_edit_is_rejected(&dir, "b/rows.jsonl", &edits);
}

#[test]
fn a_table_is_checked_and_all_else_is_listed() {
    let dir = WorkDir::after("sweep R:2..3 --count dominator,none --dominated v1 --verify");
    dir.run(0, "sweep cycle:5 --game total --bias 2:1 --verify");
    dir.run(0, "percolation solve --bias 1:4 --verify --store mbd-store");
    let table = dir.run(0, "export --bundle b --format markdown").out;
    assert_eq!(dir.read("b/check.py"), mbd_checker::PYTHON);
    dir.write("b/table.md", format!("A theorem.\n\n{table}"));
    let edits = [
        ("∞ |", "7 |"),
        ("Dominator wins", "Staller wins"),
        ("R:3", "R:4"),
        ("dominated v1", "dominated v3"),
        ("Dominator first", "Staller first"),
        ("1:4", "1:3"),
        ("| R:2", "R:9 | | 1 | 1\n| R:2"),
    ];
    each_edit_is_rejected(&dir, "b/table.md", &edits);

    let rows = dir.read("b/rows.jsonl");
    dir.write("b/rows.jsonl", rows.replacen('{', "{\"also\":1,", 1));
    dir.write("b/certificates/more.txt", "");
    let unchecked = "b: unchecked files: README.md, certificates/more.txt, check.py\n\
        b: unchecked fields of rows.jsonl: also, best_move, new_nodes, nodes, seconds, version\n\
        b: unchecked lines of table.md: 1\n";
    for said in dir.check_bundle(0) {
        assert!(said.ends_with(unchecked), "{said}");
    }
}

#[test]
fn the_table_of_a_family_is_checked() {
    let dir = WorkDir::with_file("f.g6", "A_\nBg\n").and_file("p_02.el", "a b\n");
    dir.write("p_03.el", "a b\nb c\n");
    for (graphs, family, line) in [
        ("grid:1x2..3", "grid:1xn", "|   3 |"),
        ("p_{02..03}.el", r"p\_{n}.el", "|   3 |"),
        ("f.g6", "f.g6#n", "|   2 |"),
    ] {
        dir.run(0, &format!("sweep {graphs} --count dominator,none --verify"));
        let table = dir.run(0, &format!("export {graphs} --bundle b --format markdown")).out;
        dir.write("b/table.md", table);
        let edits = [
            ("∞ |", "2 |"),
            ("Staller wins", "Dominator wins"),
            (line, "|   4 |"),
            (family, "path:n"),
            (" (count none)", ""),
            ("(count none)", "(count none; skip must)"),
            (", Staller first", ", Dominator first"),
            ("|   n |", "|   m |"),
        ];
        each_edit_is_rejected(&dir, "b/table.md", &edits);
        // Nothing confirms a file's name.
        let is_file = family != "grid:1xn";
        let said = dir.check_bundle(0);
        assert!(said.iter().all(|said| said.contains("lines of table.md") == is_file));
    }
}

#[test]
fn a_file_cannot_pass_for_a_family() {
    let dir = WorkDir::new();
    for name in ["torus:5x5.txt", "run:3", "tree.edges"] {
        dir.write(name, "a b\nb c\n");
    }
    dir.run(0, "sweep torus:5x5.txt run:3 product(tree.edges,path:2) --verify");
    dir.run(0, "export --bundle b");
    let edits = [("'family':'file'", "'family':'torus'"), ("'order':3", "'order':3,'graph6':'Bw'")];
    each_edit_is_rejected(&dir, "b/rows.jsonl", &edits);
    for said in dir.check_bundle(0) {
        assert!(said.contains("rows.jsonl: best_move, family, graph, new_nodes, nodes, params,"));
    }
    let shown = dir.run(0, "check b").out;
    assert!(shown.contains("Bg with the vertices a,b,c in that order (the name \"torus:5x5.txt\""));
    assert_eq!(shown.matches("torus").count(), 1);
    let rows = dir.json(0, "check b");
    assert!(rows.iter().all(|row| row["family"] == "file" && row["graph6"].is_string()));
}

#[test]
fn another_folder_is_never_overwritten() {
    let dir = WorkDir::after("sweep ladder:2 --verify").and_file("README.md", "mine");
    for folder in [".", "mbd-store", "README.md"] {
        dir.run(2, &format!("export --bundle {folder}"));
    }
    assert_eq!(fs::read(dir.path("README.md")).unwrap(), b"mine");
}

#[test]
fn a_damaged_certificate_is_not_copied_and_can_be_made_again() {
    let dir = WorkDir::after("sweep ladder:5 --verify");
    let file = stored_certificates(&dir).remove(0);
    let mut bytes = fs::read(&file).unwrap();
    bytes[100] ^= 1;
    fs::write(&file, bytes).unwrap();
    dir.run(2, "export --bundle b").says("is damaged after byte");
    assert!(!dir.path("b/rows.jsonl").exists());

    fs::remove_file(file).unwrap();
    assert_eq!(dir.json(0, "export --verified-only").len(), 0);
    assert!(all_certified(&dir.json(0, "resume")));
    dir.run(0, "export --bundle b");
}

#[test]
fn a_theorems_statement_must_be_what_its_certificate_proves() {
    let dir = WorkDir::after("prove path:n --bundle b --certificate c");
    assert_eq!(dir.run(0, "check b").out, dir.run(0, "check c").out);
    assert_eq!(dir.read("b/check.py"), mbd_checker::PYTHON_THEOREMS);
    let edits = [
        ("path:n", "cycle:n"),
        ("game: domination", "game: total"),
        ("count: dominator", "count: staller"),
        ("first: staller", "first: dominator"),
        ("(n-1)/2", "(n+1)/2"),
        ("n = 3, 5", "n = 1, 3"),
        ("for n = 1: 1\n", ""),
        ("inf\nfor n = 2, 4, ...: n/2\n", "inf\n"),
        ("inf\nfor n = 2, 4, ...: n/2\n", "inf\nfor n = 2, 4, ...: n/2\nSo do cycles.\n"),
    ];
    each_edit_is_rejected(&dir, "b/statement.txt", &edits);

    let saved = dir.read("b/statement.txt").replace('\n', " \r\n");
    dir.write("b/statement.txt", format!("\u{feff}{saved}"));
    dir.write("b/certificates/2.cert", "");
    let unchecked = "files: README.md, certificates/2.cert, check.py, proof.md, proof.tex\n";
    assert!(dir.check_bundle(0).iter().all(|said| said.ends_with(unchecked)));

    dir.run(0, "prove path:n --count none --certificate b/certificates/1.cert");
    dir.check_bundle(1);
    dir.write("b/certificates/1.cert", "damaged");
    dir.check_bundle(1);
    fs::remove_file(dir.path("b/statement.txt")).unwrap();
    assert!(dir.check_bundle(2).iter().all(|said| said.contains("not a bundle")));
}

#[test]
fn a_statement_has_the_files_and_the_marks() {
    let dir = WorkDir::with_file("é.edges", "𝑥 \\y\n𝑥 𝑥+\n\\y \\y+\n");
    dir.run(0, "prove strip(é.edges,n) --count none --dominated 𝑥.n --bundle b");
    let edits =
        [("[0,1,0],", ""), ("'right'", "'left'"), (" (not confirmed)", ""), ("dominator w", "w")];
    each_edit_is_rejected(&dir, "b/statement.txt", &edits);
}

#[test]
fn a_theorems_bundle_keeps_what_it_replaces() {
    let dir = WorkDir::after("sweep ladder:2 --verify");
    dir.run(0, "export --bundle b");
    let (rows, command) = (dir.read("b/rows.jsonl"), "prove path:n --threads 1 --bundle b");
    dir.run(0, command).says("kept as b/certificates.1").says("kept as b/rows.1.jsonl");
    assert_eq!(dir.read("b/rows.1.jsonl"), rows);
    assert!(!dir.run(0, command).err.contains("kept"));
    dir.write("b/proof.tex", "mine");
    dir.run(0, command).says("kept as b/proof.1.tex");
    assert_eq!(dir.read("b/proof.1.tex"), "mine");
    dir.check_bundle(0);

    // No set repeats along this strip, so only single values are proved.
    dir.run(3, "prove product(path:n,Z:1) --bundle b").says("kept as b/statement.1.txt");
    assert!(dir.path("b/rows.jsonl").exists() && !dir.path("b/statement.txt").exists());
    dir.check_bundle(0);
}

#[test]
fn a_bad_folder_is_refused_before_the_search() {
    let dir = WorkDir::with_file("README.md", "mine");
    let cases = [
        ("--bundle .", "is not a bundle"),
        ("--bundle README.md", "is not a folder"),
        ("--bundle README.md/b", "cannot write README.md/b"),
        ("--bundle b --certificate ./b", "overlaps"),
        ("--bundle b --store b/work", "overlaps"),
        ("--bundle work/b --store work", "overlaps"),
    ];
    dir.refuses("prove grid:5xn", &cases);
    assert_eq!(fs::read_dir(dir.path("")).unwrap().count(), 1);
}
