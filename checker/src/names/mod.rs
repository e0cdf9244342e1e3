//! Is the graph in a claim the one that its name means?

mod derived;
mod families;
mod games;
mod grammar;
mod graph;
mod graph6;
mod pattern;
mod strips;

use std::collections::{BTreeSet, HashMap};

use mbd_certificate::{Claim, Vertices};

use crate::Rejection;
use crate::rejection::need;
use grammar::{Meaning, meaning};
pub use graph::{Graph, Room, Vertex, pairs};
pub use pattern::Pattern;
pub use strips::Strip;

/// What a claim is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The graph that its name builds.
    Named(Named),
    /// A graph from a file, of which nothing is known but what the claim states.
    Stated(Stated),
}

/// A name that has been confirmed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Named {
    /// Its normal spelling.
    pub name: String,
    /// Its outermost family.
    pub family: String,
    /// Its numbers, in the order of writing.
    pub params: Vec<u64>,
    /// The labels that it gives to Staller.
    pub staller: Vec<String>,
    /// The labels that it marks as dominated.
    pub dominated: Vec<String>,
}

/// A graph or hypergraph, with its vertices numbered as in its claim.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stated {
    /// Its vertices' names, by which marks are given.
    pub labels: Vec<String>,
    /// Its distinct edges or sets, each in rising order.
    pub edges: BTreeSet<Vec<u8>>,
    /// Its graph6 string, unless it is a hypergraph.
    pub graph6: Option<String>,
}

impl Stated {
    /// A hypergraph's sets, by label.
    pub fn sets(&self) -> Option<Vec<Vec<&str>>> {
        let labels = |set: &Vec<u8>| set.iter().map(|&v| &*self.labels[usize::from(v)]).collect();
        self.graph6.is_none().then(|| self.edges.iter().map(labels).collect())
    }
}

/// Whether a claim with this name is taken to be about a file's graph.
pub fn names_file(name: &str) -> bool {
    matches!(meaning(name), Ok(None))
}

/// Whether this is a family, such as `product`, whose arguments may be graphs from files.
pub fn takes_graphs(family: &str) -> bool {
    let mut forms = families::FAMILIES.iter().filter_map(|known| known.usage.strip_prefix(family));
    forms.any(|form| form.starts_with('('))
}

/// What a claim is about. Its proofs are not read.
///
/// # Errors
/// If its name is neither a file's nor a graph's, or is another graph's.
pub fn subject(claim: &Claim) -> Result<Subject, Rejection> {
    let sorted = |list: &Vertices| Vec::from_iter(BTreeSet::from_iter(list.0.iter().copied()));
    let edges: BTreeSet<_> = claim.edges.iter().chain(&claim.sets).flatten().map(sorted).collect();
    let order = claim.labels.len();
    need!(order <= graph::MAX_ORDER, "{}", graph::TOO_LARGE);
    let joins = |a: usize, b: usize| edges.contains(&[a as u8, b as u8][..]);
    let unconfirmed = |why| Rejection::new(format_args!("the name cannot be confirmed: {why}"));
    let Some(Meaning { name, params, graph }) = meaning(&claim.graph).map_err(unconfirmed)? else {
        let graph6 = claim.sets.is_none().then(|| graph6::encode(order, joins));
        return Ok(Subject::Stated(Stated { labels: claim.labels.clone(), edges, graph6 }));
    };

    let numbers: HashMap<_, _> = graph.vertices.iter().map(|v| &v.label).zip(0..).collect();
    let place: Vec<usize> = claim.labels.iter().filter_map(|l| numbers.get(l).copied()).collect();
    let same = order == graph.vertices.len() && BTreeSet::from_iter(&place).len() == order;
    need!(same, "its vertices are not those of {name}");
    if let Some(sets) = &graph.sets {
        let mut number = vec![0; order];
        place.iter().enumerate().for_each(|(v, &built)| number[built] = v as u8);
        let renamed =
            |set: &Vec<usize>| sorted(&Vertices(set.iter().map(|&v| number[v]).collect()));
        let built: BTreeSet<_> = sets.iter().map(renamed).collect();
        need!(claim.sets.is_some() && edges == built, "its sets are not those of {name}");
    } else {
        let built = pairs(order).filter(|&(a, b)| graph.joins(place[a], place[b]));
        let built: BTreeSet<_> = built.map(|(a, b)| vec![a as u8, b as u8]).collect();
        need!(claim.sets.is_none() && edges == built, "its edges are not those of {name}");
    }
    let implied = |marked: fn(&Vertex) -> bool, stated: &Vertices| {
        let mut labels = Vec::new();
        for v in (0..order).filter(|&v| marked(&graph.vertices[place[v]])) {
            need!(stated.0.contains(&(v as u8)), "its marked vertices lack one of {name}");
            labels.push(claim.labels[v].clone());
        }
        Ok(labels)
    };
    let staller = implied(|vertex| vertex.staller, &claim.staller)?;
    let dominated = implied(|vertex| vertex.dominated, &claim.dominated)?;
    let family = name.split([':', '(']).next().unwrap_or(&name).to_owned();
    Ok(Subject::Named(Named { name, family, params, staller, dominated }))
}
