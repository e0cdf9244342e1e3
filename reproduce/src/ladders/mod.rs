//! The statements of Forcan and Qi, "Maker-Breaker domination number for Cartesian products of
//! path graphs P2 and Pn". γ is the value when Dominator starts, and γ' when Staller does.

mod lines;
mod products;
mod values;

use mbd_engine::Player::{Dominator, Staller};

use crate::claim::{Claim, Clause, Paper};
use crate::domination::Case;
use crate::theorem::ON;
use values::{Family, Sizes};

/// Well past the last threshold, 13.
const DEFAULT_MAX_N: usize = 18;

const LADDER: Family = ("ladder", include_bytes!("../../theorems/ladder.cert"));
const R: Family = ("R", include_bytes!("../../theorems/R.cert"));
const W: Family = ("W", include_bytes!("../../theorems/W.cert"));
const X: Family = ("X", include_bytes!("../../theorems/X.cert"));
const Y: Family = ("Y", include_bytes!("../../theorems/Y.cert"));
const Z: Family = ("Z", include_bytes!("../../theorems/Z.cert"));

/// The paper's statements, with their cases up to this many columns.
pub(crate) fn paper(max_n: Option<usize>) -> Paper<Case> {
    Paper { name: "ladders", claims: claims(Sizes(max_n.unwrap_or(DEFAULT_MAX_N))) }
}

fn and(mut clauses: Vec<Clause<Case>>, last: Clause<Case>) -> Vec<Clause<Case>> {
    clauses.push(last);
    clauses
}

fn claims(s: Sizes) -> Vec<Claim<Case>> {
    let far = ["u10", "v10", "u11", "v11", "u12", "v12"].map(|far| format!("v6 u8 {far} v8"));
    let ladder = |lengths, saving| vec![s.short_by("ladder", Dominator, lengths, saving)];
    vec![
        Claim::new(
            "1.1",
            "Let G have n vertices and H have m. If γ and γ' are finite for both, γ(G□H) ≤ \
             min(γ(G) + (m-1)γ'(G), γ(H) + (n-1)γ'(H)). If γ' is finite for both, γ'(G□H) ≤ \
             min(mγ'(G), nγ'(H)).",
            products::of_two_graphs(s),
        ),
        Claim::new(
            "1.2",
            "γ'(ladder:n) = n for n ≥ 1, and Dominator loses that game if he ever passes.",
            and(s.always(LADDER, Staller, &[(1..=ON, 0)]), s.no_pass("ladder", Staller, 1..=ON)),
        ),
        Claim::new(
            "1.3",
            "γ(ladder:n) is n for 1 ≤ n ≤ 4, n-1 for 5 ≤ n ≤ 12, and n-2 for n ≥ 13.",
            s.always(LADDER, Dominator, &[(1..=4, 0), (5..=12, 1), (13..=ON, 2)]),
        ),
        Claim::new(
            "1.4",
            "γ'(copies(k,ladder:n)) = kn for k, n ≥ 1.",
            vec![s.copies(Staller, 1..=ON, 0)],
        ),
        Claim::new(
            "1.5",
            "For k ≥ 1, γ(copies(k,ladder:n)) is kn for 1 ≤ n ≤ 4, kn-1 for 5 ≤ n ≤ 12, and \
             kn-2 for n ≥ 13.",
            vec![
                s.copies(Dominator, 1..=4, 0),
                s.copies(Dominator, 5..=12, 1),
                s.copies(Dominator, 13..=ON, 2),
            ],
        ),
        Claim::new(
            "2.1",
            "If G has n vertices and finite γ and γ', then γ(G□K2) ≤ min(γ(G) + γ'(G), n) and \
             γ'(G□K2) ≤ min(2γ'(G), n).",
            products::with_an_edge(s),
        ),
        Claim::new(
            "trap1",
            "Triangle traps: as Staller takes v2, u3, v4, u5, ... Dominator must answer v3, u4, \
             ... or lose at once, and in the last column she isolates a vertex.",
            vec![lines::traps(s, |column| if column % 2 == 0 { ['v', 'u'] } else { ['u', 'v'] })],
        ),
        Claim::new(
            "trap2",
            "Line traps: as Staller takes v2, v3, v4, v5, ... Dominator must answer u3, u4, ... \
             or lose at once, and in the last column she isolates a vertex.",
            vec![lines::traps(s, |_| ['v', 'u'])],
        ),
        Claim::new(
            "3.1",
            "γ(R:m) = m for m ≥ 0, and for m ≥ 2 Dominator loses that game if he ever passes.",
            and(s.always(R, Dominator, &[(0..=ON, 0)]), s.no_pass("R", Dominator, 2..=ON)),
        ),
        Claim::new(
            "3.2",
            "R:m with Dominator to move is the game on X:m after Staller has opened with v2.",
            vec![lines::opening_of_x(s)],
        ),
        Claim::new("3.3", "γ(Y:m) = m-1 for m ≥ 3.", s.always(Y, Dominator, &[(3..=ON, 1)])),
        Claim::new("3.4", "γ'(Z:m) = m-1 for m ≥ 1.", s.always(Z, Staller, &[(1..=ON, 1)])),
        Claim::new(
            "3.5",
            "γ'(W:m) is m for 1 ≤ m ≤ 3, and m-1 for m ≥ 4.",
            s.always(W, Staller, &[(1..=3, 0), (4..=ON, 1)]),
        ),
        Claim::new(
            "3.6",
            "γ(X:m) is 1 for m = 1, m-1 for 2 ≤ m ≤ 5, and m-2 for m ≥ 6.",
            s.always(X, Dominator, &[(1..=1, 0), (2..=5, 1), (6..=ON, 2)]),
        ),
        Claim::new(
            "3.7",
            "On W:4, if Staller opens outside u3, v3, u4, v4 and Dominator passes, he still wins \
             within 4 moves.",
            vec![lines::pass_on_w(s, 4, "v0 u1 v1 u2 v2", 4)],
        ),
        Claim::new(
            "3.8",
            "On W:6, if Staller opens with v2 and Dominator passes, he still wins within 6 moves.",
            vec![lines::pass_on_w(s, 6, "v2", 6)],
        ),
        Claim::new("3.9", "γ(ladder:13) = 11.", ladder(13..=13, 2)),
        Claim::new("3.10", "γ(ladder:n) = n for 1 ≤ n ≤ 4.", ladder(1..=4, 0)),
        Claim::new("3.11", "γ(ladder:n) = n-1 for 5 ≤ n ≤ 12.", ladder(5..=12, 1)),
        Claim::new("3.12", "γ(ladder:5) = 4.", ladder(5..=5, 1)),
        Claim::new(
            "3.13",
            "On ladder:12, after Dominator v6, Staller u8, Dominator u6, Staller u9, he loses \
             unless he takes v9.",
            vec![lines::only_replies(s, &["v6 u8 u6 u9"], "v9")],
        ),
        Claim::new(
            "3.14",
            "On ladder:12, after Dominator v6, Staller u8, Dominator u7, Staller v9, he loses \
             unless he takes u9, u10 or v10.",
            vec![lines::only_replies(s, &["v6 u8 u7 v9"], "u9 u10 v10")],
        ),
        Claim::new(
            "3.15",
            "On ladder:12, after Dominator v6, Staller u8, Dominator v7, Staller u9, he loses \
             unless he takes v9, u10 or v10.",
            vec![lines::only_replies(s, &["v6 u8 v7 u9"], "v9 u10 v10")],
        ),
        Claim::new(
            "3.16",
            "On ladder:12, after Dominator v6, Staller u8, Dominator anywhere in columns 10 to 12, \
             Staller v8, he loses unless he takes u7, v7, u9 or v9.",
            vec![lines::only_replies(s, &far.each_ref().map(String::as_str), "u7 v7 u9 v9")],
        ),
        Claim::new(
            "3.17",
            "On ladder:12, after Dominator v3, Staller u5, Dominator u6, Staller v8, Dominator v6, \
             Staller u8, he loses unless he takes u9 or v9.",
            vec![lines::only_replies(s, &["v3 u5 u6 v8 v6 u8"], "u9 v9")],
        ),
        Claim::new("3.18", "γ(ladder:12) ≥ 11.", vec![s.at_least("ladder", Dominator, 12, 11)]),
    ]
}
