//! `export --bundle`, and `check` of a folder.

use std::fs;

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
    assert_eq!(fs::read_to_string(desk.path("b/check.py")).unwrap(), mbd_checker::PYTHON);
}

#[test]
fn an_edited_row_is_rejected() {
    let desk = Desk::new();
    desk.run(0, "sweep ladder:5 --first dominator --verify");
    desk.run(0, "export --bundle b");
    let row = fs::read_to_string(desk.path("b/rows.jsonl")).unwrap();
    for (old, new) in [
        (r#""value":4"#, r#""value":3"#),
        (r#""upper":4"#, r#""upper":5"#),
        ("ladder:5", "ladder:6"),
        (r#""skip":"none""#, r#""skip":"must""#),
        (r#""staller":[]"#, r#""staller":["u1"]"#),
    ] {
        fs::write(desk.path("b/rows.jsonl"), row.replace(old, new)).unwrap();
        assert!(desk.run(1, "check b").err.contains("row 1"));
    }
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
