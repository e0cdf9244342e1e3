//! Three ways to gather a graph, with the checks that all formats share: label by label, from
//! numbered vertices, and from vertices that are declared.

use std::collections::HashMap;

use mbd_core::MAX_SETS;

use super::coordinates::Spot;
use super::lines::number;
use super::{Fault, Result, directed, fail};
use crate::graph::check_label;
use crate::{Graph, MAX_ORDER};

pub(super) fn check_order(line: usize, order: usize) -> Result<()> {
    ensure!(order <= MAX_ORDER, line, "{order} vertices are too many: the limit is {MAX_ORDER}");
    Ok(())
}

pub(super) fn check_sets(line: usize, sets: usize) -> Result<()> {
    ensure!(sets <= MAX_SETS, line, "{sets} sets are too many: the limit is {MAX_SETS}");
    Ok(())
}

/// Adds a vertex whose label is a name in its format, whatever it looks like.
pub(super) fn add_vertex(graph: &mut Graph, line: usize, label: &str) -> Result<usize> {
    check_order(line, graph.order() + 1)?;
    check_label(label).map_err(|cause| Fault::new(line, cause))?;
    Ok(graph.add_vertex(label.to_owned()))
}

fn join(graph: &mut Graph, line: usize, a: usize, b: usize) -> Result<()> {
    graph.join(a, b).map_err(|cause| Fault::new(line, cause))
}

/// A graph whose vertices are the labels that it meets.
#[derive(Default)]
pub(super) struct Builder {
    graph: Graph,
    vertices: HashMap<String, usize>,
    /// The vertices whose labels are whole numbers, in any spelling.
    numbers: HashMap<i64, usize>,
}

impl Builder {
    pub fn order(&self) -> usize {
        self.graph.order()
    }

    /// The vertex with this label, which is added if it is new.
    pub fn vertex(&mut self, line: usize, label: &str) -> Result<usize> {
        if let Some(&vertex) = self.vertices.get(label) {
            return Ok(vertex);
        }
        ensure!(self.order() != MAX_ORDER, line, "too many vertices: the limit is {MAX_ORDER}");
        check_label(label).map_err(|cause| Fault::new(line, cause))?;
        // `1.1` and `1.10` are two squares of a grid, but `1` and `1.0` may well be one vertex.
        let whole = label.parse::<f64>().ok().filter(|x| x.fract() == 0.0 && x.abs() < 1e15);
        if let Some(known) = whole.and_then(|x| self.numbers.insert(x as i64, self.graph.order())) {
            let known = &self.graph.labels()[known];
            return fail(line, format!("`{known}` and `{label}` are one number; write it one way"));
        }
        self.vertices.insert(label.to_owned(), self.order());
        Ok(self.graph.add_vertex(label.to_owned()))
    }

    pub fn edge(&mut self, line: usize, a: &str, b: &str) -> Result<()> {
        let (a, b) = (self.vertex(line, a)?, self.vertex(line, b)?);
        self.join(line, a, b)
    }

    pub fn join(&mut self, line: usize, a: usize, b: usize) -> Result<()> {
        join(&mut self.graph, line, a, b)
    }

    pub fn hypergraph(self, sets: Vec<Vec<usize>>) -> Graph {
        Graph::hypergraph(self.graph.labels().to_vec(), sets)
    }

    /// The vertices are in rising order if all are whole numbers, and otherwise as they were met.
    pub fn finish(self) -> Graph {
        sorted(&self.graph)
    }
}

fn sorted(graph: &Graph) -> Graph {
    let labels = graph.labels();
    let mut sorted: Vec<usize> = (0..labels.len()).collect();
    let numbers: Result<Vec<i64>, _> = labels.iter().map(|label| label.parse()).collect();
    if let Ok(numbers) = numbers {
        sorted.sort_by_key(|&vertex| numbers[vertex]);
    }
    let mut place = vec![0; sorted.len()];
    sorted.iter().enumerate().for_each(|(new, &old)| place[old] = new);
    Graph::new(
        sorted.iter().map(|&vertex| labels[vertex].clone()),
        graph.edges().map(|(a, b)| (place[a], place[b])),
    )
    .with_coordinates(sorted.iter().map(|&vertex| Some(graph.coordinates()?[vertex])))
}

/// The graph under the `names` that its vertices have, if these make good labels and all differ.
pub(super) fn named(graph: Graph, names: &[Option<String>], spots: &[Spot]) -> Graph {
    let name = |vertex: usize| names[vertex].as_ref().unwrap_or(&graph.labels()[vertex]).clone();
    let renamed = Graph::from_edges((0..graph.order()).map(name), graph.edges());
    sorted(&renamed.unwrap_or(graph).with_coordinates(spots.iter().map(Spot::point)))
}

/// A graph on a stated number of vertices, which count from `first`.
pub(super) struct Numbered {
    graph: Graph,
    first: usize,
    /// The line of each arc that has no opposite yet, and `None` for those that have one.
    arcs: HashMap<(usize, usize), Option<usize>>,
}

impl Numbered {
    pub fn new(line: usize, order: usize, first: usize) -> Result<Self> {
        check_order(line, order)?;
        if first.checked_add(order).is_none() {
            return fail(line, format!("{first} is too large for a vertex's number"));
        }
        let graph = Graph::new((first..first + order).map(|vertex| vertex.to_string()), []);
        Ok(Self { graph, first, arcs: HashMap::new() })
    }

    /// The place, from 0, of the vertex with this number.
    pub fn place(&self, line: usize, vertex: usize) -> Result<usize> {
        let (first, order) = (self.first, self.graph.order());
        vertex.checked_sub(first).filter(|&place| place < order).ok_or_else(|| {
            let last = (first + order).saturating_sub(1);
            Fault::new(line, format!("vertex {vertex} is not one of {first} to {last}"))
        })
    }

    /// The places of the vertices that `words` number.
    pub fn set(&self, line: usize, words: &[&str]) -> Result<Vec<usize>> {
        words.iter().map(|word| self.place(line, number(line, word)?)).collect()
    }

    pub fn join(&mut self, line: usize, a: usize, b: usize) -> Result<()> {
        let (a, b) = (self.place(line, a)?, self.place(line, b)?);
        join(&mut self.graph, line, a, b)
    }

    pub fn join_words(&mut self, line: usize, a: &str, b: &str) -> Result<()> {
        self.join(line, number(line, a)?, number(line, b)?)
    }

    /// Adds an edge that has to be listed at its other end too.
    pub fn arc(&mut self, line: usize, a: usize, b: usize) -> Result<()> {
        self.join(line, a, b)?;
        let opposite = self.arcs.get_mut(&(b, a)).map(Option::take);
        self.arcs.insert((a, b), opposite.is_none().then_some(line));
        Ok(())
    }

    /// The graph, unless an [arc](Self::arc) lacks its opposite.
    pub fn symmetric(self) -> Result<Graph> {
        let lone = self.arcs.iter().filter_map(|(&arc, &line)| Some((line?, arc))).min();
        if let Some((line, (a, b))) = lone {
            directed(line, &format!("{a} leads to {b} but not {b} to {a}"))?;
        }
        Ok(self.graph)
    }

    pub fn finish(self) -> Graph {
        self.graph
    }

    pub fn hypergraph(self, sets: Vec<Vec<usize>>) -> Graph {
        Graph::hypergraph(self.graph.labels().to_vec(), sets)
    }
}

/// A graph whose edges refer to the identifiers of vertices that are declared, before or after them.
#[derive(Default)]
pub(super) struct Declared {
    vertices: HashMap<String, usize>,
    names: Vec<Option<String>>,
    ids: Vec<String>,
    spots: Vec<Spot>,
    edges: Vec<(usize, String, String)>,
}

impl Declared {
    pub fn vertex(&mut self, line: usize, id: String, name: Option<String>) -> Result<()> {
        if self.vertices.insert(id.clone(), self.ids.len()).is_some() {
            return fail(line, format!("vertex `{id:.40}` is declared twice"));
        }
        check_label(&id).map_err(|cause| Fault::new(line, cause))?;
        self.ids.push(id);
        self.names.push(name);
        self.spots.push(Spot::default());
        check_order(line, self.ids.len())
    }

    /// Changes the spot of the vertex that was declared last.
    pub fn place(&mut self, change: impl FnOnce(&mut Spot)) {
        self.spots.last_mut().map(change);
    }

    pub fn edge(&mut self, line: usize, a: String, b: String) {
        self.edges.push((line, a, b));
    }

    pub fn finish(self) -> Result<Graph> {
        let mut graph = Graph::new(self.ids, []);
        for (line, a, b) in &self.edges {
            let [a, b] = [a, b].map(|end| {
                let cause = || format!("an edge ends at `{end:.40}`, which is no declared vertex");
                self.vertices.get(end).copied().ok_or_else(|| Fault::new(*line, cause()))
            });
            join(&mut graph, *line, a?, b?)?;
        }
        Ok(named(graph, &self.names, &self.spots))
    }
}
