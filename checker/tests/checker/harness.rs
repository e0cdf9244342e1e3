//! Spells certificates, and puts them to the Python checker too.

use std::io::{ErrorKind, Write};
use std::process::{Command, Output};
use std::{env, fs};

use flate2::Compression;
use flate2::write::GzEncoder;
use mbd_certificate::Claim;
use mbd_checker::{Checked, Rejection, check, check_any};

pub const HEADER: &str = "{'format':'mbd-certificate','version':1}\n";

/// A true claim that needs no lemma.
pub const EDGE: &str = "{'claim':{'graph':'g','labels':['a','b'],'edges':['0001'],\
    'dominator':'','staller':'','dominated':'','skip':'none','first':'dominator','value':1,\
    'upper':[{'move':0}],'lower':[{'packing':['0001']}]}}\n";

/// Turns: who moves, and whether a pass is owed.
pub const D: &str = "'mover':'dominator'";
pub const S: &str = "'mover':'staller'";
pub const D_OWED: &str = "'mover':'dominator','owed':true";
pub const S_OWED: &str = "'mover':'staller','owed':true";
pub const INF: &str = "'inf'";

pub const PAIR: &str = "'0001'";
pub const PAIRS: &str = "'0001','0203'";
pub const PATH: &str = "'0001','0102'";

/// A lemma for Dominator.
pub fn upper(sets: &str, turn: &str, bound: &str, proof: &str) -> String {
    format!(
        "{{'lemma':{{'sets':[{sets}],{turn},'hero':'dominator','bound':{bound},'proof':[{proof}]}}}}\n"
    )
}

/// A lemma for Staller.
pub fn lower(sets: &str, turn: &str, bound: &str, proof: &str) -> String {
    upper(sets, turn, bound, proof).replace("'hero':'dominator'", "'hero':'staller'")
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Packs text in which `'` stands for `"`.
pub fn pack(text: &str) -> Vec<u8> {
    gzip(text.replace('\'', "\"").as_bytes())
}

/// A file with these lines after the header.
pub fn file(lines: &str) -> Vec<u8> {
    pack(&format!("{HEADER}{lines}"))
}

/// A file with these lemmas, and then a true claim.
pub fn with_claim(lemmas: &str) -> Vec<u8> {
    file(&format!("{lemmas}{EDGE}"))
}

pub fn his(sets: &str, turn: &str, bound: &str, proof: &str) -> Vec<u8> {
    with_claim(&upper(sets, turn, bound, proof))
}

pub fn hers(sets: &str, turn: &str, bound: &str, proof: &str) -> Vec<u8> {
    with_claim(&lower(sets, turn, bound, proof))
}

pub const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/check.py");

/// Runs Python, which may be missing except in CI.
pub fn run(python: &mut Command) -> Option<Output> {
    match python.output() {
        Err(error) if error.kind() == ErrorKind::NotFound && env::var_os("CI").is_none() => None,
        output => Some(output.expect("python3 runs")),
    }
}

/// Runs Python beside the checker's source.
pub fn python(arguments: impl IntoIterator<Item = String>) -> Option<Output> {
    run(Command::new("python3").args(arguments).current_dir(env!("CARGO_MANIFEST_DIR")))
}

/// The Rust checker's verdicts on named files, with which the Python checker has to agree.
pub fn verdicts(files: &[(String, Vec<u8>)]) -> Vec<Result<Vec<Claim>, Rejection>> {
    agreed(files, |bytes| check(bytes))
}

/// The same for files of either version.
pub fn any_verdicts(files: &[(String, Vec<u8>)]) -> Vec<Result<Checked, Rejection>> {
    agreed(files, |bytes| check_any(bytes))
}

/// Requires that both checkers accept each of these named files.
pub fn all_accepted<const N: usize>(files: [(&str, Vec<u8>); N]) {
    let files = files.map(|(name, bytes)| (name.to_owned(), bytes));
    for ((name, _), verdict) in files.iter().zip(any_verdicts(&files)) {
        assert!(verdict.is_ok(), "{name}: {verdict:?}");
    }
}

fn agreed<T>(
    files: &[(String, Vec<u8>)],
    check: impl Fn(&[u8]) -> Result<T, Rejection>,
) -> Vec<Result<T, Rejection>> {
    let ours: Vec<_> = files.iter().map(|(_, bytes)| check(bytes)).collect();
    let folder = tempfile::tempdir().unwrap();
    let mut python = Command::new("python3");
    python.arg(SCRIPT).current_dir(&folder);
    for (i, (_, bytes)) in files.iter().enumerate() {
        fs::write(folder.path().join(i.to_string()), bytes).unwrap();
        python.arg(i.to_string());
    }
    let Some(output) = run(&mut python) else { return ours };
    let theirs = String::from_utf8(output.stderr).unwrap();
    let is_verdict = |line: &&str| line.ends_with(": accepted") || line.contains(": rejected: ");
    let lines: Vec<_> = theirs.lines().filter(is_verdict).collect();
    assert_eq!(lines.len(), files.len(), "{theirs}");
    let mut disputes = String::new();
    for (i, ((name, _), line)) in files.iter().zip(lines).enumerate() {
        let verdict = if ours[i].is_ok() { "accepted" } else { "rejected: " };
        if !line.starts_with(&format!("{i}: {verdict}")) {
            disputes +=
                &format!("{name}\n  Rust: {:?}\n  Python: {line}\n", ours[i].as_ref().err());
        }
    }
    assert!(disputes.is_empty(), "the checkers disagree:\n{disputes}");
    assert_eq!(output.status.code(), Some(ours.iter().any(Result::is_err).into()));
    ours
}

/// Makes a test of each `name: file => part of the reason;`, and one that asks Python about them all.
macro_rules! rejected {
    ($($name:ident: $file:expr => $reason:expr;)+) => {
        $(#[test]
        fn $name() {
            let rejection = mbd_checker::check_any(&$file[..]).unwrap_err().to_string();
            assert!(rejection.contains($reason), "{rejection}");
        })+

        #[test]
        fn both_checkers_reject_them_all() {
            let files = [$((stringify!($name).to_owned(), $file)),+];
            assert!($crate::harness::any_verdicts(&files).iter().all(Result::is_err));
        }
    };
}
pub(crate) use rejected;
