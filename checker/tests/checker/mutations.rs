//! Seeded mutations of good certificates are rejected, or still prove what is true.

use fastrand::Rng;

use crate::harness::{file, verdicts};
use crate::{good, minimax};

/// Tokens that may stand for one another. The last kind may stand for anything.
const KINDS: [&[&str]; 9] = [
    &["0", "1", "2", "3", "'inf'"],
    &[
        "''", "'00'", "'01'", "'02'", "'03'", "'0001'", "'0100'", "'0102'", "'0002'", "'0203'",
        "'000102'",
    ],
    &["'dominator'", "'staller'"],
    &["'none'", "'must'", "'dominator'", "'staller'"],
    &["'move'", "'forced'", "'pass'", "'forgive'"],
    &["true", "false"],
    &["'potential'", "'smallest'"],
    &["'total'", "'domination'"],
    &[
        "",
        "null",
        "[]",
        "{}",
        "[",
        "]",
        ",",
        "-1",
        "1e0",
        "NaN",
        "255",
        "18446744073709551616",
        "'ff'",
    ],
];

fn mutate(lines: &str, rng: &mut Rng) -> String {
    let punctuation = |c| "{}[],:\n".contains(c);
    let mut tokens: Vec<&str> = lines
        .split_inclusive(punctuation)
        .flat_map(|piece| <[&str; 2]>::from(piece.split_at(piece.len() - 1)))
        .filter(|token| !token.is_empty())
        .collect();
    let mut changes = rng.usize(1..=2);
    while changes > 0 {
        let i = rng.usize(..tokens.len());
        let kind = match rng.usize(..400) {
            0 => KINDS.last(),
            _ if tokens.get(i + 1) == Some(&":") && !KINDS[4].contains(&tokens[i]) => None,
            _ => KINDS[..8]
                .iter()
                .rev()
                .filter(|kind| kind.contains(&tokens[i]))
                .find(|_| rng.bool()),
        };
        if let Some(kind) = kind {
            tokens[i] = kind[rng.usize(..kind.len())];
            changes -= 1;
        }
    }
    tokens.concat()
}

/// Requires that whatever is accepted be true, and returns how many files are.
fn accepted(files: &[(String, Vec<u8>)]) -> usize {
    let mut count = 0;
    for ((name, _), verdict) in files.iter().zip(verdicts(files)) {
        count += usize::from(verdict.is_ok());
        for claim in verdict.unwrap_or_default() {
            assert_eq!(claim.value, minimax::value(&claim), "{name}");
        }
    }
    count
}

#[test]
fn changed_tokens_prove_nothing_false() {
    let mut rng = Rng::with_seed(1);
    let mut files = Vec::new();
    for lines in good::examples() {
        let mutants = (0..120).map(|_| mutate(&lines, &mut rng)).filter(|mutant| *mutant != lines);
        files.extend(mutants.map(|mutant| (mutant.clone(), file(&mutant))));
    }
    let count = accepted(&files);
    assert!((100..files.len() / 2).contains(&count), "{count} of {} were accepted", files.len());
}

#[test]
fn changed_packed_bytes_prove_nothing_false() {
    let mut rng = Rng::with_seed(2);
    let mut files = Vec::new();
    for (example, lines) in good::examples().iter().enumerate() {
        let whole = file(lines);
        for _ in 0..30 {
            let (mut bytes, i, change) = (whole.clone(), rng.usize(..whole.len()), rng.u8(..4));
            match change {
                0 => drop(bytes.remove(i)),
                1 => bytes.insert(i, rng.u8(..)),
                _ => bytes[i] ^= 1 << rng.u8(..8),
            }
            files.push((format!("example {example}, change {change} at byte {i}"), bytes));
        }
    }
    // Only the gzip header's time and system can change unnoticed.
    assert!(accepted(&files) < files.len() / 10);
}
