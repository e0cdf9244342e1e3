//! Names with `n`, and the graph at each n.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::grammar::{Layer, Reader, Term, depends_on_file, unspaced};
use super::graph::{Built, Graph, Room};

/// A name with `n` in place of one number.
pub struct Pattern {
    /// Its normal spelling.
    pub name: String,
    place_of_n: usize,
    /// From the family that has `n` outwards.
    pub(super) layers: Vec<Layer>,
}

impl Layer {
    fn parts(&self) -> Vec<&Graph> {
        self.parts.iter().map(Rc::as_ref).collect()
    }
}

impl Pattern {
    /// What a name means, or `None` if that depends on a file. An error says why it means nothing.
    pub fn new(name: &str) -> Result<Option<Self>, &'static str> {
        let text = unspaced(name);
        let is_n = |piece: &str| piece.trim_end_matches([')', ',']) == "n";
        match Self::read(&mut Reader::new(&text, Some(BTreeMap::new()))) {
            Err(_) if depends_on_file(&text, is_n) => Ok(None),
            read => read.map(Some),
        }
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Self, &'static str> {
        match (reader.whole()?, reader.place_of_n) {
            (Term::Strip(layers), Some(place_of_n)) => {
                Ok(Self { name: reader.name.clone(), place_of_n, layers })
            }
            _ => Err("it has no `n`"),
        }
    }

    /// The name of the graph at n.
    pub fn name_at(&self, n: usize) -> String {
        let mut name = self.name.clone();
        name.replace_range(self.place_of_n..=self.place_of_n, &n.to_string());
        name
    }

    /// The graph at n. `note` is shown that of the family in which `n` stands.
    pub fn graph(&self, room: Room, n: usize, note: impl FnOnce(&mut Graph)) -> Built {
        let core = &self.layers[0];
        if n < core.family.least {
            return Err("n is too small for its family");
        }
        let mut numbers = core.numbers.clone();
        numbers.insert(core.slot, n);
        let mut graph = (core.family.build)(room, &numbers, &core.parts())?;
        note(&mut graph);
        self.layers[1..].iter().try_fold(graph, |inner, layer| {
            let mut parts = layer.parts();
            parts.insert(layer.slot, &inner);
            (layer.family.build)(room, &layer.numbers, &parts)
        })
    }
}
