//! The files that a name mentions: each is read once, and all can be kept as text with the name.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::term::{Given, Term};
use crate::{Error, Format, Graph, Graphs, MAX_ORDER};

/// The version of the frozen form.
const VERSION: u32 = 1;

/// Where the paths in names lead. Each file is read once, however many names mention it.
#[derive(Default)]
pub struct Files {
    format: Option<Format>,
    /// The paths that were read, in order, with their formats.
    opened: Vec<(String, Format)>,
    known: BTreeMap<String, Arc<Given>>,
    /// Whether the disk is left alone.
    frozen: bool,
}

#[derive(Serialize, Deserialize)]
struct Frozen {
    version: u32,
    name: String,
    files: BTreeMap<String, Content>,
}

#[derive(Serialize, Deserialize)]
struct Content {
    labels: Vec<String>,
    edges: Vec<(usize, usize)>,
    hyperedges: Option<Vec<Vec<usize>>>,
}

impl Files {
    /// The disk, and standard input for `-`. Without `format`, each file's own is recognised.
    #[must_use]
    pub fn on_disk(format: Option<Format>) -> Self {
        Self { format, ..Self::default() }
    }

    /// No files at all: a name that mentions one is refused.
    #[must_use]
    pub fn none() -> Self {
        Self { frozen: true, ..Self::default() }
    }

    /// The path, the format and the graph of each file that has been read.
    pub fn opened(&self) -> impl Iterator<Item = (&str, Format, &Graph)> {
        self.opened.iter().map(|(path, format)| (path.as_str(), *format, &self.known[path].graph))
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        self.known.contains_key(path) || !self.frozen && (path == "-" || Path::new(path).exists())
    }

    pub(crate) fn read(&mut self, path: &str) -> Result<Arc<Given>, Error> {
        if !self.known.contains_key(path) {
            if self.frozen {
                return Err(Error::Frozen(format!("the content of `{path}` is missing")));
            }
            let mut graphs = Graphs::open(path.as_ref(), self.format)?;
            self.keep(path.to_owned(), graphs.only()?);
            self.opened.extend(graphs.format().map(|format| (path.to_owned(), format)));
        }
        Ok(Arc::clone(&self.known[path]))
    }

    fn keep(&mut self, name: String, graph: Graph) {
        self.known.insert(name.clone(), Arc::new(Given { name, graph }));
    }
}

/// The name alone if it mentions no file, and otherwise a line of JSON.
pub(crate) fn freeze<N: std::fmt::Display>(term: &Term<N>) -> String {
    let content = |file: &Given| (file.name.clone(), Content::of(&file.graph));
    let files: BTreeMap<_, _> = term.files().into_iter().map(content).collect();
    if files.is_empty() {
        return term.to_string();
    }
    serde_json::to_string(&Frozen { version: VERSION, name: term.to_string(), files })
        .expect("every key is a string")
}

/// The name and the files that [`freeze`] wrote.
pub(crate) fn thaw(text: &str) -> Result<(String, Files), Error> {
    let mut files = Files::none();
    if !text.starts_with('{') {
        return Ok((text.to_owned(), files));
    }
    let frozen: Frozen =
        serde_json::from_str(text).map_err(|error| Error::Frozen(error.to_string()))?;
    if frozen.version != VERSION {
        return Err(Error::Frozen(format!("its version, {}, is unknown", frozen.version)));
    }
    for (path, content) in frozen.files {
        let graph = content.graph().ok_or_else(|| Error::Frozen(format!("`{path}` is damaged")))?;
        files.keep(path, graph);
    }
    Ok((frozen.name, files))
}

impl Content {
    fn of(graph: &Graph) -> Self {
        Self {
            labels: graph.labels().to_vec(),
            edges: graph.edges().collect(),
            hyperedges: graph.hyperedges().map(<[_]>::to_vec),
        }
    }

    fn graph(self) -> Option<Graph> {
        let order = self.labels.len();
        let sound = order <= MAX_ORDER
            && self.edges.iter().all(|&(a, b)| a < b && b < order)
            && self.hyperedges.iter().flatten().flatten().all(|&vertex| vertex < order);
        sound.then(|| match self.hyperedges {
            Some(sets) => Graph::hypergraph(self.labels, sets),
            None => Graph::new(self.labels, self.edges),
        })
    }
}
