//! The steps `zones` and `peel`: true lemmas, and a forgery for each condition.

use crate::harness::*;

const BIASED: &str = "'mover':'staller','bias':[1,2]";

fn zones(moves: &str) -> String {
    format!("{{'zones':{{'moves':[{moves}]}}}}")
}

/// Within one long turn, Staller is given one twin after another.
fn nested(depth: u8) -> Vec<u8> {
    let set = String::from_iter((0..20).map(|v| format!("{v:02x}")));
    let proof =
        (0..depth).rev().fold(String::new(), |proof, v| zones(&format!("['{v:02x}',[{proof}]]")));
    his(&format!("'{set}'"), "'mover':'staller','bias':[1,20]", INF, &proof)
}

#[test]
fn both_checkers_accept_true_steps() {
    let answer = "['00',[{'move':1}]]";
    let answers = "['00',[{'move':1},{'peel':'0203'}]],['02',[{'move':3},{'peel':'0001'}]]";
    let within = "{'zones':{'moves':[['00',[{'packing':['0102']}]]],'within':'00'}}";
    let whole = zones("['0001',[{'move':2}]],['0203',[{'move':0}]]");
    let shared = zones("['',[{'move':0}]],['0007',[{'move':1}]],['00',[{'move':1}]]");
    let packed = zones("['0001',[{'packing':['0203']}]],['0203',[{'packing':['0001']}]]");
    let peeling = "{'replies':{'moves':[['00',[{'peel':'0102'}]]]}}";
    let files = [
        ("a twin", his(PAIR, S, "1", &zones(answer))),
        ("whole lists", his("'00010203'", S, "1", &whole)),
        ("empty, idle and shared", his(PAIR, S, "1", &shared)),
        ("a superset", his("'0001','0203','010203'", S, "2", &zones(answers))),
        ("his list costs one", hers(PAIRS, D, "2", &packed)),
        ("within", hers("'00','0102'", D, "2", within)),
        ("the deepest", nested(16)),
        ("peeled pairs", his(PAIRS, S, "2", "{'peel':'0001'},{'peel':'0302'}")),
        ("peel keeps the move", his(PATH, D, "2", "{'peel':'0001'},{'move':2}")),
        ("peel is free", his(PAIR, "'mover':'staller','count':'none'", "0", "{'peel':'0001'}")),
        ("peel in replies", his("'000102'", S, "1", peeling)),
    ]
    .map(|(name, bytes)| (name.to_owned(), bytes));
    for ((name, _), verdict) in files.iter().zip(verdicts(&files)) {
        assert!(verdict.is_ok(), "{name}: {verdict:?}");
    }
}

rejected! {
    zones_on_the_heros_turn: his(PAIR, D, INF, &zones("['0001',[]]")) => "opponent is not to move";
    zones_with_a_pass_owed: his(PAIR, S_OWED, INF, &zones("['0001',[]]")) => "no pass may be";
    zones_answering_a_pass: hers(PAIR, D, "0", "{'zones':{'moves':[['00',[]]],'pass':[]}}") => "no pass may be";
    zones_of_nothing: his(PAIR, S, INF, &zones("")) => "vertex 0 is neither";
    zones_of_an_empty_list: his(PAIR, S, "1", &zones("['',[{'move':0}]]")) => "vertex 0 is neither";
    zones_of_an_idle_vertex: his(PAIR, S, "1", &zones("['07',[{'move':0}]]")) => "vertex 0 is neither";
    zones_repeating_a_vertex: his(PAIR, S, INF, &zones("['0000',[]]")) => "repeated";
    zones_omitting_the_best_move: his(PATH, S, INF, &zones("['0002',[]]")) => "vertex 1 is neither";
    zones_taking_a_repeated_set_for_a_superset: his("'0001','0203','0302'", S, INF, &zones("['00',[]]")) => "vertex 2 is neither";
    zones_keeping_a_vertex_of_the_list: his("'000102'", S, "1", &zones("['0001',[{'move':1}]]")) => "after list 1, rule 1 (move)";
    zones_taking_the_best_result: his(PAIR, S, "1", &zones("['00',[{'move':1}]],['01',[]]")) => "gives inf, not 1";
    zones_charging_each_vertex: hers(PAIRS, D, "2", &zones("['00010203',[]]")) => "gives 1, not 2";
    zones_within_a_set_that_is_no_threat: hers(PAIRS, D, "0", "{'zones':{'moves':[['00',[]]],'within':'0001'}}") => "cannot fill";
    zones_within_a_set_that_is_not_there: hers(PAIRS, D, "0", "{'zones':{'moves':[['00',[]]],'within':'00'}}") => "not a set";
    zones_within_on_stallers_turn: his("'00','0102'", S, INF, "{'zones':{'moves':[['00',[]]],'within':'00'}}") => "needs Dominator to move";
    zones_before_another_rule: his(PAIR, S, INF, &(zones("['00',[]]") + ",{'move':1}")) => "must be the last";
    zones_too_deep: nested(17) => "more than 16 deep";
    zones_in_replies: his("'000102'", BIASED, INF, &format!("{{'replies':{{'moves':[['00',[{}]]]}}}}", zones("['01',[]]"))) => "is nested with";
    replies_in_zones: his("'000102'", BIASED, INF, &zones("['00',[{'replies':{'moves':[['01',[]]]}}]]")) => "is nested with";

    peel_in_stallers_proof: hers(PAIR, S, "0", "{'peel':'0001'}") => "the hero is not Dominator";
    peel_with_a_bias: his(PAIR, BIASED, INF, "{'peel':'0001'}") => "there is a bias";
    peel_with_a_pass_owed: his(PAIR, S_OWED, INF, "{'peel':'0001'}") => "a pass is owed";
    peel_of_nothing: his(PAIR, S, INF, "{'peel':''}") => "two vertices";
    peel_of_one_vertex: his(PAIR, S, INF, "{'peel':'00'}") => "two vertices";
    peel_of_three_vertices: his("'000102'", S, INF, "{'peel':'000102'}") => "two vertices";
    peel_of_one_vertex_twice: his("'00'", S, INF, "{'peel':'0000'}") => "repeated";
    peel_at_no_cost: his(PAIR, S, "0", "{'peel':'0001'}") => "gives 1, not 0";
    peel_sharing_a_vertex: his(PATH, S, "2", "{'peel':'0001'},{'peel':'0102'}") => "gives inf, not 2";
    peel_taking_the_move: his(PATH, S, "2", "{'peel':'0001'},{'move':2}") => "the hero is not to move";
}
