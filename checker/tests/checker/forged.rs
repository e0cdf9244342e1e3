//! A forged step for each condition of each rule, of lemmas and of claims. Most state the trivial
//! bound, so that the step is the file's only fault.

use crate::harness::*;

/// True lemmas about one set of two vertices, numbered 0 to 5, and then the given one.
fn after_library(lemma: String) -> Vec<u8> {
    let library = [
        upper(PAIR, S, "1", "{'pairing':'0001'}"),
        upper(PAIR, D, "1", "{'move':0}"),
        upper(PAIR, D_OWED, "1", "'pass',{'pairing':'0001'}"),
        lower(PAIR, D, "1", "{'packing':['0001']}"),
        lower(PAIR, S, "1", "{'packing':['0001']}"),
        lower(PAIR, D_OWED, "1", "{'packing':['0001']}"),
    ];
    with_claim(&(library.concat() + &lemma))
}

fn his(sets: &str, turn: &str, proof: &str) -> Vec<u8> {
    after_library(upper(sets, turn, INF, proof))
}

fn hers(sets: &str, turn: &str, proof: &str) -> Vec<u8> {
    after_library(lower(sets, turn, "0", proof))
}

fn claim(from: &str, to: &str) -> Vec<u8> {
    file(&EDGE.replace(from, to))
}

rejected! {
    move_out_of_turn: his(PAIR, S, "{'move':0}") => "line 8, lemma 6, rule 1 (move): the hero is not to move";
    move_outside_the_position: his(PAIR, D, "{'move':2}") => "vertex 2 is not in";
    move_on_a_claimed_vertex: hers("'0001','020304'", S, "{'move':0},{'forced':1},{'move':0}") => "rule 3 (move): vertex 0";
    forced_on_stallers_turn: hers("'00'", S, "{'forced':0}") => "Dominator is not to move";
    forced_without_a_threat: hers(PAIR, D, "{'forced':0}") => "{0} is not a set";
    pass_in_stallers_proof: hers(PAIR, D_OWED, "'pass'") => "the hero is not Dominator";
    pass_out_of_turn: his(PAIR, S_OWED, "'pass'") => "Dominator is not to move";
    pass_not_owed: his(PAIR, D, "'pass'") => "no pass is owed";
    forgive_in_dominators_proof: his(PAIR, D_OWED, "'forgive'") => "the hero is not Staller";
    forgive_twice: hers(PAIR, D_OWED, "'forgive','forgive'") => "rule 2 (forgive): no pass is owed";
    rule_after_dominator_has_won: his(PAIR, D, "{'move':0},{'pairing':''}") => "the game is over";
    rule_after_staller_has_won: hers("'00','01'", S, "{'move':0},{'forced':1}") => "the game is over";
    rule_after_a_closing_rule: his(PAIR, D, "{'pairing':'0001'},{'move':0}") => "must be the last";

    replies_on_the_heros_turn: his(PAIR, D, "{'replies':{'moves':[['0001',[]]]}}") => "opponent is not to move";
    replies_outside_the_position: his(PAIR, S, "{'replies':{'moves':[['0002',[]]]}}") => "lacks the vertices {2}";
    replies_with_an_empty_list: his(PAIR, S, "{'replies':{'moves':[['00',[]],['',[]]]}}") => "a list is empty";
    replies_to_a_vertex_twice: his(PAIR, S, "{'replies':{'moves':[['00',[]],['0100',[]]]}}") => "two lists hold {0}";
    replies_repeating_a_vertex: his(PAIR, S, "{'replies':{'moves':[['0000',[]]]}}") => "repeated";
    replies_to_nothing: his(PAIR, S, "{'replies':{'moves':[]}}") => "vertex 0 is neither";
    replies_omitting_the_best_move: his(PATH, S, "{'replies':{'moves':[['0002',[]]]}}") => "vertex 1 is neither";
    replies_omitting_a_non_twin_with_a_pass_owed: his(PATH, S_OWED, "{'replies':{'moves':[['01',[]]]}}") => "vertex 0 is neither";
    replies_omitting_the_pass: hers(PAIR, D_OWED, "{'replies':{'moves':[['00',[]]]}}") => "pass has no reply";
    replies_to_a_pass_not_owed: hers(PAIR, D, "{'replies':{'moves':[['00',[]]],'pass':[]}}") => "no pass to reply to";
    replies_to_a_pass_by_staller: his(PAIR, S_OWED, "{'replies':{'moves':[['00',[]]],'pass':[]}}") => "no pass to reply to";
    reply_that_fits_only_the_first_vertex: his(PAIR, S, "{'replies':{'moves':[['0001',[{'move':1}]]]}}")
        => "rule 1 (replies), after vertex 1, rule 1 (move)";
    reply_to_the_pass_forged: hers(PAIR, D_OWED, "{'replies':{'moves':[['00',[]]],'pass':['forgive']}}") => "after the pass";
    replies_taking_dominators_best_result: after_library(upper(PAIR, S, "1", "{'replies':{'moves':[['00',[{'move':1}]],['01',[]]]}}"))
        => "gives inf, not 1";
    replies_ignoring_the_result_of_the_pass: after_library(lower(PAIR, D_OWED, INF, "{'replies':{'moves':[['00',[]]],'pass':[]}}"))
        => "gives 0, not inf";

    use_of_itself: his(PAIR, S, "{'use':[[6,'0001']]}") => "lemma 6 has not been proved";
    use_in_a_cycle: after_library(upper(PAIR, S, "0", "{'use':[[7,'0001']]}") + &upper(PAIR, S, "0", "{'use':[[6,'0001']]}"))
        => "lemma 7 has not been proved";
    use_of_the_other_heros_lemma: his(PAIR, D, "{'use':[[4,'0001']]}") => "the other hero";
    use_dropping_an_owed_pass: his(PAIR, D_OWED, "{'use':[[1,'0001']]}") => "differs on whether";
    use_inventing_an_owed_pass: hers(PAIR, D, "{'use':[[5,'0001']]}") => "differs on whether";
    use_with_a_short_map: his(PAIR, S, "{'use':[[0,'00']]}") => "its map has 1";
    use_with_a_long_map: his(PAIR, S, "{'use':[[0,'000102']]}") => "its map has 3";
    use_merging_two_vertices: his("'00'", S, "{'use':[[0,'0000']]}") => "repeated";
    use_with_overlapping_maps: his(PATH, S, "{'use':[[0,'0001'],[0,'0102']]}") => "two maps hold {1}";
    use_leaving_a_set_unhit: his(PAIRS, S, "{'use':[[0,'0001']]}") => "position's set {2, 3}";
    use_of_nothing_by_dominator: his(PAIR, S, "{'use':[]}") => "position's set {0, 1}";
    use_of_a_smaller_set_by_staller: hers("'000102'", D, "{'use':[[3,'0001']]}") => "image's set {0, 1}";
    use_weakening_for_dominator_with_a_pass_owed: his("'000102'", D_OWED, "{'use':[[2,'0001']]}") => "image's set";
    use_weakening_for_staller_with_a_pass_owed: hers(PAIRS, D_OWED, "{'use':[[5,'0001']]}") => "position's set";
    use_of_a_sum_with_a_pass_owed: hers(PAIRS, D_OWED, "{'use':[[5,'0001'],[5,'0203']]}") => "exactly one lemma";
    use_stealing_the_move_for_dominator: his(PAIR, S, "{'use':[[1,'0001']]}") => "needs a move";
    use_stealing_the_move_for_staller: hers(PAIR, D, "{'use':[[4,'0001']]}") => "needs a move";
    use_opening_in_two_parts: his(PAIRS, D, "{'use':[[1,'0001'],[1,'0203']]}") => "needs a move";
    use_counting_one_part: after_library(upper(PAIRS, S, "1", "{'use':[[0,'0001'],[0,'0203']]}")) => "gives 2, not 1";
    use_wrapping_its_sum: after_library(upper(PAIR, S, "65535", "{'use':[[0,'0001']]}") + &upper(PAIRS, S, "65535", "{'use':[[6,'0001'],[6,'0203']]}"))
        => "gives 131070";

    pairing_in_stallers_proof: hers(PAIR, S, "{'pairing':'0001'}") => "the hero is not Dominator";
    pairing_with_a_pass_owed: his(PAIR, S_OWED, "{'pairing':'0001'}") => "a pass is owed";
    pairing_of_odd_length: his(PAIR, S, "{'pairing':'000102'}") => "fewer than 2";
    pairing_with_a_shared_vertex: his(PATH, S, "{'pairing':'00010102'}") => "repeated";
    pairing_split_between_sets: his(PAIRS, S, "{'pairing':'00020103'}") => "{0, 1} holds no group";
    packing_in_dominators_proof: his(PAIR, S, "{'packing':['0001']}") => "the hero is not Staller";
    packing_of_overlapping_sets: hers(PATH, D, "{'packing':['0001','0102']}") => "two lists hold {1}";
    packing_of_a_subset: hers(PAIR, D, "{'packing':['00']}") => "{0} is not a set";
    packing_of_a_superset: hers(PATH, D, "{'packing':['000102']}") => "{0, 1, 2} is not a set";

    lemma_with_a_gap_in_its_vertices: his("'0002'", D, "") => "without a gap";
    lemma_repeating_a_vertex: his("'000100'", D, "") => "repeated";
    lemma_not_counting_a_move: after_library(upper(PAIR, D, "0", "{'move':0}")) => "gives 1, not 0";
    lemma_stopping_early: after_library(upper(PAIRS, D, "2", "{'move':0}")) => "gives inf, not 2";
    lemma_ending_with_a_pass_owed: after_library(upper(PAIR, D_OWED, "1", "{'move':0}")) => "gives inf, not 1";
    lemma_infinite_at_the_greatest_finite_value: after_library(lower(PAIRS, D, INF, "{'packing':['0001','0203']}")) => "gives 2, not inf";
    lemma_rounding_half_the_vertices_down: after_library(lower("'00','0102'", D, INF, "{'packing':['00','0102']}")) => "gives 2, not inf";

    claim_too_low: claim("'value':1", "'value':0") => "line 2, claim about \"g\": the upper proof gives 1, not 0";
    claim_too_high: claim("'value':1", "'value':2") => "the lower proof gives 1, not 2";
    claim_with_a_forged_lower_proof: claim("'packing':['0001']", "'move':0") => "lower, rule 1 (move)";
    claim_for_the_wrong_start: claim("'first':'dominator'", "'first':'staller'") => "upper, rule 1 (move)";
    claim_ignoring_the_owed_pass: claim("'none'", "'must'") => "the upper proof gives inf";
    claim_ignoring_a_lone_vertex: claim("'b'", "'b','c'") => "the upper proof gives inf";
    claim_ignoring_stallers_vertex: claim("'staller':''", "'staller':'00'") => "vertex 0 is not in";
    claim_ignoring_dominators_vertex: claim("'dominator':''", "'dominator':'01'") => "the game is over";
    claim_ignoring_dominated_vertices: claim("'dominated':''", "'dominated':'0001'") => "the game is over";
    claim_repeating_a_label: claim("'b'", "'a'") => "\"a\" is repeated";
    claim_with_a_loop: claim("'edges':[", "'edges':['0000',") => "repeated";
    claim_with_half_an_edge: claim("'edges':[", "'edges':['00',") => "two vertices";
    claim_with_an_edge_off_the_graph: claim("'edges':[", "'edges':['0203',") => "lacks the vertices {2, 3}";
    claim_with_dominator_off_the_graph: claim("'dominator':''", "'dominator':'02'") => "lacks the vertices {2}";
    claim_with_staller_off_the_graph: claim("'staller':''", "'staller':'02'") => "lacks the vertices {2}";
    claim_with_dominated_off_the_graph: claim("'dominated':''", "'dominated':'02'") => "lacks the vertices {2}";
    claim_giving_a_vertex_to_both: file(&EDGE.replace("'b'", "'b','c'").replace("'dominator':'','staller':''", "'dominator':'02','staller':'02'"))
        => "both players";
}
