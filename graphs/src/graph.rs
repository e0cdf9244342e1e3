//! A labelled graph, with the vertices that are claimed or dominated before play.

use mbd_core::{Game, Player, Position};
use unicode_normalization::UnicodeNormalization;

use crate::{Error, MAX_ORDER};

/// The most characters in a label.
const MAX_LABEL: usize = 100;

/// What has happened to a vertex before play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Dominator has claimed it.
    Dominator,
    /// Staller has claimed it.
    Staller,
    /// It needs no dominating. Unless it is also claimed, it can still be played.
    Dominated,
}

impl Mark {
    pub(crate) const ALL: [Self; 3] = [Self::Dominator, Self::Staller, Self::Dominated];
}

/// A simple graph or a hypergraph on `0..order`. Every list of vertices is in rising order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Graph {
    labels: Vec<String>,
    /// A second name for each vertex, or for none. No id is the label of another vertex.
    ids: Vec<String>,
    neighbours: Vec<Vec<usize>>,
    marks: [Vec<usize>; 3],
    hyperedges: Option<Vec<Vec<usize>>>,
    /// If it is a column: its vertices that are joined to the next column's, with those.
    links: Vec<(usize, usize)>,
    /// And the edges and vertices that its strip has once, by their labels.
    fixed: Vec<Vec<String>>,
    coordinates: Coordinates,
}

/// Where the vertices are drawn. A graph is the same however it is drawn, so all are equal.
#[derive(Clone, Debug, Default)]
struct Coordinates(Vec<(f64, f64)>);

impl PartialEq for Coordinates {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Coordinates {}

impl Graph {
    /// The graph on these labels, whose edges are pairs of places among them. A repeated edge
    /// counts once.
    ///
    /// # Errors
    /// If there are more than [`MAX_ORDER`] labels, a label is repeated, empty, longer than 100
    /// characters or holds a control character, or an edge is a loop or has no such end.
    pub fn from_edges(
        labels: impl IntoIterator<Item = impl Into<String>>,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        let mut graph = Self::default();
        for label in labels.into_iter().map(Into::into) {
            check_label(&label)?;
            if graph.order() == MAX_ORDER {
                return Err(Error::Invalid(format!("too many vertices: the limit is {MAX_ORDER}")));
            } else if graph.vertex(&label).is_some() {
                return Err(Error::Invalid(format!("two vertices have the label `{label}`")));
            }
            graph.add_vertex(label);
        }
        edges.into_iter().try_for_each(|(a, b)| graph.join(a, b))?;
        Ok(graph)
    }

    /// The hypergraph on these labels, whose sets hold places among them.
    ///
    /// # Errors
    /// If the labels are refused as in [`Graph::from_edges`], or a set has no such vertex.
    pub fn from_sets(
        labels: impl IntoIterator<Item = impl Into<String>>,
        sets: Vec<Vec<usize>>,
    ) -> Result<Self, Error> {
        let Self { labels, .. } = Self::from_edges(labels, [])?;
        match sets.iter().flatten().find(|&&vertex| vertex >= labels.len()) {
            Some(vertex) => {
                Err(Error::Invalid(format!("a set holds {vertex}, which is no vertex")))
            }
            None => Ok(Self::hypergraph(labels, sets)),
        }
    }

    /// This graph with an x and a y for each vertex, in any unit and with y upwards. They serve only
    /// for pictures, and are dropped unless every vertex has two finite ones.
    #[must_use]
    pub fn with_coordinates(self, all: impl IntoIterator<Item = Option<(f64, f64)>>) -> Self {
        let finite =
            |point: Option<(f64, f64)>| point.filter(|p| p.0.is_finite() && p.1.is_finite());
        let all: Option<_> = all.into_iter().map(finite).collect();
        Self { coordinates: Coordinates(all.unwrap_or_default()), ..self }
    }

    /// The x and y of each vertex, with y upwards, if its file or its maker gave them.
    pub fn coordinates(&self) -> Option<&[(f64, f64)]> {
        Some(&self.coordinates.0[..]).filter(|all| !all.is_empty() && all.len() == self.order())
    }

    /// The number of edges. A hypergraph has none.
    pub fn size(&self) -> usize {
        self.neighbours.iter().map(Vec::len).sum::<usize>() / 2
    }

    /// Its order and size in words, such as `10 vertices, 13 edges`.
    pub fn counts(&self) -> String {
        let (order, vertices) =
            (self.order(), if self.order() == 1 { "vertex" } else { "vertices" });
        let (size, part) =
            self.hyperedges().map_or((self.size(), "edge"), |sets| (sets.len(), "set"));
        let counted =
            |count, thing| format!(", {count} {thing}{}", if count == 1 { "" } else { "s" });
        let mut text = format!("{order} {vertices}{}", counted(size, part));
        text.extend((!self.links.is_empty()).then(|| counted(self.links.len(), "link")));
        if !self.fixed.is_empty() {
            let order = self.fixed_vertices().count();
            text += &format!("; {order} fixed {}", if order == 1 { "vertex" } else { "vertices" });
            text +=
                &counted(self.fixed.iter().filter(|entry| entry.len() == 2).count(), "fixed edge");
        }
        text
    }

    /// Each edge once, with its smaller end first, in rising order.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        let arcs = (0..self.order()).flat_map(|a| self.neighbours[a].iter().map(move |&b| (a, b)));
        arcs.filter(|(a, b)| a < b)
    }

    /// The number of vertices.
    pub fn order(&self) -> usize {
        self.labels.len()
    }

    /// The name of each vertex.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// The open neighbourhood of `vertex`.
    ///
    /// # Panics
    /// If `vertex` is not below the order.
    pub fn neighbours(&self, vertex: usize) -> &[usize] {
        &self.neighbours[vertex]
    }

    /// For a hypergraph, the sets that Dominator must hit. It has no edges and nothing dominated.
    pub fn hyperedges(&self) -> Option<&[Vec<usize>]> {
        self.hyperedges.as_deref()
    }

    /// The vertex with this label, in either of Unicode's ways to write an accent, or with this
    /// id in its GraphML file.
    pub fn vertex(&self, label: &str) -> Option<usize> {
        let exact = self.labels.iter().position(|known| known == label);
        let is_same = |known: &String| !known.is_ascii() && known.nfc().eq(label.nfc());
        let by_id = || self.ids.iter().position(|id| id == label);
        exact.or_else(|| self.labels.iter().position(is_same)).or_else(by_id)
    }

    /// The vertices that Dominator has claimed.
    pub fn dominator(&self) -> &[usize] {
        &self.marks[Mark::Dominator as usize]
    }

    /// The vertices that Staller has claimed.
    pub fn staller(&self) -> &[usize] {
        &self.marks[Mark::Staller as usize]
    }

    /// The vertices marked as dominated. Dominator's claims add nothing to this list.
    pub fn dominated(&self) -> &[usize] {
        &self.marks[Mark::Dominated as usize]
    }

    /// A hypergraph's sets, the neighbourhoods of the undominated vertices, or the sets of
    /// [`Graph::resolvers`], after the claims.
    ///
    /// # Errors
    /// If a hypergraph has more sets than a position may, or the resolving game is asked of a
    /// hypergraph or with dominated vertices.
    pub fn position(&self, game: Game) -> Result<Position, mbd_core::Error> {
        let neighbourhood = |vertex| {
            let itself = game.is_closed().then_some(vertex);
            self.neighbours(vertex).iter().copied().chain(itself)
        };
        let open = (0..self.order()).filter(|vertex| !self.dominated().contains(vertex));
        let start = match self.hyperedges() {
            _ if game == Game::Resolving => self.resolving_position(),
            Some(sets) => Position::new(self.order(), sets.iter().cloned()),
            None => Position::new(self.order(), open.map(neighbourhood)),
        };
        let his = self.dominator().iter().map(|&vertex| (Player::Dominator, vertex));
        let hers = self.staller().iter().map(|&vertex| (Player::Staller, vertex));
        his.chain(hers).try_fold(start?, |at, (who, vertex)| at.claim(who, vertex))
    }

    /// Marks the vertices of a comma-separated list of labels. A label that holds a comma is
    /// matched whole first.
    ///
    /// # Errors
    /// If a label is unknown or a vertex is claimed twice. The graph is then unchanged.
    pub fn mark(&mut self, mark: Mark, list: &str) -> Result<(), Error> {
        let mut marked = self.clone();
        let mut rest = list;
        while !rest.trim().is_empty() {
            if mark == Mark::Dominated && self.hyperedges.is_some() {
                let way = "leave the sets that are hit out of its file";
                return Err(Error::Invalid(format!(
                    "a hypergraph has no dominated vertices; {way}"
                )));
            }
            let vertex;
            (vertex, rest) = self.split_label(rest)?;
            if let Some(owner) = marked.owner(vertex).filter(|_| mark != Mark::Dominated) {
                return Err(Error::ClaimedTwice { label: self.labels[vertex].clone(), owner });
            }
            marked.set(mark, vertex);
        }
        *self = marked;
        Ok(())
    }

    /// The vertex with the longest label that opens `list`, and the list after it.
    fn split_label<'a>(&self, list: &'a str) -> Result<(usize, &'a str), Error> {
        split_list(list, |label| self.vertex(label)).map_err(|label| Error::UnknownVertex {
            label: label.to_owned(),
            known: match self.labels.as_slice() {
                [] => "no vertices".to_owned(),
                [a, b, c, _, _, .., z] => format!("{a}, {b}, {c}, ..., {z}"),
                few => few.join(", "),
            },
        })
    }

    pub(crate) fn owner(&self, vertex: usize) -> Option<&'static str> {
        [(self.dominator(), "Dominator"), (self.staller(), "Staller")]
            .into_iter()
            .find_map(|(claimed, owner)| claimed.contains(&vertex).then_some(owner))
    }

    pub(crate) fn new(
        labels: impl IntoIterator<Item = String>,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Self {
        let labels: Vec<_> = labels.into_iter().collect();
        let neighbours = vec![Vec::new(); labels.len()];
        let mut graph = Self { labels, neighbours, ..Self::default() };
        edges.into_iter().for_each(|(a, b)| graph.add_edge(a, b));
        graph
    }

    pub(crate) fn hypergraph(labels: Vec<String>, mut sets: Vec<Vec<usize>>) -> Self {
        for set in &mut sets {
            set.sort_unstable();
            set.dedup();
        }
        Self { hyperedges: Some(sets), ..Self::new(labels, []) }
    }

    /// This graph with these vertices, which are below its order, claimed by each player.
    pub(crate) fn claimed(mut self, dominator: &[usize], staller: &[usize]) -> Self {
        dominator.iter().for_each(|&vertex| self.set(Mark::Dominator, vertex));
        staller.iter().for_each(|&vertex| self.set(Mark::Staller, vertex));
        self
    }

    /// This graph as a column, with links whose ends are below its order.
    pub(crate) fn linked(self, mut links: Vec<(usize, usize)>, fixed: Vec<Vec<String>>) -> Self {
        links.sort_unstable();
        links.dedup();
        Self { links, fixed, ..self }
    }

    pub(crate) fn fixed(&self) -> &[Vec<String>] {
        &self.fixed
    }

    pub(crate) fn links(&self) -> &[(usize, usize)] {
        &self.links
    }

    pub(crate) fn relabelled(self, label: impl Fn(usize) -> String) -> Self {
        Self { labels: (0..self.order()).map(label).collect(), ..self }
    }

    pub(crate) fn ids(&self) -> &[String] {
        &self.ids
    }

    /// This graph with an id for each vertex, or for none, unless a name would fit two vertices.
    pub(crate) fn with_ids(self, ids: Vec<String>) -> Option<Self> {
        let fits = ids.is_empty() || ids.len() == self.order();
        let graph = Self { ids, ..self };
        let mut ids = graph.ids.iter().enumerate();
        (fits && ids.all(|(vertex, id)| graph.vertex(id) == Some(vertex))).then_some(graph)
    }

    /// This graph with its ids, if it has any, in the place of its labels.
    pub(crate) fn under_ids(&self) -> Self {
        let labels = if self.ids.is_empty() { &self.labels } else { &self.ids };
        Self { labels: labels.clone(), ids: Vec::new(), ..self.clone() }
    }

    pub(crate) fn marked(&self, mark: Mark) -> &[usize] {
        &self.marks[mark as usize]
    }

    pub(crate) fn add_vertex(&mut self, label: String) -> usize {
        self.labels.push(label);
        self.neighbours.push(Vec::new());
        self.order() - 1
    }

    /// Adds an edge that has not been checked.
    pub(crate) fn join(&mut self, a: usize, b: usize) -> Result<(), Error> {
        let cause = match self.labels.get(a.max(b)) {
            None => format!("an edge ends at place {}, of {} vertices", a.max(b), self.order()),
            Some(label) if a == b => {
                format!("vertex {label:.40} has a loop, and loops are not supported")
            }
            Some(_) => {
                self.add_edge(a, b);
                return Ok(());
            }
        };
        Err(Error::Invalid(cause))
    }

    pub(crate) fn add_edge(&mut self, a: usize, b: usize) {
        insert(&mut self.neighbours[a], b);
        insert(&mut self.neighbours[b], a);
    }

    pub(crate) fn set(&mut self, mark: Mark, vertex: usize) {
        insert(&mut self.marks[mark as usize], vertex);
    }

    /// Adds a disjoint copy of `part`, with its marks, and with `prefix` before its labels.
    pub(crate) fn append(&mut self, prefix: &str, part: &Self) {
        let offset = self.order();
        for (label, neighbours) in part.labels.iter().zip(&part.neighbours) {
            self.labels.push(format!("{prefix}{label}"));
            self.neighbours.push(neighbours.iter().map(|v| v + offset).collect());
        }
        if let Some(sets) = &part.hyperedges {
            let moved = sets.iter().map(|set| set.iter().map(|v| v + offset).collect());
            self.hyperedges.get_or_insert_default().extend(moved);
        }
        for mark in Mark::ALL {
            part.marks[mark as usize].iter().for_each(|v| self.set(mark, v + offset));
        }
    }
}

/// What `find` makes of the longest label that opens a comma-separated list, and the list after
/// that label. If it finds none, the error is the list's first entry.
pub(crate) fn split_list<T>(
    list: &str,
    find: impl Fn(&str) -> Option<T>,
) -> Result<(T, &str), &str> {
    let cuts = list.rmatch_indices(',').map(|(comma, _)| (&list[..comma], &list[comma + 1..]));
    std::iter::once((list, ""))
        .chain(cuts)
        .find_map(|(label, rest)| Some((find(label).or_else(|| find(label.trim()))?, rest)))
        .ok_or_else(|| list.split(',').next().unwrap_or(list).trim())
}

pub(crate) fn check_label(label: &str) -> Result<(), Error> {
    let cause = if label.is_empty() || label.chars().count() > MAX_LABEL {
        format!("a label must have from 1 to {MAX_LABEL} characters")
    } else if label.contains(char::is_control) {
        format!("{label:?} holds a line break or a control character")
    } else {
        return Ok(());
    };
    Err(Error::Invalid(cause))
}

fn insert(sorted: &mut Vec<usize>, vertex: usize) {
    if let Err(index) = sorted.binary_search(&vertex) {
        sorted.insert(index, vertex);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_with_a_comma_is_matched_whole_first() {
        let mut graph = Graph::from_edges(["a", "b", "a,b", "c"], []).unwrap();
        graph.mark(Mark::Staller, "c,a,b").unwrap();
        graph.mark(Mark::Dominator, "b,a").unwrap();
        assert_eq!((graph.staller(), graph.dominator()), (&[2, 3][..], &[0, 1][..]));
    }
}
