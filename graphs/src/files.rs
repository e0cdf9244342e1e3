//! The files that a name mentions: each is read once.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use crate::limits::MAX_SERIES;
use crate::read::read_column;
use crate::term::Given;
use crate::{Error, Format, Graph, Graphs, Reading};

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
            let graph =
                graph.into_column(links, Vec::new()).map_err(|cause| fault(&name, cause))?;
            if files.known.contains_key(&name) {
                return Err(fault(&name, "its content is given twice"));
            }
            files.keep(name, graph);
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

    /// Runs `parse`, in which a path may lead to a file of several graphs.
    pub(crate) fn taking_several<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        self.takes_several = true;
        let parsed = parse(self);
        self.takes_several = false;
        parsed
    }

    /// The graphs of a file that holds several, and otherwise none.
    pub(crate) fn series(&self, path: &str) -> Vec<&Arc<Given>> {
        let length = self.lengths.get(path).filter(|&&length| length > 1).map_or(0, |&n| n);
        (1..=length).map(|number| &self.known[&member_name(path, number)]).collect()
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
            let cause = format!("one of its graphs has the name of the file `{taken}`");
            return Err(fault(path, cause));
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
        let is_whole = file.graph.links().is_empty() && file.graph.fixed().is_empty();
        if is_whole { Ok(file) } else { Err(fault(path, TWO_ROLES)) }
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

    pub(crate) fn keep(&mut self, name: String, graph: Graph) {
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
