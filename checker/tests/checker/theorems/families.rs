//! Both checkers' strips against the solver's: an open case that is made from the solver's graph,
//! columns and rows is accepted only if theirs are the same at every n that they try.

use std::collections::BTreeSet;

use mbd_graphs::{FileContent, Files, Mark, Strip};

use super::examples::{list, packed};
use crate::harness::any_verdicts;

/// Labels with braces, digits and dots, which must not be taken for anything else.
const LABELS: [&str; 3] = ["{}", "7", "n.x"];
const FILES: [(&str, &str); 2] = [
    ("my column.txt", "'edges':['0001'],'links':['0102','0202','0200']"),
    ("tree", "'edges':['0001','0102']"),
];

fn strip(name: &str) -> Strip {
    let file = |name: &str, edges: &[(usize, usize)], links: &[(usize, usize)]| FileContent {
        name: name.to_owned(),
        labels: LABELS.map(str::to_owned).into(),
        edges: edges.into(),
        links: links.into(),
    };
    let column = file(FILES[0].0, &[(0, 1)], &[(1, 2), (2, 2), (2, 0)]);
    let mut files = Files::holding([column, file(FILES[1].0, &[(0, 1), (1, 2)], &[])]).unwrap();
    Strip::parse_in(name, &mut files).unwrap()
}

/// A theorem that says nothing, with an open case whose track is in the middle of the strip.
fn opened(strip: &Strip, name: &str, game: &str) -> String {
    let (d, w) = (strip.reach(), strip.rows());
    let n = 10 * d as u64 + 2;
    let (graph, places) = (strip.build(n).unwrap(), strip.places(n).unwrap());
    let mut track =
        Vec::from_iter((0..graph.order()).filter(|&v| (3 * d..7 * d).contains(&places[v].column)));
    track.retain(|v| !graph.staller().contains(v));
    track.sort_by_key(|&v| places[v]);
    let w = w.min(track.len() / (4 * d));
    let mut motif = BTreeSet::new();
    for &v in track[2 * d * w..][..w].iter().filter(|v| !graph.dominated().contains(v)) {
        let around = graph.neighbours(v).iter().chain((game != "total").then_some(&v));
        let cells = Vec::from_iter(around.filter_map(|u| track.iter().position(|t| t == u)));
        let shift = cells.iter().min().unwrap() / w * w;
        motif.insert(list(&Vec::from_iter(cells.iter().map(|cell| (cell - shift) as u8))));
    }
    let files = FILES.iter().filter(|(file, _)| name.contains(file));
    let files =
        files.map(|(file, pairs)| format!("{{'name':'{file}','labels':{LABELS:?},{pairs}}}"));
    format!(
        "{{'motif':{{'count':'none','rows':{w},'span':{},'sets':[{}]}}}}\n\
         {{'theorem':{{'graph':'{name}','files':[{}],'game':'{game}','dominator':{:?},'first':'staller',\
         'from':{n},'pieces':[{{'from':{n},'step':1,'lower':0,'upper':'inf'}}],'cases':[{{'hero':'staller',\
         'n':{n},'labels':{:?},'step':3,'run':{},'bound':0,'proof':[]}}]}}}}\n",
        2 * d,
        Vec::from_iter(motif).join(","),
        Vec::from_iter(files).join(","),
        strip.marked(Mark::Dominator),
        graph.labels(),
        list(&Vec::from_iter(track.iter().map(|&v| v as u8))),
    )
}

#[test]
fn both_checkers_build_the_solvers_strips() {
    let names = "path:n 0,n-1|cycle:n|ladder:n u1,vn|prism:n n-2.1|mobius:n|grid:3xn 2.n|grid:nx3 n.2|\
        torus:3xn|torus:nx3|X:n|Y:n|Z:n|W:n v0|R:n|petersen:n,2|circulant:n,3,1|\
        product(star:2,cycle:n)|product(path:n,X:2)|product(tree,path:n) n.x.n-1|strong(path:n,tree)|\
        strong(path:2,W:n)|corona(cycle:n,path:2) 2.n-1.0|power(2,ladder:n)|\
        power(2,corona(path:n,path:1))|strip(my column.txt,n) 7.n,{}.1|ring(my column.txt,n)|\
        power(2,ring(my column.txt,n))";
    let mut files = Vec::new();
    for text in names.split('|') {
        let (name, marks) =
            text.rsplit_once(' ').filter(|(_, marks)| !marks.ends_with(')')).unwrap_or((text, ""));
        let mut strip = strip(name);
        strip.mark(Mark::Dominator, marks).unwrap();
        for game in ["domination", "total"] {
            files.push((format!("{text}, {game}"), packed(&opened(&strip, name, game))));
        }
    }
    for ((name, _), verdict) in files.iter().zip(any_verdicts(&files)) {
        assert!(verdict.is_ok(), "{name}: {verdict:?}");
    }
}
