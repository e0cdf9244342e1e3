//! Each way to cheat in a theorem's proof, and files that are misspelt or past a limit.

use super::examples::{CYCLES, PATHS, combs, list, open_paths, packed, with_edit};
use crate::harness::{EDGE, INF, S, all_accepted, lower, rejected, upper};

/// A file with the first `from` changed to `to`.
fn edited(text: &str, from: &str, to: &str) -> Vec<u8> {
    packed(&with_edit(text, from, to))
}

fn paths(from: &str, to: &str) -> Vec<u8> {
    edited(PATHS, from, to)
}

fn cycles(from: &str, to: &str) -> Vec<u8> {
    edited(&format!("{PATHS}{CYCLES}"), from, to)
}

/// True theorems, with a true lemma between them that has this proof.
fn with_lemma(proof: &str) -> Vec<u8> {
    packed(&format!("{PATHS}{}{NOTHING}", upper("'0001'", S, INF, proof)))
}

const NOTHING: &str = "{'theorem':{'graph':'path:n','first':'staller','from':1,\
    'pieces':[{'from':1,'step':1,'lower':0,'upper':'inf'}],'cases':[]}}\n";

fn named(keys: &str) -> Vec<u8> {
    let text = format!("{PATHS}{NOTHING}").replacen("'path:n'", "'Path:n'", 1);
    edited(&text, "'graph':'path:n'", keys)
}

/// Shapes on a motif of two rows and span 1, and then a theorem that says nothing.
fn shapes(motif: &str, shapes: &[String]) -> Vec<u8> {
    let motif = format!("{{'motif':{{'count':'dominator','rows':2,'span':1,'sets':[{motif}]}}}}\n");
    packed(&format!("{motif}{}{NOTHING}", shapes.concat()))
}

/// A shape with one track of two such columns, in which the hero's opponent is to move.
fn shape(hero: &str, goal: &str, proof: &str) -> String {
    let mover = if hero == "staller" { "dominator" } else { "staller" };
    format!(
        "{{'shape':{{'sets':[],'runs':['00010203'],'period':1,'mover':'{mover}','hero':'{hero}',\
         'bound':{goal},'proof':[{proof}]}}}}\n"
    )
}

fn using(number: u8, map: &str) -> String {
    format!("{{'use':{{'shapes':[[{number},[0],'{map}']],'seams':[1]}}}}")
}

/// Staller's trivial bound on such a shape, with replies to the options in these rows only.
fn answering(motif: &str, rows: &[u8]) -> Vec<u8> {
    let sides = (1..9).map(|k| (k / 3, k % 3));
    let options =
        sides.flat_map(|(i, j)| rows.iter().map(move |y| format!("[[0,{i},{j},{y}],[]]")));
    let replies = format!("{{'replies':[{}]}}", Vec::from_iter(options).join(","));
    shapes(motif, &[shape("staller", "0", &replies)])
}

/// Dominator's trivial bound, by an earlier shape that is laid on the track by this map.
fn laid(motif: &str, map: &str) -> Vec<u8> {
    shapes(motif, &[shape("dominator", "'inf'", ""), shape("dominator", "'inf'", &using(0, map))])
}

fn splits(depth: usize) -> Vec<u8> {
    let proof = "{'split':{'run':0,'exact':[],'longer':[".repeat(depth) + &"]}}".repeat(depth);
    shapes("'0001'", &[shape("staller", "0", &proof)])
}

/// A theorem that says nothing of a family, but has an open case on its vertices 0 to 3.
fn opened(family: &str) -> Vec<u8> {
    let case = "[{'hero':'staller','n':4,'labels':['0','1','2','3'],'step':1,'run':'00010203',\
        'bound':0,'proof':[]}]";
    packed(&format!("{PATHS}{}", NOTHING.replace("path:n", family).replace("[]", case)))
}

const HER_STEP: &str = "{'use':{'shapes':[[0,[0],'04050203']],'seams':[2]}}";
const EVEN: &str = "{'from':2,'step':2,'lower':1,'lower_rise':1,'upper':1,'upper_rise':1}";
const HER_CASE: &str = "'labels':['0','1','2','3'],'step':2,'run':'00010203','bound':2,'rise':1";
const FILE: &str = "'labels':['a'],'edges':[]";

rejected! {
    cycle_that_makes_no_progress: shapes("'0001'", &[shape("staller", "'inf'", &using(0, "00010203"))]) => "line 3, shape 0, step 1 (use), shape 0: there is no progress";
    cycle_of_two_shapes: shapes("'0001'", &[1, 0].map(|other| shape("staller", "'inf'", &using(other, "00010203")))) => "shape 0, step 1 (use), shape 1: there is no progress";
    cycle_that_grows: paths(HER_STEP, "{'use':{'shapes':[[0,[2],'0405020306070809']],'seams':[2]}}") => "its size is 8, above 6";
    cycle_that_only_stretches: paths(&format!("{{'move':1}},{{'forced':0}},{HER_STEP}"), "{'use':{'shapes':[[0,[1],'000102030405']],'seams':[2]}}") => "longer, step 1 (use), shape 0: there is no progress";
    shape_after_the_theorem: packed(&(PATHS.replace("[[1,[0],'0001020304']]", "[[3,[0],'0001020304']]") + PATHS.lines().nth(2).unwrap() + "\n" + NOTHING)) => "shape 3: it does not come before the theorem";
    unused_false_shape: packed(&format!("{PATHS}{}{NOTHING}", shape("staller", "9", ""))) => "line 8, shape 3: the proof gives 0, not 9";

    missing_case_inside_a_run: edited(&open_paths(), "[[0,2,1,0],[{'move':3},{'use':{'lemmas':[[0,'0100']]}}]],", "") => "step 1 (replies), option [0,2,1,0]: it has no reply";
    missing_case_between_two_runs: packed(&{ let text = combs(); let (start, end) = (text.find(",[[0,2,2,1]").unwrap(), text.find("]}]}}\n{'shape'").unwrap()); format!("{}{}", &text[..start], &text[end..]) }) => "option [0,2,2,1]: it has no reply";
    twins_both_left_out: answering("'0001'", &[]) => "option [0,0,1,0]: it has no reply, and its vertex is not strictly dominated";
    one_twin_left_out: answering("'0001'", &[0]) => "option [0,0,1,1]: it has no reply";
    dominating_vertex_left_out: answering("'0001','0002'", &[1]) => "option [0,0,1,0]: it has no reply";
    reply_to_no_option: edited(&combs(), "[[0,0,1,0],", "[[0,0,0,0],") => "[0,0,0,0] is not an option";
    reply_to_a_track_by_its_vertex: edited(&combs(), "[[0,0,1,0],", "[0,") => "0 is not an option";
    two_replies_to_an_option: edited(&combs(), "[[0,0,1,1],", "[[0,0,1,0],") => "[0,0,1,0] has two replies";
    replies_on_the_heros_turn: edited(&combs(), "'period':1,'mover':'staller'", "'period':1,'mover':'dominator'") => "opponent is not to move";

    wrong_slope_for_staller: shapes("'0001'", &[shape("staller", "0", ""), shape("staller", "0,'rise':1", &using(0, "00010203"))]) => "at seam 0 its slope is 0, not 1";
    wrong_slope_in_a_case: paths(HER_CASE, &HER_CASE.replace("'rise':1", "'rise':2")) => "case 4 (n = 4), step 1 (use): at seam 0 its slope is 1, not 2";
    wrong_slope_for_dominator: cycles("'bound':3,'rise':2", "'bound':3,'rise':1") => "its slope is 2, not 1";
    wrong_slope_in_a_shape: paths("'bound':2,'rise':1", "'bound':2,'rise':2") => "shape 0, step 1 (split), longer, step 3 (use): the proof gives 3, not 4";
    rise_with_no_proof: shapes("'0001'", &[shape("staller", "0,'rise':1", "")]) => "the goal has a rise";
    rise_past_an_unmatched_seam: shapes("'0001'", &[shape("staller", "0,'rise':1", "{'use':{'seams':[1]}}")]) => "the goal has a rise, but no part matches seam 0";
    period_that_does_not_divide: cycles("'step':4,'run'", "'step':3,'run'") => "the period 2 does not divide 3";
    win_with_a_track_left: shapes("'0001'", &[shape("dominator", "9", "")]) => "gives inf, not 9";
    his_claim_not_counted: edited(&combs(), "'hero':'dominator','bound':2", "'hero':'dominator','bound':1") => "gives 2, not 1";

    collar_with_rows_swapped_by_no_symmetry: laid("'0002'", "01000302") => "by a symmetry of the motif";
    collar_reflected_by_no_symmetry: laid("'000102'", "02030001") => "by a symmetry of the motif";
    collar_with_rows_in_two_orders: laid("'0001'", "00010302") => "by a symmetry of the motif";
    collar_off_the_image: paths("'04050203']],'seams':[4]", "'04050203']],'seams':[3]") => "at seam 0 its collar lies on no track";
    seam_in_a_port: paths(HER_STEP, &HER_STEP.replace("[2]}", "[1]}")) => "not between the ports";
    seam_left_out: paths(HER_STEP, &HER_STEP.replace(",'seams':[2]", "")) => "0 seams for 1 tracks";
    set_across_an_unmatched_seam: packed(&format!("{}{}{}{NOTHING}", "{'motif':{'count':'dominator','rows':2,'span':1,'sets':['0002']}}\n", lower("'0001'", "'mover':'dominator'", "1", "{'packing':['0001']}"), shape("staller", "1", "{'use':{'lemmas':[[0,'0002']],'seams':[1]}}"))) => "the image's set {0, 2} contains none";
    set_that_the_image_lacks: paths("'lemmas':[[0,'0001']],'shapes'", "'shapes'") => "the position's set {0, 1} contains none";
    vertex_in_two_maps: paths("[0,'0001'],[0,'0203']", "[0,'0001'],[0,'0103']") => "two maps hold {1}";
    map_of_another_instance: paths(HER_STEP, &HER_STEP.replace("0203", "02")) => "it has 4 vertices, but its map has 3";
    shape_of_the_other_hero: paths(HER_STEP, &HER_STEP.replace("[[0,", "[[2,")) => "the other hero";
    move_stolen_by_a_shape: paths(&format!("{{'forced':0}},{HER_STEP}"), HER_STEP) => "needs a move that the hero does not have";
    lemma_with_another_count: edited(&combs(), "['0001'],'mover':'staller'", "['0001'],'count':'none','mover':'staller'") => "another count";
    lemma_that_owes_a_pass: edited(&combs(), "'hero':'staller','bound':1", "'owed':true,'hero':'staller','bound':1") => "owes a pass";

    move_that_leaves_no_ports: paths("'longer':[{'move':1}", "'longer':[{'move':4}") => "shorter than its two ports";
    move_out_of_turn: paths("{'move':1},{'forced':0}", "{'move':1},{'move':0}") => "the hero is not to move";
    move_that_is_not_forced: paths("{'move':1},{'forced':0}", "{'move':1},{'forced':2}") => "{2} is not a set";
    step_after_the_end: paths("'proof':[{'move':0}]", "'proof':[{'move':0},{'use':{}}]") => "the game is over";
    step_after_a_closing_one: paths(HER_STEP, &format!("{HER_STEP},{{'move':5}}")) => "must be the last";
    split_of_no_track: paths("'run':0", "'run':1") => "no track 1";

    fixed_set_in_a_middle: paths("'sets':['0001','0304']", "'sets':['0001','0304','0002']") => "shape 1: a fixed set meets the middle of track 0, in {2}";
    mark_in_a_middle: edited(&open_paths().replace("'2','3'],'step':1,'run':'00010203'", "'2','3','4'],'step':1,'run':'0001020304'").replace("'n':4", "'n':5"), "'dominated'", "'staller':['1'],'dominated'") => "case 0 (n = 5): a fixed set meets the middle";
    vertex_in_two_tracks: paths("'runs':['00010203']", "'runs':['00010203','03040506']") => "two tracks hold {3}";
    track_without_two_ports: paths("'runs':['00010203']", "'runs':['000102']") => "shorter than its two ports";
    shape_without_a_track: paths("'runs':['00010203']", "'runs':[]") => "it has no track";
    shape_with_a_gap: paths("'0203'],'runs'", "'0205'],'runs'") => "without a gap";
    period_of_zero: paths("'period':2", "'period':0") => "the period is 0";
    infinite_bound_with_a_rise: paths("'bound':'inf'", "'bound':'inf','rise':1") => "an infinite bound has a rise";
    number_where_nothing_is_counted: edited(&open_paths(), "'upper':0", "'upper':1") => "a bound is 0 or inf";

    gap_between_pieces: paths(EVEN, "{'from':4,'step':2,'lower':2,'lower_rise':1,'upper':2,'upper_rise':1}") => "no piece has n = 2";
    gap_beyond_the_last_number: paths("'from':2,'step':2,", "'from':2,'step':2,'to':600,") => "no piece has n = 602";
    overlap_of_pieces: paths(EVEN, &format!("{EVEN},{{'from':300,'step':7,'lower':0,'upper':'inf'}}")) => "pieces 1 and 2 overlap at n = 300";
    piece_before_the_theorem: paths("'from':1,'pieces'", "'from':2,'pieces'") => "piece 0: it begins before";
    piece_that_misses_its_end: paths("'from':2,'step':2,", "'from':2,'step':2,'to':5,") => "do not lead to its end";
    case_too_weak_for_its_piece: paths("'lower':1,", "'lower':2,") => "no case proves the lower bound of piece 1 at n = 2";
    case_that_is_not_open: paths(&format!("{HER_CASE},'proof':[{{'use':{{'shapes':[[0,[0],'00010203']],'seams':[2]"), "'labels':['0','1','2','3'],'bound':2,'proof':[{'use':{'shapes':[[0,[0],'00010203']]") => "no case proves the lower bound of piece 1 at n = 6";
    case_for_every_other_n_of_its_piece: paths(HER_CASE, &HER_CASE.replace("'step':2", "'step':4").replace("'rise':1", "'rise':2")) => "no case proves the lower bound of piece 1 at n = 6";
    case_that_falls_behind_later: cycles("'upper':3,'upper_rise':2", "'upper':900,'upper_rise':1") => "no case keeps up with the upper rise of piece 0";
    lower_bound_that_rises_from_nothing: edited(&format!("{PATHS}{NOTHING}"), "'lower':0,", "'lower':0,'lower_rise':1,") => "no case proves the lower bound of piece 0 at n = 2";
    closed_case_with_a_rise: paths("'bound':1,'proof':[{'move':0}", "'bound':1,'rise':1,'proof':[{'move':0}") => "a rise, but is not open";
    step_without_a_track: paths("'step':2,'run':'00010203',", "'step':2,") => "only one of `step` and `run`";

    track_that_is_not_the_familys: paths("['0','1','2','3'],'step'", "['0','2','1','3'],'step'") => "not consecutive columns";
    track_that_runs_backwards: paths("'run':'03020100'", "'run':'00010203'") => "not consecutive columns";
    track_that_changes_rows: edited(&combs(), "'run':'01020405'", "'run':'01020504'") => "leaves its row";
    track_past_the_labels: paths("'run':'03020100'", "'run':'04030201'") => "past the size";
    motif_that_is_not_the_familys: edited(&combs(), "'links':['0000']", "'links':['0000','0101']") => "the instance's set [\"a.1\", \"b.1\"] contains none of the graph";
    motif_that_lacks_a_set: edited(&combs().replace("'labels':['a','b']", "'labels':['a','b','c']").replace("'b.1'],", "'b.1','c.1'],").replace("'b.2'],'step'", "'b.2','c.1','c.2','c.3'],'step'"), "{'hero':'dominator','n':1,'labels':['a.1','b.1','c.1'],'bound':0,'proof':[]},{'hero':'dominator','n':2,'labels':['a.1','b.1','a.2','b.2'],'bound':1,'proof':[{'use':{'lemmas':[[0,'0001']]}}]},", "") => "at n = 4: the graph's set [\"c.2\"] contains none of the instance";
    family_that_agrees_only_at_first: opened("circulant:n,3") => "at n = 5: the instance's set";
    mark_that_moves_with_n: edited(&open_paths(), "['0','n-1']", "['n-4','n-1']") => "at n = 5: the mark on \"0\" moves with n";
    mark_that_stays_behind: edited(&open_paths(), "['0','n-1']", "['0','3']") => "the mark on \"3\" moves with n";
    mark_on_no_vertex: edited(&open_paths(), "'n-1'", "'n'") => "the mark \"n\" is no vertex at n = 4";
    mark_of_both_players: edited(&combs(), "'dominator':['b.n']", "'dominator':['b.n'],'staller':['b.1']") => "both players have claimed \"b.1\" at n = 1";
    mark_that_fits_two_rows: edited(&format!("{PATHS}{}", NOTHING.replace("[]", "[{'hero':'staller','n':1,'labels':[],'bound':0,'proof':[]}]").replace("path:n", "?")), "'?'", "'product(f,product(path:n,g))','staller':['a.n.1000.x'],'files':[{'name':'f','labels':['a','a.n'],'edges':[]},{'name':'g','labels':['x','1000.x'],'edges':[]}]") => "fits more than one row";
    labels_of_another_graph: paths("['1','0']", "['1','1']") => "not those of the graph";
    other_game: paths("'graph':'path:n'", "'graph':'path:n','game':'total'") => "case 0 (n = 1), step 1 (move): the game is over";
    other_first_player: paths("'first':'staller'", "'first':'dominator'") => "the hero is not to move";

    name_without_n: named("'graph':'path:5'") => "it has no `n`";
    name_with_n_twice: named("'graph':'grid:nxn'") => "it has `n` twice";
    name_of_no_strip: named("'graph':'complete:n'") => "not a strip's";
    strip_of_hypergraphs: named("'graph':'progressions:n,3'") => "not a strip's";
    hypergraph_as_a_factor: named("'graph':'product(path:n,hex:1)'") => "outside a union";
    strip_as_a_crown: named("'graph':'corona(path:2,path:n)'") => "not a strip's";
    n_as_a_stride: named("'graph':'petersen:9,n'") => "not a strip's";
    n_as_a_power: named("'graph':'power(n,path:9)'") => "not a strip's";
    file_that_is_not_stated: named("'graph':'strip(a.txt,n)'") => "its column is not a file's";
    file_that_is_not_named: named(&format!("'graph':'path:n','files':[{{'name':'f',{FILE}}}]")) => "is not in the name";
    file_that_poses_as_a_family: named(&format!("'graph':'product(path:9,path:n)','files':[{{'name':'path:9',{FILE}}}]")) => "not spelt as a file's name is";
    file_stated_twice: named(&format!("'graph':'strip(f,n)','files':[{{'name':'f',{FILE}}},{{'name':'f',{FILE}}}]")) => "stated twice";
    links_outside_a_column: named(&format!("'graph':'product(f,path:n)','files':[{{'name':'f',{FILE},'links':['0000']}}]")) => "not a column there";
    link_to_no_vertex: edited(&combs(), "'links':['0000']", "'links':['0002']") => "not two of its vertices";
    loop_in_a_file: edited(&combs(), "'edges':['0001']", "'edges':['0101']") => "an edge is a loop";

    no_motif: packed(NOTHING) => "no motif has been stated";
    second_motif: packed(&PATHS.repeat(2)) => "there is a second motif";
    motif_under_her_count: paths("'count':'dominator'", "'count':'staller'") => "version 2 has no motif whose count is Staller's";
    motif_past_its_span: paths("'span':2", "'span':1") => "a cell past the span";
    motif_off_column_0: paths("['000102']", "['0102']") => "no cell in column 0";
    no_theorem: packed(&PATHS[..PATHS.find("{'theorem'").unwrap()]) => "does not end with a theorem";
    claim_in_version_2: packed(&format!("{EDGE}{PATHS}")) => "unknown variant `claim`";
    null_for_the_end: paths("'from':2,'step':2,", "'from':2,'step':2,'to':null,") => "null";
    piece_as_an_array: paths(EVEN, "[2,2,600,1,1,1,1]") => "expected an object";
    use_as_an_array: paths(HER_STEP, "{'use':[[],[[0,[0],'04050203']],[2]]}") => "expected an object";
    hero_as_an_object: paths("'hero':'staller'", "'hero':{'staller':null}") => "expected a string";
    unknown_key: paths("'run':0", "'run':0,'note':1") => "unknown field";
    step_with_two_keys: paths("{'move':1},{'forced':0}", "{'move':1,'forced':0}") => "malformed";
    option_of_three_numbers: edited(&combs(), "[[0,0,1,0],", "[[0,0,1],") => "an option is a vertex";
    option_with_true: edited(&combs(), "[[0,0,1,0],", "[[0,0,true,0],") => "an option is a vertex";

    too_deep: splits(33) => "the depth of steps within steps is 33";
    replies_within_replies: edited(&combs(), "[{'move':1},", "[{'move':1},{'replies':[]},") => "is nested with";
    lemma_with_zones: with_lemma("{'zones':{'moves':[['0001',[]]]}}") => "version 2 has no";
    lemma_with_peel: with_lemma("{'replies':{'moves':[['00',[{'peel':'0102'}]]]}}") => "version 2 has no";
    logarithm: paths("'bound':2,'rise':1", "'bound':2,'log':{'unit':1,'gauges':[1]}") => "version 2 has no logarithm";
    period_too_long: paths("'period':2", "'period':257") => "the period is 257, and the limit is 256";
    stretched_too_far: paths("'period':2", "'period':254") => "the size 258";
    instance_too_large: paths(HER_STEP, &HER_STEP.replace("[0]", "[255]")) => "the size 514";
    too_many_tracks: paths("'runs':['00010203']", &format!("'runs':[{}]", Vec::from_iter(Vec::from_iter(0..36).chunks(4).map(list)).join(","))) => "more than 8 tracks";
    too_many_sets_in_the_motif: paths("['000102']", "['00','00','00','00','00']") => "the limit is 4";
    steps_with_too_long_a_period: paths(EVEN, &["251", "253", "255"].map(|step| EVEN.replace("'step':2", &format!("'step':{step}"))).join(",")) => "no common multiple";
    reach_too_long: opened("power(255,power(255,path:n))") => "more than 4096 vertices";
    graphs_too_many: opened("power(250,path:n)") => "the graphs that the cases call for are past the limit";
}

#[test]
fn the_honest_forms_of_these_are_accepted() {
    all_accepted([
        ("both twins", answering("'0001'", &[0, 1])),
        ("a strictly dominated row", answering("'0001','0002'", &[0])),
        ("an idle row", answering("'0002'", &[0])),
        ("rows swapped", laid("'0001'", "01000302")),
        ("reflected", laid("'0002'", "02030001")),
        ("reflected with rows swapped", laid("'0003'", "03020100")),
        ("32 deep", splits(32)),
        ("a name", named("'graph':'corona(power(2,grid:nx3),g6:Bw)'")),
    ]);
}
