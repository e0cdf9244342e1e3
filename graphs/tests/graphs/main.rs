//! The crate as its callers see it.

mod columns;
mod coordinates;
mod doubts;
mod families;
mod files;
mod formats;
mod fuzz;
mod games;
mod names;
mod nauty;
mod readers;
mod specifications;
mod strips;

use std::collections::BTreeSet;
use std::fmt::Debug;

use itertools::Itertools;
use mbd_graphs::{Error, Graph, Graphs, Pattern, Spec};
use tempfile::TempDir;

fn try_build(name: &str) -> Result<Graph, Error> {
    name.parse::<Spec>()?.build()
}

fn build(name: &str) -> Graph {
    try_build(name).unwrap()
}

/// The path of a file with this name and content, which lasts as long as its folder.
fn saved(name: &str, content: impl AsRef<[u8]>) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, content).unwrap();
    (folder, path.display().to_string())
}

/// Every graph in a file of this name and content.
fn read(name: &str, content: impl AsRef<[u8]>) -> Result<Vec<Graph>, Error> {
    let (_folder, path) = saved(name, content);
    Graphs::open(path.as_ref(), None)?.collect()
}

/// The first graph of a name that was frozen and thawed.
fn thawed(name: &str) -> Graph {
    let frozen = name.parse::<Pattern>().unwrap().frozen();
    Pattern::thaw(&frozen).unwrap().specs().next().unwrap().build().unwrap()
}

#[track_caller]
fn assert_refused(found: Result<impl Debug, Error>, cause: &str, case: &str) {
    let message = found.expect_err(case).to_string();
    assert!(message.contains(cause), "{case:.80}: {message}");
}

fn named(graph: &Graph, vertices: &[usize], separator: &str) -> String {
    vertices.iter().map(|&vertex| &graph.labels()[vertex]).join(separator)
}

/// Each edge once, with its smaller end first.
fn edge_set(graph: &Graph) -> BTreeSet<(usize, usize)> {
    graph.edges().collect()
}
