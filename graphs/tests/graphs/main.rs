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

use mbd_graphs::{Error, Graph};

/// Every graph in a file of this name and content.
fn read(name: &str, content: impl AsRef<[u8]>) -> Result<Vec<Graph>, Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, content).unwrap();
    mbd_graphs::Graphs::open(&path, None)?.collect()
}

/// Each edge once, with its smaller end first.
fn edge_set(graph: &Graph) -> BTreeSet<(usize, usize)> {
    graph.edges().collect()
}
