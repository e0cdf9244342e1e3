//! True theorems are accepted, written back as they were read, and shown.

use std::io::Read;

use flate2::read::MultiGzDecoder;
use mbd_certificate::TheoremReader;
use mbd_certificate::theorem::Writer;
use mbd_checker::{Checked, check, check_theorems};
use mbd_core::Count;

use super::examples::{self, CYCLES, PATHS, packed, version_4};
use super::unrolling::unrolled;
use crate::harness::{EDGE, all_accepted, any_verdicts, file, python, verdicts};

#[test]
fn the_examples_are_accepted() {
    let [_, open_paths, combs] = examples::all();
    let files =
        [format!("{PATHS}{CYCLES}"), open_paths, combs].map(|text| (text.clone(), packed(&text)));
    let proved = any_verdicts(&files).into_iter().map(|verdict| {
        let Checked::Theorems(checked) = verdict.unwrap() else { panic!("it has version 2") };
        let names = Vec::from_iter(checked.theorems.into_iter().map(|theorem| theorem.graph));
        (checked.count, names.join(" "))
    });
    let expected = [
        (Count::Dominator, "path:n cycle:n"),
        (Count::None, "path:n"),
        (Count::Dominator, "strip(comb.txt,n)"),
    ];
    assert_eq!(Vec::from_iter(proved), expected.map(|(count, names)| (count, names.to_owned())));
}

#[test]
fn they_are_accepted_as_data_too() {
    all_accepted(examples::all_as_data().map(|text| ("an example", version_4(&text))));
}

#[test]
fn released_files_of_version_2_check_and_unroll() {
    let files = [
        ("cycle", include_bytes!("../../fixtures/version-2/cycle.cert").to_vec()),
        ("Y", include_bytes!("../../fixtures/version-2/Y.cert").to_vec()),
        ("prism-total", include_bytes!("../../fixtures/version-2/prism-total.cert").to_vec()),
        (
            "grid3-total-winner",
            include_bytes!("../../fixtures/version-2/grid3-total-winner.cert").to_vec(),
        ),
    ];
    let at_11 =
        files.each_ref().map(|(name, bytes)| ((*name).into(), unrolled(bytes, 11).unwrap()));
    assert!(verdicts(&at_11).iter().all(Result::is_ok));
    all_accepted(files);
}

#[test]
fn lines_are_written_as_the_examples_spell_them() {
    let unpacked = |bytes: Vec<u8>| {
        let mut text = String::new();
        MultiGzDecoder::new(&bytes[..]).read_to_string(&mut text).unwrap();
        text
    };
    for bytes in examples::all_as_data().map(|text| version_4(&text)) {
        let mut writer = Writer::new(Vec::new());
        TheoremReader::new(&bytes[..])
            .unwrap()
            .for_each(|line| writer.write(&line.unwrap()).unwrap());
        assert_eq!(unpacked(writer.finish().unwrap()), unpacked(bytes));
    }
}

#[test]
fn a_file_of_the_other_version_is_called_so() {
    let rejection = check(&packed(PATHS)[..]).unwrap_err().to_string();
    assert!(rejection.contains("version 2: it proves theorems"), "{rejection}");
    let rejection = check_theorems(&file(EDGE)[..]).unwrap_err().to_string();
    assert!(rejection.contains("proves single values"), "{rejection}");
}

#[test]
fn python_shows_each_piece_as_a_formula() {
    let folder = tempfile::tempdir().unwrap();
    let paths = [format!("{PATHS}{CYCLES}"), examples::open_paths(), examples::combs()];
    let paths = paths.iter().zip(0..).map(|(text, number)| {
        let path = folder.path().join(number.to_string());
        std::fs::write(&path, packed(text)).unwrap();
        path.display().to_string()
    });
    let Some(output) = python(["check.py".to_owned()].into_iter().chain(paths)) else { return };
    let shown = String::from_utf8(output.stdout).unwrap();
    let words = Vec::from_iter(shown.split_whitespace()).join(" ");
    for line in [
        "path:n staller n = 1, 3, ... inf domination dominator",
        "path:n staller n = 2, 4, ... n/2 domination",
        "cycle:n dominator n = 6, 10, ... from 0 to n/2 domination",
        "path:n staller n >= 4 dominator wins domination none dominated 0,n-1",
        "strip(stated column 1,n) staller n >= 1 n-1 domination dominator dominator b.n",
        r#"stated column 1: vertices ["a", "b"], edges [["a", "b"]], links [["a", "a"]]"#,
    ] {
        assert!(words.contains(line), "{line}\n{shown}");
    }
}
