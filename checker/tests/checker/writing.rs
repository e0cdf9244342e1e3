//! What `Writer` packs is read back, and lines can be checked as they are made.

use std::io::{BufRead, BufReader, Cursor};

use flate2::read::MultiGzDecoder;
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
    let mut writer = Writer::new(Cursor::new(Vec::new()));
    let mut cuts = Vec::new();
    for members in 1..=3 {
        lines.iter().for_each(|line| writer.write(line).unwrap());
        let length = writer.end_member().unwrap();
        assert_eq!(length, writer.get_ref().get_ref().len() as u64);
        assert_eq!(writer.end_member().unwrap(), length);
        assert_eq!(read(writer.get_ref().get_ref()), vec![lines.clone(); members].concat());
        cuts.push((format!("{members} members"), writer.get_ref().get_ref().clone()));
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

#[test]
fn a_file_has_version_3_from_the_first_line_that_needs_it() {
    let with_sets = |sets| with_claim(&upper(&vec!["'00'"; sets].join(","), S, INF, ""));
    let mut long_name = read(&file(EDGE));
    let Line::Claim(claim) = &mut long_name[0] else { panic!("it is a claim") };
    claim.graph = "g".repeat(4 << 20);
    for (is_checked, wide) in [(true, read(&with_sets(257))), (false, long_name)] {
        let (mut writer, mut cuts) = (Writer::new(Cursor::new(Vec::new())), Vec::new());
        for (lines, version) in [(read(&with_sets(256)), 1), (wide, 3), (read(&file(EDGE)), 3)] {
            lines.iter().for_each(|line| writer.write(line).unwrap());
            cuts.push(writer.end_member().unwrap() as usize);
            let text = BufReader::new(MultiGzDecoder::new(&writer.get_ref().get_ref()[..]));
            let header = text.lines().next().unwrap().unwrap();
            assert!(header.ends_with(&format!(":{version}}}")), "{header}");
        }
        let cut = |end| (format!("{end} bytes"), writer.get_ref().get_ref()[..end].to_vec());
        let cuts = Vec::from_iter(cuts.into_iter().map(cut));
        assert!(!is_checked || verdicts(&cuts).iter().all(Result::is_ok));
    }
}
