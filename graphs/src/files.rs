//! The files that a name mentions: each is read once, and all can be kept as text with the name.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::parse::parse;
use crate::pattern::MAX_GRAPHS;
use crate::range::Range;
use crate::read::read_column;
use crate::term::{Given, Term};
use crate::{Error, Format, Graph, Graphs, MAX_ORDER, Reading};

/// The most graphs in the file of a series, and the most names that braces may stand for.
pub(crate) const MAX_SERIES: usize = 10_000;
/// The version of the frozen form, and that of a frozen series, which has `members`.
const VERSION: u32 = 1;
const SERIES_VERSION: u32 = 2;
const SEVERAL: &str = "it holds several graphs, where one is needed; add `#1` to its path for the \
                       first, or use `mbd census` or `mbd sweep` for all";
const TWO_ROLES: &str = "one file cannot be both a column and a whole graph";

/// Where the paths in names lead. Each file is read once, however many names mention it.
#[derive(Default)]
pub struct Files {
    reading: Reading,
    /// The paths that were read, in order, with their formats.
    opened: Vec<(String, Format)>,
    known: BTreeMap<String, Arc<Given>>,
    /// The paths that were read as columns.
    columns: BTreeSet<String>,
    /// The number of graphs in each file of graphs. If there are several, they are `PATH#1`, ...
    lengths: BTreeMap<String, usize>,
    /// Whether the name that is being parsed may mention a file of several graphs.
    takes_several: bool,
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    members: Vec<String>,
    files: BTreeMap<String, Content>,
}

#[derive(Serialize, Deserialize)]
struct Content {
    labels: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    ids: Vec<String>,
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
    /// The disk, and standard input for `-`. `reading` may be just a format, or `None`.
    #[must_use]
    pub fn on_disk(reading: impl Into<Reading>) -> Self {
        Self { reading: reading.into(), ..Self::default() }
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

    /// One graph, as if it were in the file `name`. The disk is left alone.
    #[must_use]
    pub fn of_graph(name: &str, graph: Graph) -> Self {
        let mut files = Self::none();
        files.keep(name.to_owned(), graph);
        files
    }

    /// The path, the format and the graph of each file that has been read. A file of several
    /// graphs gives its first, as `PATH#1`.
    pub fn opened(&self) -> impl Iterator<Item = (&str, Format, &Graph)> {
        self.opened.iter().map(|(path, format)| (path.as_str(), *format, &self.known[path].graph))
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        self.known.contains_key(path) || self.is_on_disk(path) || self.member(path).is_some()
    }

    fn is_on_disk(&self, path: &str) -> bool {
        !self.frozen && (path == "-" || Path::new(path).exists())
    }

    /// The file and the number in `FILE#NUMBER`, unless a file has that whole name.
    fn member<'a>(&self, path: &'a str) -> Option<(&'a str, usize)> {
        let (file, number) = path.rsplit_once('#')?;
        let number = number.parse().ok()?;
        (self.is_on_disk(file) && !self.is_on_disk(path)).then_some((file, number))
    }

    /// The names that `text` stands for: one for each graph, if it mentions a file of several.
    pub(crate) fn parse_series(&mut self, text: &str) -> Result<Vec<Term<Range>>, Error> {
        self.takes_several = true;
        let term = parse(text, self);
        self.takes_several = false;
        let term = term?;
        let mut terms = vec![term.clone()];
        for path in term.files().into_iter().map(|file| &file.name).unique() {
            let Some(&length) = self.lengths.get(path).filter(|&&length| length > 1) else {
                continue;
            };
            if terms.len() * length > MAX_GRAPHS {
                return Err(Error::TooManyGraphs);
            }
            let member = |number| &self.known[&member_name(path, number)];
            let all = itertools::iproduct!(&terms, 1..=length);
            terms = all.map(|(term, number)| replaced(term, path, member(number))).collect();
        }
        Ok(terms)
    }

    /// Reads the graphs of a file, unless that was done, and returns their number.
    fn load(&mut self, path: &str) -> Result<usize, Error> {
        if let Some(&length) = self.lengths.get(path) {
            return Ok(length);
        }
        let mut graphs = Graphs::open(path.as_ref(), self.reading)?;
        let all: Vec<_> = graphs.by_ref().take(MAX_SERIES + 1).try_collect()?;
        let length = all.len();
        if length == 0 {
            return Err(fault(path, "there is no graph in it"));
        } else if length > MAX_SERIES {
            let cause = format!("it holds more than {MAX_SERIES} graphs; use `mbd census`");
            return Err(fault(path, cause));
        }
        let name = |number| if length == 1 { path.to_owned() } else { member_name(path, number) };
        if let Some(taken) = (1..=length).map(name).find(|n| n != path && self.is_on_disk(n)) {
            return Err(fault(
                path,
                format!("one of its graphs has the name of the file `{taken}`"),
            ));
        }
        (1..).zip(all).for_each(|(number, graph)| self.keep(name(number), graph));
        self.opened.extend(Graphs::format(&graphs).map(|format| (name(1), format)));
        self.lengths.insert(path.to_owned(), length);
        Ok(length)
    }

    /// The graph of a file, or of `FILE#NUMBER`.
    pub(crate) fn read(&mut self, path: &str) -> Result<Arc<Given>, Error> {
        if let Some((file, number)) = self.member(path) {
            return match self.load(file)? {
                1 if number == 1 => self.kept(file),
                length if (1..=length).contains(&number) => self.kept(&member_name(file, number)),
                length => {
                    Err(fault(file, format!("it has no graph #{number}, only #1 to #{length}")))
                }
            };
        }
        if self.is_unread(path) && self.load(path)? > 1 {
            if !self.takes_several {
                return Err(several(path));
            }
            // It holds the place until `parse_series` puts each graph there.
            let graph = self.kept(&member_name(path, 1))?.graph.clone();
            return Ok(Arc::new(Given { name: path.to_owned(), graph }));
        }
        let file = self.kept(path)?;
        if file.graph.links().is_empty() { Ok(file) } else { Err(fault(path, TWO_ROLES)) }
    }

    /// The column of a file.
    pub(crate) fn read_column(&mut self, path: &str) -> Result<Arc<Given>, Error> {
        if self.is_unread(path) {
            let (format, column) = read_column(path.as_ref(), self.reading)?;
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
        let missing = || fault(path, "no file can be opened by its name here");
        self.known.get(path).cloned().ok_or_else(missing)
    }

    fn keep(&mut self, name: String, graph: Graph) {
        self.known.insert(name.clone(), Arc::new(Given { name, graph }));
    }
}

fn fault(path: &str, cause: impl ToString) -> Error {
    let file = if path == "-" { "standard input" } else { path };
    Error::File { file: file.to_owned(), line: None, cause: cause.to_string() }
}

/// That `name` has a file of several graphs, where one is needed.
pub(crate) fn several(name: &str) -> Error {
    fault(name, SEVERAL)
}

fn member_name(path: &str, number: usize) -> String {
    format!("{path}#{number}")
}

/// `term` with `member` wherever it has the file `path`.
fn replaced(term: &Term<Range>, path: &str, member: &Arc<Given>) -> Term<Range> {
    let given = term.given.as_ref().map(|own| if own.name == path { member } else { own }).cloned();
    let parts = term.parts.iter().map(|part| replaced(part, path, member)).collect();
    Term { family: term.family, numbers: term.numbers.clone(), parts, given }
}

/// The name alone if it is one term that mentions no file, and otherwise a line of JSON.
pub(crate) fn freeze(name: &str, terms: &[Term<Range>]) -> String {
    let given = terms.iter().flat_map(Term::files).unique_by(|file| &file.name);
    let files: BTreeMap<_, _> =
        given.map(|file| (file.name.clone(), Content::of(&file.graph))).collect();
    let (version, members) = match terms {
        [_] if files.is_empty() => return name.to_owned(),
        [_] => (VERSION, Vec::new()),
        _ => (SERIES_VERSION, terms.iter().map(Term::to_string).collect()),
    };
    serde_json::to_string(&Frozen { version, name: name.to_owned(), members, files })
        .expect("every key is a string")
}

/// The name and the terms that [`freeze`] wrote.
pub(crate) fn thaw(text: &str) -> Result<(String, Vec<Term<Range>>), Error> {
    let mut files = Files::none();
    if !text.starts_with('{') {
        return Ok((text.to_owned(), vec![parse(text, &mut files)?]));
    }
    let frozen: Frozen =
        serde_json::from_str(text).map_err(|error| Error::Frozen(error.to_string()))?;
    let members = match frozen.version {
        VERSION => vec![frozen.name.clone()],
        SERIES_VERSION if !frozen.members.is_empty() => frozen.members,
        SERIES_VERSION => return Err(Error::Frozen("its series is empty".to_owned())),
        version => return Err(Error::Frozen(format!("its version, {version}, is unknown"))),
    };
    for (path, content) in frozen.files {
        let graph = content.graph().ok_or_else(|| Error::Frozen(format!("`{path}` is damaged")))?;
        files.keep(path, graph);
    }
    let terms = members.iter().map(|name| parse(name, &mut files)).try_collect();
    Ok((frozen.name, terms.map_err(|error: Error| Error::Frozen(error.to_string()))?))
}

impl Content {
    fn of(graph: &Graph) -> Self {
        Self {
            labels: graph.labels().to_vec(),
            ids: graph.ids().to_vec(),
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
        let graph = sound.then(|| match self.hyperedges {
            Some(sets) => {
                Graph::hypergraph(self.labels, sets).claimed(&self.dominator, &self.staller)
            }
            None => Graph::new(self.labels, self.edges).linked(self.links),
        });
        graph?.with_ids(self.ids)
    }
}
