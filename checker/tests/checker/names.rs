//! Both checkers' graphs against the solver's, and names that must not pass.

use mbd_certificate::{Claim, Line, Reader};
use mbd_checker::{Subject, subject};
use mbd_graphs::graph6::Decoder;
use mbd_graphs::{Graph, Pattern, Spec};

use crate::harness::{EDGE, file, python, verdicts};

/// A claim that holds, about a graph with its marks. Staller has every vertex, so it needs no proof.
fn claim(name: &str, graph: &Graph) -> String {
    let list = |vertices: &[usize]| String::from_iter(vertices.iter().map(|v| format!("{v:02x}")));
    let all = Vec::from_iter(0..graph.order());
    let edges = all.iter().flat_map(|&a| graph.neighbours(a).iter().map(move |&b| [a, b]));
    let edges = Vec::from_iter(edges.filter(|[a, b]| a < b).map(|edge| list(&edge)));
    let (key, edges) = match graph.hyperedges() {
        Some(sets) => ("sets", sets.iter().map(|set| list(set)).collect()),
        None => ("edges", edges),
    };
    let is_won = graph.dominated().len() == graph.order() || key == "sets" && edges.is_empty();
    let value = if is_won { "0" } else { "'inf'" };
    format!(
        "{{'claim':{{'graph':{name:?},'labels':{:?},'{key}':{edges:?},'dominator':'','staller':'{}',\
         'dominated':'{}','skip':'none','first':'staller','value':{value},'upper':[],'lower':[]}}}}\n",
        graph.labels(),
        list(&all),
        list(graph.dominated()),
    )
}

fn parsed(line: &str) -> Claim {
    let bytes = file(line);
    let Some(Ok(Line::Claim(claim))) = Reader::new(&bytes[..]).unwrap().next() else { panic!() };
    *claim
}

fn build(name: &str) -> Graph {
    name.parse::<Spec>().unwrap().build().unwrap()
}

fn specs() -> Vec<Spec> {
    let patterns = "ladder:1..5 ladder:128 X:1..4 Y:3..6 Z:1..4 W:1..4 W:127 R:0..4 path:1..4 \
        cycle:3..6 cycle:256 complete:1..5 star:1..4 star:255 grid:1..4x1..4 grid:16x16 \
        torus:3..5x3..5 prism:3..6 petersen:3..9,1 petersen:7..9,2..3 spider:1..3 \
        spider:1..2,1..3,1..2 hypercube:0..8 g6:? g6:@ g6:C\\ g6:>>graph6<<Bw g6::Fa@x^ g6::An \
        g6::@ g6::CcJ product(Y:3,R:2) corona(W:2,R:0..2) corona(R:0,path:2) copies(1..11,X:2) \
        union(spider:1,2,g6:Bw,petersen:5,2) union(path:1) product(hypercube:0,hypercube:0) \
        mobius:2..5 circulant:2..5,1 circulant:5..8,1..2,2..4 power(1..3,cycle:7) power(2,Y:5) \
        power(256,union(path:3,path:2)) strong(W:2,cycle:4) strong(path:1..3,R:0..2) \
        direct(W:2,cycle:3..4) direct(path:1..3,R:0..2) lexicographic(Y:3,path:1..3) \
        lexicographic(path:1..3,R:0..2) \
        wheel:3..6 wheel:255 fan:1..5 bipartite:1..3,1..3 multipartite:1..3 multipartite:1..2,2,1..3 \
        caterpillar:0..2 caterpillar:0..2,0..1,11 kneser:6..8,1..3 kneser:10,5 kneser:23,2 \
        tadpole:3..5,0..2 tadpole:3,253 theta:1..3 theta:1..3,2..4 theta:2..3,1..3,2..4 theta:255 \
        join(Y:3,R:0..2) complement(Y:3..5) complement(R:0) line(path:1..4) line(cycle:12) line(Y:4) \
        line(complete:23) line(line(kneser:5,2)) line(grid:3x11) subdivision(Y:3..4) \
        subdivision(complement(subdivision(path:1..4))) \
        kinarow:1..4x1..4,1..4 kinarow:2x60,2 hex:1..6 progressions:1..9,1..4 progressions:70,3 \
        cliques:2..6,2..5 cliques:23,3 copies(2,hex:2) union(cliques:4,3,hex:3,progressions:5,3)";
    let patterns = patterns.split_whitespace().map(|text| text.parse::<Pattern>().unwrap());
    let mut specs = Vec::from_iter(patterns.flat_map(|pattern| Vec::from_iter(pattern.specs())));
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..150 {
        let [a, b] = [(); 2].map(|()| specs[random.usize(..specs.len())].to_string());
        let family = ["product", "corona", "union", "strong", "join"][random.usize(..5)];
        specs.extend(format!("{family}({a},{b})").parse::<Spec>());
    }
    specs
}

#[test]
fn every_family_of_the_solver_is_tried() {
    let listing = "nosuch:1".parse::<Spec>().unwrap_err().to_string();
    let usages = listing[listing.find("ladder:N").unwrap()..].split(", ");
    let families = usages.filter_map(|usage| Some(usage.split_once([':', '('])?.0));
    let (families, specs) = (Vec::from_iter(families), specs());
    assert!(families.len() > 20, "{listing}");
    // These two need a file, so `theorems::families` tries them.
    for family in families.into_iter().filter(|family| !["strip", "ring"].contains(family)) {
        assert!(specs.iter().any(|spec| spec.family() == family), "{family}");
    }
}

#[test]
fn both_checkers_build_the_solvers_graphs() {
    const SHOW: &str = "import sys\nfrom mbdcheck.names import build_named\n\
        for n in map(build_named, sys.argv[1:]):\n    print(n.name, n.family, list(n.params), \
        *sorted(' '.join(mark) for mark in n.graph.marks))";
    let (specs, mut claims, mut shown) = (specs(), String::new(), String::new());
    for spec in &specs {
        let (name, graph) = (spec.to_string(), spec.build().unwrap());
        let line = claim(&name, &graph);
        let Ok(Subject::Named(named)) = subject(&parsed(&line)) else { panic!("{name}") };
        let labels =
            |list: &[usize]| Vec::from_iter(list.iter().map(|&v| graph.labels()[v].clone()));
        let marks = [labels(graph.dominated()), labels(graph.staller())];
        assert_eq!([named.dominated, named.staller], marks, "{name}");
        assert_eq!((&named.name, &*named.family), (&name, spec.family()));
        assert_eq!(named.params, spec.params());
        let kinds = ["dominated", "staller"].iter().zip(&marks);
        let mut marks =
            Vec::from_iter(kinds.flat_map(|(k, all)| all.iter().map(move |v| format!(" {k} {v}"))));
        marks.sort();
        shown += &format!("{name} {} {:?}{}\n", spec.family(), spec.params(), marks.concat());
        claims += &line;
    }
    assert!(verdicts(&[("all".into(), file(&claims))])[0].is_ok());
    let names = specs.iter().map(Spec::to_string);
    let Some(output) = python(["-c".to_owned(), SHOW.to_owned()].into_iter().chain(names)) else {
        return;
    };
    assert_eq!(String::from_utf8(output.stdout).unwrap(), shown);
}

#[test]
fn a_graph_with_one_difference_is_rejected() {
    let mut files = Vec::new();
    for spec in specs().iter().step_by(3) {
        let (name, graph) = (spec.to_string(), spec.build().unwrap());
        let line = claim(&name, &graph);
        if graph.order() >= 2 && graph.hyperedges().is_none() {
            let edited = match graph.neighbours(0).contains(&1) {
                true => line.replacen("[\"0001\", ", "[", 1).replacen("[\"0001\"]", "[]", 1),
                false => line.replace("'edges':[\"", "'edges':['0001',\""),
            };
            files.extend((edited != line).then(|| (name.clone(), file(&edited))));
            files.push((name, file(&line.replace("'labels':[\"", "'labels':[\"x"))));
        }
    }
    assert!(files.len() > 100 && verdicts(&files).iter().all(Result::is_err));
}

#[test]
fn a_graph_with_the_same_labels_is_rejected_under_another_name() {
    let files = [
        ("wheel:5", "fan:5"),
        ("fan:5", "star:5"),
        ("bipartite:2,3", "complement(bipartite:2,3)"),
        ("multipartite:2,2,2", "complement(multipartite:2,2,2)"),
        ("caterpillar:1,0,2", "power(2,caterpillar:1,0,2)"),
        ("tadpole:3,2", "tadpole:4,1"),
        ("theta:2,3,4", "theta:4,3,2"),
        ("kneser:5,2", "complement(kneser:5,2)"),
        ("join(path:2,path:3)", "union(path:2,path:3)"),
        ("complement(cycle:5)", "cycle:5"),
        ("line(cycle:5)", "complement(line(cycle:5))"),
        ("subdivision(path:3)", "power(2,subdivision(path:3))"),
    ]
    .map(|(name, other)| (name.to_owned(), file(&claim(name, &build(other)))));
    for ((name, _), verdict) in files.iter().zip(verdicts(&files)) {
        assert!(format!("{verdict:?}").contains("edges are not those"), "{name}: {verdict:?}");
    }
}

#[test]
fn a_hypergraph_with_one_difference_is_rejected() {
    let mut files = Vec::new();
    for name in ["hex:3", "kinarow:3x4,3", "progressions:7,3", "cliques:5,3", "copies(2,hex:2)"] {
        let line = claim(name, &build(name));
        let first = line.split_once("'sets':[").unwrap().1.split_once(' ').unwrap().0;
        let edits = [(first, ""), ("'sets':[", "'sets':['00',"), ("'labels':[\"", "'labels':[\"x")];
        files.extend(edits.map(|(from, to)| (name.to_owned(), file(&line.replacen(from, to, 1)))));
    }
    // These have the same labels and pairs as the graph or hypergraph that they are not.
    let pairs = claim("progressions:3,2", &build("progressions:3,2"));
    let others = [
        pairs.replace("'sets'", "'edges'"),
        pairs.replace("progressions:3,2", "power(1,progressions:3,2)"),
        claim("path:2", &build("path:2")).replace("'edges'", "'sets'"),
        claim("union(hex:1,R:0)", &build("union(hex:1)")),
    ];
    files.extend(others.map(|line| (line.clone(), file(&line))));
    for ((name, _), verdict) in files.iter().zip(verdicts(&files)) {
        assert!(verdict.is_err(), "{name}");
    }
}

fn edge_named(name: &str) -> String {
    EDGE.replace("'g'", &format!("{name:?}"))
}

#[test]
fn a_name_that_cannot_be_confirmed_is_rejected() {
    let deep = format!("{}path:2{}", "union(".repeat(17), ")".repeat(17));
    let names = "torus:5x5|Torus:5x5 | torus : 5 X 5|torus:5x5x|torus:5x5.|torus:2x2|torus:5|moebius:5|\
        t\u{43e}rus:5x5|path:1..2|path:2,3|path:257|path:|hypercube:200|petersen:4,2|g6:A|g6:C\\\\|\
        meet(path:1,path:1)|union(path:2|copies(2,R:0)|product(complete:256,complete:256)|\
        path:99999999999999999999999|g6:~~~~~~~~|g6::A?|mobius:1|circulant:2|circulant:2,2|\
        circulant:2,0|power(0,path:2)|strip(path:2,1)|path:n|hex:7|hex:16|cliques:23,11|\
        tadpole:2,1|tadpole:0,0|tadpole:3,254|theta:1,1|theta:0,2|theta:256|\
        wheel:2|kneser:3,2|kneser:256,128|line(complete:256)|line(hex:2)|join(path:1)|\
        cliques:256,128|kinarow:256x256,1|kinarow:3x3";
    let files = names.split('|').chain([&*deep]).map(|n| (n.to_owned(), file(&edge_named(n))));
    let files = Vec::from_iter(files);
    for ((name, _), verdict) in files.iter().zip(verdicts(&files)) {
        assert!(verdict.is_err(), "{name}");
    }
}

#[test]
fn another_spelling_is_the_same_name() {
    let line = claim(" Torus : 03 X 4 ", &build("torus:3x4"));
    let Ok(Subject::Named(named)) = subject(&parsed(&line)) else { panic!() };
    assert_eq!(named.name, "torus:3x4");
    assert!(verdicts(&[(named.name, file(&line))])[0].is_ok());
}

#[test]
fn a_files_graph_is_shown_as_it_is_stated() {
    let names = "g|-|torus:5x5.txt|grid(2).csv|C:\\g|./run:3|product(tree.edges,path:3)|\
        union(path:2,tree)|strip(a.txt,3)|power(2,ring(a,3))|product(path:2,strip(a,1))|torus\u{ff1a}5x5";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("c").display().to_string();
    for (name, graph) in names.split('|').zip(["petersen:5,2", "grid:9x7"].iter().cycle()) {
        let (graph, mut graph6) = (build(graph), Vec::new());
        Decoder::holding(&graph).unwrap().encode(&mut graph6);
        let (line, graph6) = (claim(name, &graph), String::from_utf8(graph6).unwrap());
        let Ok(Subject::Stated(stated)) = subject(&parsed(&line)) else { panic!("{name}") };
        assert_eq!(stated.graph6.as_ref(), Some(&graph6));
        std::fs::write(&path, file(&line)).unwrap();
        let Some(output) = python(["check.py".to_owned(), path.clone()]) else { continue };
        let shown = String::from_utf8(output.stdout).unwrap();
        let (order, size) = (graph.order(), stated.edges.len());
        assert!(shown.lines().nth(1).unwrap().starts_with("stated graph 1 "), "{shown}");
        assert!(shown.contains(&format!("order {order}, size {size}, graph6 {graph6} ")));
    }
}

#[test]
fn the_checkers_agree_on_garbled_names() {
    let names = ["path:2", "union(R:0,R:0)", "g6:A_", "g6::An", "spider:1", "product(a.b,path:1)"];
    let signs = Vec::from_iter("():,.x/\\ 012aGN*~?\u{17f}\u{663}\u{feff}".chars());
    let mut random = fastrand::Rng::with_seed(2);
    let garbled = |_| {
        let mut name = Vec::from_iter(names[random.usize(..names.len())].chars());
        for _ in 0..random.usize(1..3) {
            let place = random.usize(..=name.len());
            let end = name.len().min(place + random.usize(..2));
            name.splice(place..end, random.bool().then(|| signs[random.usize(..signs.len())]));
        }
        let name = String::from_iter(name);
        let line = EDGE.replace("'a','b'", "'0','1'");
        (name.clone(), file(&line.replace("'g'", &format!("'{}'", name.replace('\\', "\\\\")))))
    };
    let files = Vec::from_iter((0..2000).map(garbled));
    let accepted = verdicts(&files).iter().filter(|verdict| verdict.is_ok()).count();
    assert!((200..1800).contains(&accepted), "{accepted}");
}
