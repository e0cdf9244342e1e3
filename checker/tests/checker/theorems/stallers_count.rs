//! What `use` and the other steps give under Staller's count.

use super::examples::{ANY, odd_paths, version_4, with_edit};
use crate::harness::{all_accepted, rejected};

/// Lemma 0 is that two triples take her three moves at least, and lemma 1 that a vertex takes her one.
const LEMMAS: &str = "\
{'motif':{'count':'staller','rows':1,'span':2,'sets':['000102']}}
{'lemma':{'sets':['000102','010203'],'count':'staller','mover':'staller','hero':'dominator','bound':3,'proof':['smallest']}}
{'lemma':{'sets':['00'],'count':'staller','mover':'staller','hero':'staller','bound':1,'proof':[{'move':0}]}}
";

/// A shape with the track 0 to 3, in which Staller is to move.
fn shape(sets: &str, hero: &str, goal: &str, proof: &str) -> Vec<u8> {
    version_4(&format!(
        "{LEMMAS}{{'shape':{{'sets':[{sets}],'runs':['00010203'],'period':1,'mover':'staller',\
         'hero':'{hero}','bound':{goal},'proof':[{proof}]}}}}\n{ANY}"
    ))
}

fn using(lemmas: &str) -> String {
    format!("{{'use':{{'lemmas':[{lemmas}],'seams':[2]}}}}")
}

/// The same proof for a track that is written out, where the longer ones leave everything.
fn exactly(lemmas: &str) -> String {
    let exact = using(lemmas).replace(",'seams':[2]", "");
    format!("{{'split':{{'run':0,'exact':[{exact}],'longer':[{}]}}}}", using(""))
}

const TRIPLES: &str = "[0,'00010203'],[0,'04050607']";

rejected! {
    her_claim_not_counted: shape("'04'", "staller", "0", "{'move':4}") => "gives 1, not 0";
    her_bound_with_no_proof: shape("'04'", "staller", "9", "") => "gives inf, not 9";
    her_use_of_nothing: shape("'04'", "staller", "9", &using("")) => "exactly one part";
    her_use_of_a_set_that_is_not_there: shape("'0405'", "staller", "1", &using("[1,'04']")) => "the image's set {4} contains none";
    her_bound_that_falls: shape("'04'", "staller", "9,'log':{'falls':true,'unit':1,'gauges':[1]}", &using("[1,'04']")) => "no part's logarithm follows";
    his_parts_added_up: shape("'040506','050607'", "dominator", "4", &exactly(TRIPLES)) => "exact, step 1 (use): the proof gives 3, not 4";
    seam_left_for_too_much: shape("", "dominator", "4", &using("")) => "the sets that are left: the proof gives 3, not 4";
    smaller_set_left: shape("'040506','0708'", "dominator", "3", &using("")) => "the sets that are left: the proof gives 2, not 3";
    sets_left_with_a_rise: shape("", "dominator", "1,'rise':1", &using("")) => "the goal has a rise";
    bounds_given_to_the_wrong_players: version_4(&with_edit(&odd_paths(), "'lower':'inf','upper':'inf'", "'lower':0,'upper':9")) => "no case proves the upper bound of piece 1";
}

#[test]
fn the_honest_forms_of_these_are_accepted() {
    all_accepted([
        ("her claim", shape("'04'", "staller", "1", "{'move':4}")),
        ("her one part", shape("'04'", "staller", "1", &using("[1,'04']"))),
        ("the least of his parts", shape("'040506','050607'", "dominator", "3", &exactly(TRIPLES))),
        ("sets left", shape("'040506','0708'", "dominator", "2", &using(""))),
    ]);
}
