//! Strips as data: forged ones and forged names, and open cases against their longer graphs.

use std::collections::BTreeSet;

use fastrand::Rng;
use mbd_certificate::TheoremReader;
use mbd_certificate::theorem::Theorem;
use mbd_checker::check_theorems;
use mbd_checker::parts::{Family, Member, Room, check, start_of_case};

use super::examples::{ANY, PATH, list, packed, version_4, with_edit};
use crate::harness::{all_accepted, any_verdicts, rejected};

const TRIPLES: &str = "{'motif':{'count':'none','rows':1,'span':2,'sets':['000102']}}\n";

fn any(from: &str, to: &str) -> Vec<u8> {
    version_4(&format!("{TRIPLES}{}", with_edit(ANY, from, to)))
}

/// The path with these keys added, under this name.
fn named(name: &str, from: u16, keys: &str) -> Vec<u8> {
    let text = with_edit(ANY, "'graph':'g'", &format!("'graph':{name}"))
        .replace("'from':1", &format!("'from':{from}"))
        .replace("'columns':1", &format!("'columns':{from}{keys}"));
    version_4(&format!("{TRIPLES}{text}"))
}

/// A theorem that says nothing of one row of 12 columns, with an open case on some of them.
fn opened(motif: &str, game: &str, keys: &str, track: std::ops::Range<u8>) -> Vec<u8> {
    let case = format!(
        "'game':'{game}','cases':[{{'hero':'staller','n':1,'labels':{:?},'step':1,'run':{},'bound':0,'proof':[]}}]",
        Vec::from_iter((0..12).map(|v| v.to_string())),
        list(&Vec::from_iter(track)),
    );
    let text =
        with_edit(ANY, "'cases':[]", &case).replace("'columns':1", &format!("'columns':12{keys}"));
    version_4(&format!("{}{text}", TRIPLES.replace("'000102'", motif)))
}

fn path(keys: &str) -> Vec<u8> {
    opened("'000102'", "domination", keys, 4..8)
}

const CLOSED: &str = ",'edges':[[{'left':[0,0]},{'right':[0,0]}]]";
const CASE: &str = "'cases':[{'hero':'staller','n':1,'labels':['0'],'bound':0,'proof':[]}]";

rejected! {
    no_strip: any(&format!("{PATH},"), "") => "version 4 has no theorem without a `strip`";
    files: any("'first'", "'files':[{'name':'f','labels':['a'],'edges':[]}],'first'") => "version 4 has no `files`";
    strip_in_version_2: packed(&format!("{TRIPLES}{ANY}")) => "version 2 has no `strip`";
    no_row: any("[['',0,'']]", "[]") => "has no row";
    link_to_no_row: any("[[0,0,1]]", "[[0,1,1]]") => "a link has no row";
    point_in_no_row: named("'g'", 1, ",'staller':[{'left':[0,1]}]") => "a point is in no row";
    point_that_is_no_fixed_vertex: named("'g'", 1, ",'edges':[[0,{'left':[0,0]}]]") => "no fixed vertex";
    edge_to_a_whole_row: named("'g'", 1, ",'fixed':['hub'],'edges':[[0,{'row':0}]]") => "ends in a row";
    point_at_both_ends: named("'g'", 1, ",'staller':[{'left':[0,0],'right':[0,0]}]") => "malformed";
    label_twice: path(",'fixed':[['',-1,'']]") => "same label";
    vertex_of_both_players: path(",'dominator':[{'left':[0,0]}],'staller':[{'right':[11,0]}]") => "both players have claimed \"0\"";
    case_before_the_theorem: any("'cases':[]", &CASE.replace("'n':1", "'n':0")) => "it lies before the theorem";

    edge_near_the_seam: path(",'edges':[[{'left':[0,0]},{'left':[5,0]}]]") => "no clear seam";
    dominated_near_the_seam: path(",'dominated':[{'right':[5,0]}]") => "no clear seam";
    claimed_near_the_seam: path(",'staller':[{'left':[4,0]}]") => "no clear seam";
    left_point_beyond_the_track: path(",'dominated':[{'left':[11,0]}]") => "no clear seam";
    point_that_comes_later: path(",'dominator':[{'left':[200,0]}]") => "no clear seam";
    motif_with_a_smaller_set: opened("'000102','0001'", "domination", "", 4..8) => "is not generic";
    motif_of_the_other_game: opened("'000102'", "total", "", 4..8) => "is not generic";
    motif_of_a_dominated_row: path(",'dominated':[{'row':0}]") => "is not generic";
    carried_set_that_a_mark_removes: opened("'000102'", "domination", ",'dominated':[{'left':[2,0]}]", 1..8) => "the instance's set {1, 2, 3} contains none";
    set_that_contains_one_only_at_first: opened("'0002'", "total", ",'edges':[[{'left':[4,0]},{'right':[4,0]}]]", 4..8) => "contains none of the instance once the track is stretched";

    name_of_another_family: named("'cycle:n'", 3, "") => "the name at n = 3: its edges are not";
    name_with_other_labels: named("'ladder:n'", 1, "") => "its vertices are not";
    name_that_agrees_up_to_256_vertices: named("'circulant:n,255'", 256, CLOSED) => "the name at n = 257: its edges";
    name_that_begins_too_late: named("'path:n'", 257, "") => "it begins too late";
    name_of_no_family: named("'spyder:2,n'", 1, "") => "its family is unknown";
    name_without_n: named("'path:1'", 1, "") => "it has no `n`";
    mark_that_the_name_lacks: named("'path:n'", 1, ",'staller':[{'left':[9,0]}]") => "at n = 10: its marks are not";
    mark_that_the_strip_lacks: named("'path:n','dominated':['0']", 1, "") => "its marks are not";
    mark_at_the_other_end: named("'path:n','dominated':['n-1']", 1, ",'dominated':[{'left':[0,0]}]") => "at n = 2: its marks are not";
    mark_on_no_vertex: named("'path:n','dominated':['n+1']", 1, "") => "the mark \"n+1\" is no vertex";
}

#[test]
fn the_honest_forms_of_these_are_accepted() {
    all_accepted([
        ("a cycle", named("' Cycle : n'", 250, CLOSED)),
        ("a mark", named("'path:n','dominated':['n-1']", 250, ",'dominated':[{'right':[0,0]}]")),
        ("a file", named("'product(a.txt,path:n)','staller':['x']", 300, "")),
        ("an edge", path(",'edges':[[{'left':[0,0]},{'left':[4,0]}]]")),
        ("a claimed vertex", path(",'staller':[{'left':[3,0]}]")),
        ("her whole row", path(",'staller':[{'row':0}]")),
        ("the total game", opened("'0002'", "total", CLOSED, 4..8)),
    ]);
}

fn minimal(sets: impl IntoIterator<Item = Vec<usize>>) -> BTreeSet<BTreeSet<usize>> {
    let all = BTreeSet::from_iter(sets.into_iter().map(BTreeSet::from_iter));
    let is_minimal = |set: &&BTreeSet<usize>| all.iter().all(|it| it == *set || !it.is_subset(set));
    all.iter().filter(is_minimal).cloned().collect()
}

fn member(theorem: &Theorem, n: usize) -> Option<Member> {
    Member::new(&Family::new(theorem).ok()?, Room::OPEN_CASE, n).ok()
}

/// A strip of 14 columns with an open case. Its motif is mostly the sets far from both ends.
fn random_case(rng: &mut Rng) -> Option<String> {
    let (rows, reach) = (rng.usize(1..=2), rng.usize(..=2));
    let link = |_| format!("[{},{},{}]", rng.usize(..rows), rng.usize(..rows), rng.usize(..=reach));
    let links = Vec::from_iter((0..2 * rows).map(link)).join(",");
    let point = |rng: &mut Rng| match rng.u8(..7) {
        0 => "0".to_owned(),
        k => format!(
            "{{'{}':[{},{}]}}",
            ["left", "right"][usize::from(k % 2)],
            rng.u8(..7),
            rng.usize(..rows)
        ),
    };
    let edges = (0..rng.u8(..3)).map(|_| format!("[{},{}]", point(rng), point(rng)));
    let edges = Vec::from_iter(edges).join(",");
    let marks =
        String::from_iter(["dominator", "staller", "dominated"].map(|kind| match rng.u8(..16) {
            0 => format!(",'{kind}':[{{'row':0}}]"),
            1..4 => format!(",'{kind}':[{}]", point(rng)),
            _ => String::new(),
        }));
    let names = ["['a',0,'']", "['b',0,'']"][..rows].join(",");
    let game = if rng.bool() { "total" } else { "domination" };
    let text = ANY.replace(PATH, &format!(
        "'game':'{game}','strip':{{'columns':14,'rows':[{names}],'links':[{links}],'fixed':['f'],'edges':[{edges}]{marks}}}"
    ));
    let theorem = &check_theorems(&version_4(&format!("{TRIPLES}{text}"))[..]).unwrap().theorems[0];

    // Vertex 0 is the fixed one. Column 20 of 41 is far from every point.
    let swap = rng.usize(..rows);
    let cell = |v: usize| (v - 1 - 20 * rows) ^ swap;
    let starts_there = |set: &BTreeSet<usize>| set.first().is_some_and(|v| v.div_ceil(rows) == 21);
    let sets = minimal(member(theorem, 28)?.sets()).into_iter().filter(starts_there);
    let mut motif =
        Vec::from_iter(sets.map(|set| Vec::from_iter(set.iter().map(|&v| cell(v) as u8))));
    match rng.u8(..12) {
        0 => drop(motif.pop()),
        1 => drop(motif.first_mut()?.pop()),
        2 => motif.push(vec![0, rng.u8(1..4)]),
        _ => {}
    }
    let span = (usize::from(*motif.iter().flatten().max()?) / rows).max(1);
    let motif = Vec::from_iter(motif.iter().map(list)).join(",");
    let length = (2 * span.max(2 * reach) + rng.usize(..2)).min(14);
    let first = ((14 - length) / 2 + rng.usize(..2)).min(14 - length);
    let track = (first * rows..(first + length) * rows).map(|cell| 1 + (cell ^ swap) as u8);
    let labels = Vec::from_iter(member(theorem, 1)?.graph.vertices.into_iter().map(|v| v.label));
    let case = format!(
        "'cases':[{{'hero':'staller','n':1,'labels':{labels:?},'step':1,'run':{},'bound':0,'proof':[]}}]",
        list(&Vec::from_iter(track))
    );
    let text = text.replace("'cases':[]", &case);
    Some(format!(
        "{{'motif':{{'count':'none','rows':{rows},'span':{span},'sets':[{motif}]}}}}\n{text}"
    ))
}

#[test]
fn an_open_case_that_is_accepted_is_its_strip_at_every_length() {
    let mut rng = Rng::with_seed(1);
    let texts = (0..3000).filter_map(|_| random_case(&mut rng));
    let files = Vec::from_iter(texts.map(|text| (text.clone(), version_4(&text))));
    let accepted = files.iter().zip(any_verdicts(&files)).filter(|(_, verdict)| verdict.is_ok());
    let mut tried = 0;
    for ((text, bytes), _) in accepted {
        let (checked, motif, _) =
            check(TheoremReader::new(&bytes[..]).unwrap(), &mut || Ok(())).unwrap();
        let theorem = &checked.theorems[0];
        let start =
            start_of_case(&motif, &Family::new(theorem).unwrap(), &theorem.cases[0]).unwrap();
        for e in [0, 1, 2, 3, 9] {
            let longer = member(theorem, 1 + e).unwrap();
            let laid = start.laid_on(e, &longer).unwrap();
            let base = start.position.instance([e]).unwrap().base();
            let sets = base.iter().map(|set| set.iter().map(|v| laid[usize::from(v)]).collect());
            assert_eq!(minimal(sets), minimal(longer.sets()), "e = {e} in {text}");
        }
        tried += 1;
    }
    assert!((400..files.len() - 400).contains(&tried), "{tried} of {}", files.len());
}
