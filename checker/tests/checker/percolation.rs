//! True and forged enclosures, escapes and claims about the percolation game.

use std::{fs, process};

use mbd_certificate::Line;

use crate::harness::*;
use crate::lattice::*;

const CROSS: [u16; 4] = [EAST, NORTH, WEST, SOUTH];

fn enclosure(body: &str) -> String {
    format!("{{'enclosure':{{{body}}}}}\n")
}

fn escape(bias: [u8; 2], [hers, his]: [&[u16]; 2], left: u16, rounds: u8, proof: &str) -> String {
    format!(
        "{{'escape':{{'bias':{bias:?},'maker':{hers:?},'breaker':{his:?},'left':{left},\
         'rounds':{rounds},'proof':[{proof}]}}}}\n"
    )
}

/// Enclosure 4 wins 1:6 in one round, and 5 needs Maker to have a bias of 1. Escape 0 survives a
/// round of 1:5, and 1 and 2 start with claimed edges.
fn library() -> String {
    [
        enclosure(&format!("'cut':{CROSS:?}")),
        enclosure(&format!("'take':[{CROSS:?},[0,0]]")),
        enclosure(&format!("'cut':{DOMINO:?}")),
        enclosure(&format!("'take':[{DOMINO:?},[2,0]]")),
        enclosure("'any':[[1,0],[3,0],[3,1],[3,4],[3,5]]"),
        enclosure("'take':[[],[4,0]]"),
        enclosure("'any':[[5,0],[1,0],[3,0],[3,1],[3,4],[3,5]]"),
        escape([1, 5], [&[], &[]], 1, 1, &format!("{{'move':{EAST}}},'flow'")),
        escape([1, 2], [&[EAST], &[WEST]], 1, 1, "'flow'"),
        escape([1, 2], [&[], &[WEST]], 0, 1, "'flow'"),
    ]
    .concat()
}

fn after(line: String) -> Vec<u8> {
    closed(&[library(), line])
}

/// An escape of 1:2 from the empty board.
fn opening(left: u16, rounds: u8, proof: &str) -> Vec<u8> {
    let proof = proof.replace('E', &EAST.to_string()).replace('N', &NORTH.to_string());
    after(escape([1, 2], [&[], &[]], left, rounds, &proof))
}

/// An escape that uses number 1, turned to face north.
fn using(bias: [u8; 2], claimed: [&[u16]; 2], left: u16, rounds: u8) -> Vec<u8> {
    after(escape(bias, claimed, left, rounds, "{'use':[1,4]}"))
}

fn claim(bias: [u8; 2], rest: &str) -> String {
    library() + &bounds("percolation", bias, rest)
}

const WIN: &str = "'lower':1,'upper':1,'enclosure':4";

#[test]
fn true_certificates_are_accepted() {
    let rim = [across(59, 60), up(-60, -60)];
    let files = [
        file(&claim([1, 6], WIN)),
        file(&claim([1, 5], "'lower':2,'escape':0")),
        file(&claim([1, 6], "'lower':1,'upper':2,'enclosure':6")),
        after(enclosure(&format!("'cut':{:?}", [&CROSS[..], &rim].concat()))),
        opening(0, 1, "'wait',{'split':E},'flow',{'move':E},'flow'"),
        using([1, 2], [&[NORTH], &[SOUTH]], 1, 1),
        using([1, 2], [&[NORTH, SOUTH], &[]], 2, 0),
        after(escape([1, 1], [&[], &[NORTH, WEST, SOUTH]], 0, 0, "'flow'")),
    ];
    assert_eq!(accepted(files), [true; 8]);
}

#[test]
fn a_proof_may_begin_on_earlier_lines() {
    let steps = format!("{{'steps':['wait']}}\n{{'steps':[{{'split':{EAST}}},'flow']}}\n");
    let rest = escape([1, 2], [&[], &[]], 0, 1, &format!("{{'move':{EAST}}},'flow'"));
    let cut = enclosure(&format!("'cut':{CROSS:?}"));
    let files = [
        after(format!("{steps}{rest}")),
        after(format!("{steps}{rest}{rest}")),
        after(format!("{steps}{cut}{rest}")),
        after(format!("{steps}{steps}{rest}")),
        after(steps),
    ];
    assert_eq!(accepted(files), [true, false, false, false, false]);
}

#[test]
fn claims_about_both_games_come_back() {
    let both = file(&(claim([1, 6], WIN) + EDGE));
    let claims = mbd_checker::check_all(&both[..]).unwrap();
    assert!(matches!(claims[..], [Line::Percolation(_), Line::Claim(_)]));
    assert_eq!(mbd_checker::check(&both[..]).unwrap().len(), 1);
}

/// A tree whose only possible fault is a flow that is too small.
fn tree(rng: &mut fastrand::Rng, edges: &[u16], hand: u8, proof: &mut Vec<String>) {
    let Some((edge, rest)) = edges.split_first().filter(|_| hand > 0) else {
        return proof.push("'flow'".to_owned());
    };
    proof.push(format!("{{'split':{edge}}}"));
    tree(rng, rest, hand - 1, proof);
    if rng.bool() {
        proof.push(format!("{{'move':{edge}}}"));
    }
    tree(rng, rest, hand, proof);
}

#[test]
fn the_checkers_agree_on_random_flows() {
    let mut rng = fastrand::Rng::with_seed(1);
    let files = (0..300).map(|_| {
        let (edges, hand) = (near(&mut rng), rng.u8(1..=3));
        let (hers, rest) = edges.split_at(rng.usize(..8));
        let (his, free) = rest.split_at(rng.usize(..4));
        let mut proof = vec!["'wait'".to_owned()];
        tree(&mut rng, &free[..5], hand, &mut proof);
        closed(&[escape([9, hand], [hers, his], 0, rng.u8(1..=2), &proof.join(","))])
    });
    let sound = accepted(files).into_iter().filter(|&sound| sound).count();
    assert!((50..250).contains(&sound), "{sound}");
}

#[test]
fn a_bundles_rows_need_claims() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("certificates")).unwrap();
    let claims = claim([1, 6], WIN) + &bounds("percolation", [1, 5], "'lower':2,'escape':0");
    fs::write(folder.path().join("certificates/a.cert"), file(&claims)).unwrap();
    for (rules, status, [value, lower, upper], proved) in [
        ("'percolation','bias':'1:6','boost':0", "solved", ["1", "1", "1"], true),
        ("'percolation','bias':'1:5','boost':0", "bounded", ["null", "2", "null"], true),
        ("'percolation','bias':'1:5','boost':0", "bounded", ["null", "3", "null"], false),
        ("'percolation','bias':'1:5','boost':0", "bounded", ["2", "2", "null"], false),
        ("'percolation','bias':'1:5','boost':0", "solved", ["2", "2", "2"], false),
        ("'percolation','bias':'1:6','boost':0", "solved", ["2", "1", "1"], false),
        ("'percolation','bias':'1:6','boost':1", "solved", ["1", "1", "1"], false),
        ("'limited','bias':'1:6','boost':0", "solved", ["1", "1", "1"], false),
    ] {
        let row = format!(
            "{{'game':{rules},'status':'{status}','value':{value},'lower':{lower},'upper':{upper}}}"
        );
        fs::write(folder.path().join("rows.jsonl"), row.replace('\'', "\"")).unwrap();
        let mut python = process::Command::new("python3");
        let Some(output) = run(python.arg(SCRIPT).arg(folder.path())) else { return };
        assert_eq!(output.status.code(), Some((!proved).into()), "{row}");
        assert_eq!(String::from_utf8(output.stdout).unwrap().contains("at least 2"), proved);
    }
}

rejected! {
    cut_with_a_gap: after(enclosure(&format!("'cut':{:?}", &DOMINO[..5]))) => "line 12, enclosure 7: the list does not cut";
    cut_of_nothing: after(enclosure("'cut':[]")) => "does not cut";
    cut_round_another_vertex: after(enclosure(&format!("'cut':{:?}", CROSS.map(|edge| edge + 512)))) => "does not cut";
    repeated_edge: after(enclosure(&format!("'take':[{:?},[0,0]]", [EAST; 2]))) => "is repeated";
    edge_past_the_rim: after(enclosure(&format!("'take':[[{}],[0,0]]", across(60, 0)))) => "off the board";
    edge_past_the_numbers: after(enclosure("'take':[[49280],[0,0]]")) => "off the board";
    take_from_itself: after(enclosure("'take':[[],[7,0]]")) => "enclosure 7 has not been proved";
    ninth_symmetry: after(enclosure("'take':[[],[0,8]]")) => "no symmetry 8";
    any_of_none: after(enclosure("'any':[]")) => "no enclosure to choose";
    any_with_a_direction_missing: after(enclosure("'any':[[1,0],[3,0],[3,1],[3,4]]")) => "in every zone";
    enclosure_with_two_rules: after(enclosure(&format!("'cut':{CROSS:?},'any':[[0,0]]"))) => "malformed";

    escape_with_no_bias: after(escape([1, 0], [&[], &[]], 0, 1, "'flow'")) => "bias is 0";
    escape_with_too_many_left: opening(511, 0, "'flow'") => "more than 510";
    edge_of_both: after(escape([1, 1], [&[EAST], &[EAST]], 0, 0, "'flow'")) => "both players";
    empty_proof: opening(0, 0, "") => "unfinished";
    split_with_one_proof: opening(0, 1, "'wait',{'split':E},'flow'") => "unfinished";
    step_after_the_end: opening(0, 0, "'flow','flow'") => "follows the end";
    flow_as_an_object: opening(0, 0, "{'flow':null}") => "malformed";
    split_with_no_hand: opening(0, 1, "{'split':E},'flow','flow'") => "open to no hand";
    split_of_a_barred_edge: opening(0, 1, "'wait',{'split':E},'flow',{'split':E},'flow','flow'") => "step 4: edge 16512 is open to no hand";
    split_of_a_claimed_edge: opening(0, 1, "'wait',{'split':E},{'split':E},'flow','flow','flow'") => "is claimed";
    move_with_none_left: opening(1, 0, "{'move':E},{'move':N},'flow'") => "no edge left";
    move_on_a_claimed_edge: opening(2, 0, "{'move':E},{'move':E},'flow'") => "is claimed";
    move_on_an_open_edge: opening(0, 1, "'wait',{'move':E},'flow'") => "open to a hand";
    move_barred_in_another_branch: opening(0, 1, "'wait',{'split':E},{'split':N},'flow','flow',{'move':N},'flow'") => "step 6: edge 16513 is open";
    move_barred_to_an_earlier_hand: after(escape([1, 1], [&[], &[]], 0, 2, &format!("'wait',{{'split':{EAST}}},'flow','wait',{{'move':{EAST}}},'flow'"))) => "step 5: edge 16512 is open";
    wait_with_no_round: opening(0, 0, "'wait','flow'") => "no round is left";
    flow_equal_to_the_rounds: opening(0, 2, "'flow'") => "the flow is 4, and Breaker can claim 4";
    flow_equal_to_the_hands: opening(0, 2, "'wait','wait','flow'") => "the flow is 4";
    flow_from_a_cut_origin: after(escape([1, 1], [&[EAST], &DOMINO], 0, 0, "'flow'")) => "the flow is 0";
    use_of_itself: opening(0, 0, "{'use':[3,0]}") => "escape 3 has not been proved";
    use_with_a_hand: opening(0, 1, "'wait',{'use':[2,0]}") => "unnamed edges";
    use_with_another_bias: using([1, 3], [&[NORTH], &[SOUTH]], 1, 1) => "another bias";
    use_with_fewer_left: using([1, 2], [&[NORTH], &[SOUTH]], 0, 1) => "leaves Maker more";
    use_with_more_rounds: using([1, 2], [&[NORTH], &[SOUTH]], 1, 2) => "fewer rounds";
    use_without_her_edge: using([1, 2], [&[EAST], &[SOUTH]], 1, 1) => "Maker lacks";
    use_with_another_of_his: using([1, 2], [&[NORTH], &[WEST]], 1, 1) => "Breaker has an edge";
    use_after_he_names_edges: opening(0, 1, "'wait',{'split':E},{'split':N},{'use':[2,1]},'flow','flow'") => "Breaker has an edge";

    claim_with_no_bias: file(&claim([0, 6], WIN)) => "bias is 0";
    lower_of_zero: file(&claim([1, 5], "'lower':0")) => "`lower` is 0";
    lower_with_no_escape: file(&claim([1, 5], "'lower':2")) => "`escape` is present";
    needless_escape: file(&claim([1, 5], "'lower':1,'escape':0")) => "`escape` is present";
    lower_for_another_bias: file(&claim([1, 6], "'lower':2,'escape':0")) => "another bias";
    lower_from_claimed_edges: file(&claim([1, 2], "'lower':2,'escape':1")) => "claimed edges";
    lower_too_high: file(&claim([1, 5], "'lower':3,'escape':0")) => "fewer rounds";
    lower_with_a_boost: file(&claim([1, 5], "'lower':2,'escape':0").replacen("'left':1", "'left':2", 1)) => "leaves Maker more";
    upper_with_no_enclosure: file(&claim([1, 6], "'lower':1,'upper':1")) => "`enclosure` is present";
    needless_enclosure: file(&claim([1, 6], "'lower':1,'enclosure':4")) => "`enclosure` is present";
    upper_of_null: file(&claim([1, 6], "'lower':1,'upper':null")) => "malformed";
    upper_from_held_edges: file(&claim([1, 6], "'lower':1,'upper':1,'enclosure':0")) => "held edges";
    upper_too_low: file(&claim([1, 6], "'lower':1,'upper':1,'enclosure':6")) => "more rounds";
    upper_against_a_boost: file(&claim([1, 6], WIN).replace("'boost':0", "'boost':1")) => "leaves Maker fewer";
    upper_with_a_smaller_bias: file(&claim([1, 5], WIN)) => "greater bias for Breaker";
    no_claim_at_the_end: file(&library()) => "does not end with a claim";
    upper_with_a_round_unanswered: file(&[
        library(),
        enclosure("'take':[[],[1,0]]"),
        enclosure("'any':[[7,0],[3,0],[3,1],[3,4],[3,5]]"),
        bounds("percolation", [1, 6], "'lower':1,'upper':2,'enclosure':8"),
    ].concat()) => "smaller bias for Maker";
}
