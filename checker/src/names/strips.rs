//! The names of version 2: which are strips, how far their edges reach, and their columns.

use std::collections::{BTreeMap, BTreeSet};

use mbd_certificate::Vertices;
use mbd_certificate::theorem::File;

use super::grammar::{Given, Layer, Reader, is_file, unspaced};
use super::graph::{Built, Graph, Room, Vertex};
use super::pattern::Pattern;
use crate::rejection::{Rejection, Result, need};

/// Which number of a label runs with n.
#[derive(Clone, Copy)]
enum Running {
    First,
    Last,
}

impl Layer {
    /// If `n` in the slot makes a strip: its running number, and its reach.
    fn strip_of_n(&self) -> Option<(Running, usize)> {
        match (self.family.name(), self.slot) {
            ("path" | "cycle" | "mobius" | "ladder" | "strip" | "ring", 0)
            | ("grid" | "torus", 1) => Some((Running::Last, 1)),
            ("prism" | "grid" | "torus", 0) => Some((Running::First, 1)),
            ("X" | "Y" | "Z" | "W" | "R", 0) => Some((Running::Last, 2)),
            ("petersen" | "circulant", 0) => Some((Running::Last, *self.numbers.iter().max()?)),
            _ => None,
        }
    }

    /// If a strip of this reach in the slot makes a strip: the new reach.
    fn strip_of_strip(&self, reach: usize) -> Option<usize> {
        match (self.family.name(), self.slot) {
            ("product" | "strong", _) | ("corona", 0) => Some(reach),
            ("power", 0) => Some(reach.saturating_mul(self.numbers[0])),
            _ => None,
        }
    }
}

/// A family of graphs, one for each n, whose vertices lie in columns and rows.
pub struct Strip {
    pub pattern: Pattern,
    /// No edge joins columns that are further apart.
    pub reach: usize,
    running: Running,
}

impl Strip {
    pub fn new(name: &str, files: &[File]) -> Result<Self> {
        let mut given = BTreeMap::new();
        for file in files {
            let (name, key) = (&*file.name, unspaced(&file.name));
            let is_one_part = !key.contains(['(', ')', ',']);
            need!(is_one_part && is_file(&key), "{name:?} is not spelt as a file's name is");
            let graph = stated(file).map_err(|r| r.within(format!("file {name:?}")))?.into();
            let earlier = given.insert(key, Given { name, graph, is_named: false });
            need!(earlier.is_none(), "the file {name:?} is stated twice");
        }
        let text = unspaced(name);
        let mut reader = Reader::new(&text, Some(given));
        let unconfirmed = |why| Rejection::new(format_args!("the name cannot be confirmed: {why}"));
        let pattern = Pattern::read(&mut reader).map_err(unconfirmed)?;
        let layers = &pattern.layers;
        for file in reader.files.iter().flat_map(BTreeMap::values) {
            need!(file.is_named, "the file {:?} is not in the name", file.name);
        }
        let strip = layers[0].strip_of_n().and_then(|(running, reach)| {
            let outwards = |reach, layer: &Layer| layer.strip_of_strip(reach);
            Some((running, layers[1..].iter().try_fold(reach, outwards)?))
        });
        let (running, reach) = strip.ok_or_else(|| unconfirmed("it is not a strip's"))?;
        Ok(Self { pattern, reach, running })
    }

    /// The graph at n, in which each vertex has a column.
    pub fn graph(&self, room: Room, n: usize) -> Built {
        self.pattern.graph(room, n, |core| {
            for Vertex { label, column, .. } in &mut core.vertices {
                let is_digit = |c: char| c.is_ascii_digit();
                *column = Some(match self.running {
                    Running::First => 0..label.len() - label.trim_start_matches(is_digit).len(),
                    Running::Last => label.trim_end_matches(is_digit).len()..label.len(),
                });
            }
        })
    }
}

/// The graph or column that a theorem states for a file.
fn stated(file: &File) -> Result<Graph> {
    let order = file.labels.len();
    need!(order > 0, "it has no vertex");
    need!(BTreeSet::from_iter(&file.labels).len() == order, "a label is repeated");
    let pairs = |lists: &[Vertices]| {
        let pair = |list: &Vertices| match list.0[..] {
            [a, b] if usize::from(a.max(b)) < order => Ok((a.into(), b.into())),
            _ => Err(Rejection::new("an edge or a link is not two of its vertices")),
        };
        lists.iter().map(pair).collect::<Result<BTreeSet<(usize, usize)>, _>>()
    };
    let edges = pairs(&file.edges)?;
    need!(edges.iter().all(|(a, b)| a != b), "an edge is a loop");
    let vertex = |v: usize| Vertex::free(&file.labels[v]);
    let built = Room::CLAIM.graph(0..order, vertex, |a, b| edges.contains(&(a, b)));
    let mut graph = built.map_err(Rejection::new)?;
    graph.links = pairs(&file.links)?;
    Ok(graph)
}
