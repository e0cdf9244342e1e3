//! The files that a name mentions: each is read once, and all can be kept as text with the name.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::read::read_column;
use crate::term::{Given, Term};
use crate::{Error, Format, Graph, Graphs, MAX_ORDER};

/// The version of the frozen form.
const VERSION: u32 = 1;
const TWO_ROLES: &str = "one file cannot be both a column and a whole graph";

/// Where the paths in names lead. Each file is read once, however many names mention it.
#[derive(Default)]
pub struct Files {
    format: Option<Format>,
    /// The paths that were read, in order, with their formats.
    opened: Vec<(String, Format)>,
    known: BTreeMap<String, Arc<Given>>,
    /// The paths that were read as columns.
    columns: BTreeSet<String>,
    /// Whether the disk is left alone.
    frozen: bool,
}

/// What the file of a graph or of a column holds. A vertex is its place among the labels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileContent {
    /// Its path, as a name's normal form spells it.
    pub name: String,
    /// The name of each vertex.
    pub labels: Vec<String>,
    /// The edges of the graph, or those within the column.
    pub edges: Vec<(usize, usize)>,
    /// Only in a column: each joins its first vertex to the next column's second.
    pub links: Vec<(usize, usize)>,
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    links: Vec<(usize, usize)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    dominator: Vec<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    staller: Vec<usize>,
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

    /// These files and no others. The disk is left alone.
    ///
    /// # Errors
    /// If two have one name, a link has no such end, or as [`Graph::from_edges`].
    pub fn holding(contents: impl IntoIterator<Item = FileContent>) -> Result<Self, Error> {
        let mut files = Self::none();
        for FileContent { name, labels, edges, links } in contents {
            let graph = Graph::from_edges(labels, edges).map_err(|cause| fault(&name, cause))?;
            if links.iter().any(|&(a, b)| a.max(b) >= graph.order()) {
                return Err(fault(&name, "a link ends at no vertex"));
            } else if files.known.contains_key(&name) {
                return Err(fault(&name, "its content is given twice"));
            }
            files.keep(name, graph.linked(links));
        }
        Ok(files)
    }

    /// The path, the format and the graph of each file that has been read.
    pub fn opened(&self) -> impl Iterator<Item = (&str, Format, &Graph)> {
        self.opened.iter().map(|(path, format)| (path.as_str(), *format, &self.known[path].graph))
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        self.known.contains_key(path) || !self.frozen && (path == "-" || Path::new(path).exists())
    }

    /// The graph of a file.
    pub(crate) fn read(&mut self, path: &str) -> Result<Arc<Given>, Error> {
        if self.is_unread(path) {
            let mut graphs = Graphs::open(path.as_ref(), self.format)?;
            self.keep(path.to_owned(), graphs.only()?);
            self.opened.extend(graphs.format().map(|format| (path.to_owned(), format)));
        }
        let file = self.kept(path)?;
        if file.graph.links().is_empty() { Ok(file) } else { Err(fault(path, TWO_ROLES)) }
    }

    /// The column of a file.
    pub(crate) fn read_column(&mut self, path: &str) -> Result<Arc<Given>, Error> {
        if self.is_unread(path) {
            let (format, column) = read_column(path.as_ref(), self.format)?;
            self.keep(path.to_owned(), column);
            self.opened.push((path.to_owned(), format));
            self.columns.insert(path.to_owned());
        }
        let is_column = self.frozen || self.columns.contains(path);
        if is_column { self.kept(path) } else { Err(fault(path, TWO_ROLES)) }
    }

    fn is_unread(&self, path: &str) -> bool {
        !self.frozen && !self.known.contains_key(path)
    }

    fn kept(&self, path: &str) -> Result<Arc<Given>, Error> {
        let missing = || Error::Frozen(format!("the content of `{path}` is missing"));
        self.known.get(path).cloned().ok_or_else(missing)
    }

    fn keep(&mut self, name: String, graph: Graph) {
        self.known.insert(name.clone(), Arc::new(Given { name, graph }));
    }
}

fn fault(path: &str, cause: impl ToString) -> Error {
    Error::File { file: path.to_owned(), line: None, cause: cause.to_string() }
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
            links: graph.links().to_vec(),
            dominator: graph.dominator().to_vec(),
            staller: graph.staller().to_vec(),
        }
    }

    fn graph(self) -> Option<Graph> {
        let order = self.labels.len();
        let sound = order <= MAX_ORDER
            && self.edges.iter().all(|&(a, b)| a < b && b < order)
            && self.links.iter().all(|&(a, b)| a.max(b) < order)
            && self.dominator.iter().chain(&self.staller).all(|&vertex| vertex < order)
            && self.hyperedges.iter().flatten().flatten().all(|&vertex| vertex < order);
        sound.then(|| match self.hyperedges {
            Some(sets) => {
                Graph::hypergraph(self.labels, sets).claimed(&self.dominator, &self.staller)
            }
            None => Graph::new(self.labels, self.edges).linked(self.links),
        })
    }
}
