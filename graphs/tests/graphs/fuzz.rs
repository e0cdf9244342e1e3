//! Seeded damage to good input: the result is a sound graph or an error, and never a panic.

use std::collections::HashSet;
use std::panic::catch_unwind;

use fastrand::Rng;
use mbd_graphs::graph6::{Decoder, Parsed};
use mbd_graphs::{Files, Format, Graph, Graphs, MAX_ORDER, Mark, Pattern, Spec, Strip};

use crate::formats;
use crate::readers::PATHS;

fn damaged(rng: &mut Rng, text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.usize(1..4) {
        let start = rng.usize(..=bytes.len());
        let end = rng.usize(start..=bytes.len().min(start + 6));
        let new = match rng.u8(..8) {
            0 => vec![rng.u8(..)],
            1 => bytes[start..].to_vec(),
            2 => {
                [&b"99999999999999999999"[..], "é".as_bytes(), b"()", b"[]"][rng.usize(..4)].into()
            }
            3 | 4 => Vec::new(),
            _ => vec![*rng.choice(b"0129 \t\n\r,;:.#'\"()[]{}~?-pce<>*=\\%$").unwrap()],
        };
        bytes.splice(start..end, new);
    }
    bytes
}

fn assert_sound(graph: &Graph) {
    assert!(graph.order() <= MAX_ORDER);
    assert_eq!(graph.labels().iter().collect::<HashSet<_>>().len(), graph.order());
    assert!(graph.labels().iter().all(|label| !label.contains(char::is_control)));
    for a in 0..graph.order() {
        assert!(graph.neighbours(a).iter().all(|&b| a != b && graph.neighbours(b).contains(&a)));
    }
    assert!(graph.hyperedges().unwrap_or_default().iter().flatten().all(|&v| v < graph.order()));
}

#[test]
fn every_reader_survives_damaged_files() {
    let (mut rng, mut graphs) = (Rng::with_seed(1), 0);
    let seeds = PATHS.iter().map(|path| path.1).chain(formats::PATHS.iter().map(|path| path.0));
    let seeds = seeds.chain(["p hs 3 2\n1 2\n3\n", "2 3 11\n1 1 2\n1 3\n1\n1\n1\n", "[]", "0"]);
    for seed in seeds.cycle().take(12_000) {
        let bytes = damaged(&mut rng, seed);
        let other = Format::all().nth(rng.usize(..Format::all().count()));
        let name = other.map(|format| format!("a.{format}"));
        for (name, format) in [(None, None), (name.as_deref(), None), (None, other)] {
            let read =
                || Graphs::from_bytes(&bytes, name, format).flatten().inspect(assert_sound).count();
            let text = String::from_utf8_lossy(&bytes);
            graphs += catch_unwind(read).unwrap_or_else(|_| panic!("{name:?} {format:?} {text:?}"));
        }
    }
    assert!(graphs > 1000);
}

#[test]
fn whatever_the_decoder_accepts_it_encodes() {
    let (mut rng, mut decoder, mut graphs) = (Rng::with_seed(2), Decoder::default(), 0);
    let seeds = ["IrGWOKA?W", ":I`AGhRHQhjVP", ";oN", ":~?@?_O", ">>graph6<<@", ":?", ":@"];
    for seed in seeds.iter().cycle().take(50_000) {
        if decoder.decode(&damaged(&mut rng, seed)) == Ok(Parsed::Graph) {
            let (graph, mut line) = (decoder.graph(), Vec::new());
            let rows = decoder.rows().to_vec();
            assert_sound(&graph);
            decoder.encode(&mut line);
            assert_eq!((decoder.decode(&line), decoder.rows()), (Ok(Parsed::Graph), &rows[..]));
            graphs += 1;
        }
    }
    assert!(graphs > 1000);
}

#[test]
fn names_and_frozen_patterns_survive_damage() {
    let (mut rng, mut parsed) = (Rng::with_seed(3), 0);
    let frozen = "copies(2,tests/inputs/pace.gr)".parse::<Pattern>().unwrap().frozen();
    let seeds = [
        "corona(g6:Bg,spider:1,2..3)",
        "product(petersen:5,2,hypercube:1)",
        "union(torus:3x4,copies(1..2,W:2),g6::Bd)",
        "strong(circulant:5,1,2,power(2,mobius:2..3))",
        &frozen,
    ];
    for seed in seeds.iter().cycle().take(20_000) {
        // Thawing shares the grammar, and opens no file that the damage may happen to name.
        if let Ok(pattern) = Pattern::thaw(&String::from_utf8_lossy(&damaged(&mut rng, seed))) {
            assert_eq!(Pattern::thaw(&pattern.frozen()).as_ref(), Ok(&pattern));
            pattern.specs().last().unwrap().build().iter().for_each(assert_sound);
            parsed += 1;
        }
    }
    assert!(parsed > 100);
}

#[test]
fn strips_and_their_marks_survive_damage() {
    let (mut rng, mut marked) = (Rng::with_seed(4), 0);
    let seeds =
        [("corona(grid:2xn,R:2)", "1.2.n-1,2.1.2.v1"), ("power(2,circulant:n,1,3)", "2,n-2")];
    for (name, list) in seeds.iter().cycle().take(300) {
        let mut texts = [name, list].map(|text| text.to_string());
        let victim = &mut texts[rng.usize(..2)];
        *victim = String::from_utf8_lossy(&damaged(&mut rng, victim)).into_owned();
        if let Ok(mut strip) = Strip::parse_in(&texts[0], &mut Files::none())
            && strip.mark(Mark::Dominator, &texts[1]).is_ok()
        {
            let graph = strip.build(strip.least()).unwrap();
            assert_sound(&graph);
            assert_eq!(strip.places(strip.least()).unwrap().len(), graph.order());
            marked += 1;
        }
    }
    assert!(marked > 10);
}

#[test]
fn the_reader_of_columns_survives_damage() {
    let (mut rng, mut read, folder) = (Rng::with_seed(5), 0, tempfile::tempdir().unwrap());
    let path = folder.path().join("column");
    let seeds = [
        "# rung\na b\na a+\nb+ a\nc\n",
        "id,source,target\n1,0,1+\n2,1,2\n",
        "(0, 1+)\n",
        "a a+\n---\nx a.1\nx a.n-1\n",
    ];
    for seed in seeds.iter().cycle().take(3_000) {
        std::fs::write(&path, damaged(&mut rng, seed)).unwrap();
        if let Ok(spec) = format!("ring({},3)", path.display()).parse::<Spec>() {
            assert_sound(&spec.build().unwrap());
            read += 1;
        }
    }
    assert!(read > 100);
}
