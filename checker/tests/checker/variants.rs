//! A forged step for each condition that the variants add. Most rules that are used in a game where
//! they fail come with a counterexample, and the false bound that they would give.

use std::ops::RangeInclusive;

use crate::harness::*;

const SINGLES: &str = "'00','01'";
const TRIPLES: &str = "'000102','030405'";

const HER_D: &str = "'count':'staller','mover':'dominator'";
const HER_S: &str = "'count':'staller','mover':'staller'";
const WINNER_D: &str = "'count':'none','mover':'dominator'";
const WINNER_S: &str = "'count':'none','mover':'staller'";
const D_21: &str = "'bias':[2,1],'mover':'dominator'";
const S_21: &str = "'bias':[2,1],'mover':'staller'";
const D_12: &str = "'bias':[1,2],'mover':'dominator'";
const S_12: &str = "'bias':[1,2],'mover':'staller'";
const S_22: &str = "'bias':[2,2],'mover':'staller'";
const D_22_MID: &str = "'bias':[2,2],'mover':'dominator','taken':1";
const S_22_MID: &str = "'bias':[2,2],'mover':'staller','taken':1";

/// A true lemma, and then a forged one.
fn after(sound: String, forged: String) -> Vec<u8> {
    with_claim(&(sound + &forged))
}

fn claim(keys: &str) -> Vec<u8> {
    file(&EDGE.replace("'edges':['0001']", keys))
}

fn within(moves: &str, set: &str) -> String {
    format!("{{'replies':{{'moves':[['{moves}',[]]],'within':'{set}'}}}}")
}

/// Sets of 1 to 255 vertices and one more of 255, whose weights add up to exactly 1.
fn halving() -> String {
    let set = |vertices: RangeInclusive<u8>| {
        format!("'{}'", vertices.map(|v| format!("{v:02x}")).collect::<Vec<_>>().concat())
    };
    (0..255).map(|last| 0..=last).chain([1..=255]).map(set).collect::<Vec<_>>().join(",")
}

rejected! {
    bias_of_zero: his(PAIR, "'bias':[1,0],'mover':'dominator'", INF, "") => "bias is 0";
    bias_of_three_sides: his(PAIR, "'bias':[1,1,1],'mover':'dominator'", INF, "") => "malformed";
    count_as_an_object: his(PAIR, "'count':{'none':null},'mover':'dominator'", INF, "") => "expected a string";
    whole_turn_taken: his(PAIR, &format!("{S_21},'taken':1"), INF, "") => "a whole turn";
    pass_owed_with_a_bias: his(PAIR, &format!("{D_21},'owed':true"), INF, "") => "owed with a bias";
    pass_owed_under_her_count: his(PAIR, &format!("{HER_D},'owed':true"), "0", "") => "owed under Staller's count";
    turn_cut_short: his("'00','01'", D_21, "0", "{'move':0},{'move':1}") => "gives 1, not 0";
    turn_too_long: his("'00','01','02'", D_21, "1", "{'move':0},{'move':1},{'move':2}") => "rule 3 (move)";
    her_turn_not_counted: hers("'00'", HER_S, "0", "{'move':0}") => "gives 1, not 0";
    her_count_infinite_at_the_greatest_finite_value: his("'0001','0002'", HER_S, INF, "'smallest'") => "gives 2, not inf";
    her_count_infinite_by_the_number_of_sets: his("'00010203'", "'count':'staller','bias':[1,2],'mover':'staller'", INF, "'smallest'") => "gives 2, not inf";
    trap_chain_with_a_double_move: hers("'0001','0002'", S_21, INF, "{'move':0},{'forced':1},{'move':2}") => "the hero is not to move";

    within_on_stallers_turn: his("'00','0102'", S, INF, &within("00", "00")) => "needs Dominator to move";
    within_with_a_pass_owed: hers("'00'", D_OWED, "0", &within("00", "00")) => "no pass is owed";
    within_a_subset: hers("'0001','0102'", D, "0", &within("00", "00")) => "{0} is not a set";
    within_too_large_a_set: hers("'0001','0203'", D_21, "0", &within("00", "0001")) => "cannot fill {0, 1}";
    within_omitting_a_vertex: hers("'0001','0102'", D_12, "0", &within("00", "0001")) => "vertex 1 is neither";
    within_null: hers(PAIR, D, "0", "{'replies':{'moves':[['00',[]]],'within':null}}") => "null";

    use_across_counts: after(upper(PAIR, WINNER_D, "0", "{'move':0}"), upper(PAIR, D, "0", "{'use':[[0,'0001']]}")) => "another count or bias";
    use_across_biases: after(upper(PAIR, S, "1", "{'pairing':'0001'}"), upper(PAIR, S_12, "1", "{'use':[[0,'0001']]}")) => "another count or bias";
    use_of_a_turn_already_paid_for: after(upper(PAIR, D_22_MID, "0", "{'move':0}"), upper(PAIR, "'bias':[2,2],'mover':'dominator'", "0", "{'use':[[0,'0001']]}")) => "the vertices taken";
    use_of_the_other_players_half_turn: after(lower(PAIR, D_22_MID, "0", ""), lower(PAIR, S_22_MID, "0", "{'use':[[0,'0001']]}")) => "other player's turn";
    lower_sum_with_a_double_move: after(lower("'00'", D_21, "1", "{'packing':['00']}"), lower(SINGLES, D_21, "2", "{'use':[[0,'00'],[0,'01']]}")) => "there is a bias";
    upper_sum_against_a_double_move: after(
        upper("'0001'", &format!("{S_12},'taken':1"), "1", "{'replies':{'moves':[['00',[{'move':1}]]]}}")
            + &upper("'000102'", S_12, "1", "{'replies':{'moves':[['00',[{'use':[[0,'0102']]}]]]}}"),
        upper(TRIPLES, S_12, "2", "{'use':[[1,'000102'],[1,'030405']]}"),
    ) => "there is a bias";
    her_sum_under_her_count: after(lower("'00'", HER_D, INF, ""), lower(SINGLES, HER_D, INF, "{'use':[[0,'00'],[0,'01']]}")) => "Staller is the minimiser";
    his_sum_added_under_her_count: after(upper("'00'", HER_S, "1", "'smallest'"), upper(SINGLES, HER_S, "2", "{'use':[[0,'00'],[0,'01']]}")) => "gives 1, not 2";
    her_weakening_unreversed: after(lower("'00'", HER_S, "1", "{'move':0}"), lower(PAIR, HER_S, "1", "{'use':[[0,'00']]}")) => "image's set {0}";
    her_move_stolen_under_her_count: after(lower("'00'", HER_S, "1", "{'move':0}"), lower("'00'", HER_D, "1", "{'use':[[0,'00']]}")) => "needs a move";

    pairing_against_a_double_move: his(PAIR, S_12, "1", "{'pairing':'0001'}") => "favours Staller";
    triples_against_a_double_move: his(TRIPLES, S_12, "2", "{'pairing':'000102030405'}") => "favours Staller";
    pairs_in_place_of_triples: his(PAIR, S_22, "1", "{'pairing':'0001'}") => "fewer than 3";
    pairing_rounded_down: his(PAIR, S_21, "0", "{'pairing':'0001'}") => "gives 1, not 0";
    pairing_helped_by_her_half_turn: his("'000102'", S_22_MID, "0", "{'pairing':'000102'}") => "gives 1, not 0";
    packing_under_her_count: hers(SINGLES, HER_D, "2", "{'packing':['00','01']}") => "the count is Staller's";
    packing_with_a_double_move: hers(SINGLES, D_21, "2", "{'packing':['00','01']}") => "gives 1, not 2";
    packing_within_a_turn: hers("'00'", D_22_MID, "1", "{'packing':['00']}") => "gives 0, not 1";
    packing_for_the_winner: hers(PAIR, WINNER_D, INF, "{'packing':['0001']}") => "gives 0, not inf";

    potential_for_staller: hers(PAIR, WINNER_D, INF, "'potential'") => "the hero is not Dominator";
    potential_under_his_count: his(PAIR, D, "0", "'potential'") => "the count is Dominator's";
    potential_with_a_bias: his(PAIR, &format!("'count':'none',{S_12}"), "0", "'potential'") => "there is a bias";
    potential_with_a_pass_owed: his(PAIR, &format!("'count':'none',{S_OWED}"), "0", "'potential'") => "a pass is owed";
    potential_of_one: his(SINGLES, WINNER_D, "0", "'potential'") => "not under 1";
    potential_of_a_half: his("'0001','0002'", WINNER_S, "0", "'potential'") => "not under 1/2";
    potential_lost_in_rounding: his(&halving(), WINNER_D, "0", "'potential'") => "not under 1";
    smallest_for_staller: hers(PAIR, HER_S, "2", "'smallest'") => "the hero is not Dominator";
    smallest_under_his_count: his("'00'", S, "1", "'smallest'") => "not Staller's";
    smallest_taking_the_largest: his("'00','0102'", HER_S, "2", "'smallest'") => "gives 1, not 2";
    smallest_with_a_double_move: his(PAIR, &format!("'count':'staller',{S_12}"), "2", "'smallest'") => "gives 1, not 2";
    smallest_within_a_turn: his("'00'", &format!("'count':'staller',{S_22_MID}"), "1", "'smallest'") => "gives 0, not 1";

    claim_of_both_kinds: claim("'edges':['0001'],'sets':['0001']") => "exactly one of";
    claim_of_neither_kind: claim("'game':'domination'") => "exactly one of";
    claim_with_null_edges: claim("'edges':null,'sets':['0001']") => "null";
    claim_with_closed_neighbourhoods_in_the_total_game: claim("'edges':['0001'],'game':'total'") => "upper proof gives inf";
    claim_of_a_total_hypergraph: claim("'sets':['0001'],'game':'total'") => "no total game";
    claim_of_a_dominated_hypergraph: file(&EDGE.replace("edges", "sets").replace("'dominated':''", "'dominated':'00'")) => "no dominated vertices";
    claim_with_a_set_off_the_hypergraph: claim("'sets':['0001','0002']") => "lacks the vertices {2}";
    claim_with_too_many_sets: claim(&format!("'sets':[{}]", vec![PAIR; 65_536].join(","))) => "more than 65535 sets";
    claim_with_the_heroes_unswapped: claim("'edges':['0001'],'count':'staller'") => "upper, rule 1 (move)";
    claim_with_a_bias_of_zero: claim("'edges':['0001'],'bias':[1,0]") => "bias is 0";
    claim_owing_a_pass_with_a_bias: file(&EDGE.replace("'none'", "'must','bias':[2,1]")) => "owed with a bias";
}
