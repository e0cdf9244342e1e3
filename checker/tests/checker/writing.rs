//! What `Writer` packs is read back, and lines can be checked as they are made.

use mbd_certificate::{Line, Reader, Writer};
use mbd_checker::Checker;

use crate::good;
use crate::harness::*;

fn read(bytes: &[u8]) -> Vec<Line> {
    Reader::new(bytes).unwrap().map(Result::unwrap).collect()
}

#[test]
fn lines_are_encoded_as_the_examples_spell_them() {
    for text in good::examples() {
        let mut encoded = Vec::new();
        read(&file(&text)).iter().for_each(|line| line.encode(&mut encoded));
        assert_eq!(String::from_utf8(encoded).unwrap(), text.replace('\'', "\""));
    }
}

#[test]
fn a_file_cut_after_any_member_is_whole() {
    // Each member is longer than one of the writer's batches.
    let lines = read(&file(&good::examples()[1].repeat(100)));
    let mut writer = Writer::new(Vec::new());
    let mut cuts = Vec::new();
    for members in 1..=3 {
        lines.iter().for_each(|line| writer.write(line).unwrap());
        let length = writer.end_member().unwrap();
        assert_eq!(length, writer.get_ref().len() as u64);
        assert_eq!(writer.end_member().unwrap(), length);
        assert_eq!(read(writer.get_ref()), vec![lines.clone(); members].concat());
        cuts.push((format!("{members} members"), writer.get_ref().clone()));
    }
    let claims: Vec<_> = verdicts(&cuts).into_iter().map(|claims| claims.unwrap().len()).collect();
    assert_eq!(claims, [200, 400, 600]);
}

#[test]
fn a_rejected_lemma_cannot_be_used() {
    let text = upper("'00'", S, "1", "") + &upper("'00'", S, "1", "{'use':[[0,'00']]}");
    let (lines, mut checker) = (read(&file(&text)), Checker::default());
    assert!(checker.feed(&lines[0]).is_err());
    assert!(checker.feed(&lines[1]).unwrap_err().to_string().contains("has not been proved"));
}
