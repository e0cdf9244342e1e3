//! A family with `n` for one number, whose graphs are equal columns in a row or in a circle.

mod anchor;
mod frame;

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use self::anchor::Anchor;
use self::frame::{Frame, no_strip};
use crate::families::FILE;
use crate::graph::split_list;
use crate::parse::{Number, parse_with_n};
use crate::term::{Given, Term};
use crate::{Error, FileContent, Files, Graph, Mark, Range, Spec};

/// Where a vertex lies in a strip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// Counted from 0, in the order of the number in the labels that runs with n. Column 0 may lack
    /// some rows, as that of `W:n` does, which has only `v0`.
    pub column: usize,
    /// Below [`Strip::rows`], and with the same meaning for every n.
    pub row: usize,
}

/// A name with `n` in place of one number, such as `grid:3xn`, with marks that hold for every n.
///
/// ```
/// use mbd_graphs::{Mark, Strip};
///
/// let mut strip: Strip = "ladder:n".parse()?;
/// strip.mark(Mark::Staller, "vn-1")?;
/// assert_eq!((strip.rows(), strip.least()), (2, 2));
/// let graph = strip.build(5)?;
/// assert_eq!(graph.labels()[graph.staller()[0]], "v4");
/// # Ok::<(), mbd_graphs::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strip {
    term: Term<Number>,
    frame: Frame,
    /// The labels that were added under each mark.
    labels: [Vec<String>; 3],
    /// What those labels name.
    anchors: Vec<(Mark, Anchor)>,
    least: u64,
}

impl Strip {
    /// Parses a name, and takes the graphs and columns of its paths from `files`. A path such
    /// as `12` or `run:3` gets `./` before it, lest a certificate's reader take it for no file.
    ///
    /// # Errors
    /// If the text names no strip, its least graph is too large, or a file is bad.
    pub fn parse_in(text: &str, files: &mut Files) -> Result<Self, Error> {
        let mut term = parse_with_n(text, files)?;
        spell_as_paths(&mut term);
        Self::new(term)
    }

    /// A strip that has this graph, and the n at which it does. Of several, it has the fewest rows.
    pub fn through(spec: &Spec) -> Option<(Self, u64)> {
        let with_n = |(place, n): (usize, u64)| {
            let mut places = 0..;
            let term = spec.0.map(&mut |number| match places.next() == Some(place) {
                true => Number::N,
                false => Number::Range(Range::only(number)),
            });
            Some((Self::new(term).ok()?, n))
        };
        let strips = spec.params().into_iter().enumerate().rev().filter_map(with_n);
        strips.min_by_key(|(strip, _)| strip.rows())
    }

    fn new(term: Term<Number>) -> Result<Self, Error> {
        check_name(&term)?;
        let frame = Frame::of(&term)?;
        // Only a stride or a jump that is too long for n leaves a strip undefined.
        let mut least = frame.least;
        while let Err(Error::Undefined { .. }) = at(&term, least).order() {
            least += 1;
        }
        let strip = Self { term, frame, labels: Default::default(), anchors: Vec::new(), least };
        strip.check_size()?;
        Ok(strip)
    }

    /// Marks the vertices of a comma-separated list of labels, for every n. A label may have `n` or
    /// `n-K` for its column's number, as in `un` and `2.n-1`. This may raise [`Strip::least`].
    ///
    /// # Errors
    /// If for all large n a label is unknown or a vertex is claimed twice, if a label fits two
    /// rows, or if the marks fit no graph within the limit. The strip is then unchanged.
    pub fn mark(&mut self, mark: Mark, list: &str) -> Result<(), Error> {
        let mut marked = self.clone();
        let ids = Frame::of(&frame::under_ids(&self.term))?;
        let find = |label: &str| {
            Anchor::find_by_id(&ids, &self.frame, label)
                .or_else(|| Anchor::find(&self.frame, label))
        };
        let mut rest = list;
        while !rest.trim().is_empty() {
            let (anchor, label);
            ((anchor, label), rest) =
                split_list(rest, find).map_err(|label| self.unknown(label))?;
            marked.add(mark, anchor, label)?;
        }
        *self = marked;
        Ok(())
    }

    /// The labels that [`Strip::mark`] was given, one for each vertex. `uN-01` is spelt `un-1`.
    pub fn marked(&self, mark: Mark) -> &[String] {
        &self.labels[mark as usize]
    }

    /// The least n from which on the graph is always defined, has every marked vertex, and has none
    /// that both players claim.
    pub fn least(&self) -> u64 {
        self.least
    }

    /// The name of the graph at `n`, which knows only its family's own marks.
    ///
    /// # Errors
    /// If `n` is below [`Strip::least`], or [`Error::TooLarge`].
    pub fn spec(&self, n: u64) -> Result<Spec, Error> {
        if n < self.least {
            let (strip, least) = (self.to_string(), self.least);
            return Err(Error::BeforeFirst { strip, least, found: n });
        }
        let term = at(&self.term, n);
        term.order()?;
        Ok(Spec(term))
    }

    /// The graph at `n`, with its family's marks and the added ones.
    pub fn build(&self, n: u64) -> Result<Graph, Error> {
        self.spec(n).and_then(|_| self.build_of_any_order(n))
    }

    /// The place of each vertex of the graph at `n`.
    pub fn places(&self, n: u64) -> Result<Vec<Place>, Error> {
        let (graph, rows) = (self.spec(n)?.build()?, &self.frame.rows);
        let first = rows.iter().map(|row| row.first).min().unwrap_or_default();
        let place = |(row, number): (usize, u64)| {
            (rows[row].label(number), Place { column: (number - first) as usize, row })
        };
        let places: HashMap<_, _> = self.frame.vertices(n).map(place).collect();
        Ok(graph.labels().iter().map(|label| places[label]).collect())
    }

    /// The vertices of the graph at `n` that [`Strip::mark`] has marked.
    pub fn marked_vertices(&self, n: u64) -> Result<Vec<usize>, Error> {
        let graph = self.spec(n)?.build()?;
        Ok(self.anchors.iter().map(|&(_, anchor)| self.vertex(&graph, anchor, n)).collect())
    }

    /// The number of vertices in a full column.
    pub fn rows(&self) -> usize {
        self.frame.rows.len()
    }

    /// Whether the first column follows the last.
    pub fn is_closed(&self) -> bool {
        self.frame.is_closed
    }

    /// The strip's reach d. No edge joins columns more than d apart, round the circle if it is
    /// closed, and from 2d columns off either end all are alike in their edges and own marks.
    pub fn reach(&self) -> usize {
        self.frame.reach
    }

    /// Each file in the name, once. [`Files::holding`] takes them back.
    pub fn files(&self) -> Vec<FileContent> {
        let mut seen = HashSet::new();
        let files = self.term.files().into_iter().filter(|file| seen.insert(&file.name));
        let content = |Given { name, graph }: &Given| FileContent {
            name: name.clone(),
            labels: graph.labels().to_vec(),
            edges: graph.edges().collect(),
            links: graph.links().to_vec(),
        };
        files.map(content).collect()
    }

    fn add(&mut self, mark: Mark, anchor: Anchor, label: String) -> Result<(), Error> {
        let mut fitting = self.frame.rows.iter().filter(|row| row.fits(&label));
        if let (Some(one), Some(other)) = (fitting.next(), fitting.next()) {
            let [one, other] = [one, other].map(|row| row.label("*"));
            return Err(Error::Invalid(format!(
                "the mark `{label}` fits two rows, {one} and {other}; rename the files' vertices"
            )));
        }
        self.least = self.least.max(anchor.least(&self.frame));
        self.check_size()?;
        if mark != Mark::Dominated {
            // Each marked vertex lies within `least` columns of an end, or a family's within 2.
            // So from this n on, two that are counted from different ends have parted for good.
            let far = 2 * self.least + 3;
            let owner = |n| {
                let graph = self.build_of_any_order(n)?;
                Ok::<_, Error>(graph.owner(self.vertex(&graph, anchor, n)))
            };
            if let Some(owner) = owner(far)? {
                return Err(Error::ClaimedTwice { label, owner });
            }
            let rival = if mark == Mark::Dominator { "Staller" } else { "Dominator" };
            for n in (self.least..far).rev() {
                if owner(n)? == Some(rival) {
                    self.least = n + 1;
                    break;
                }
            }
            self.check_size()?;
        }
        if !self.anchors.contains(&(mark, anchor)) {
            self.anchors.push((mark, anchor));
            self.labels[mark as usize].push(label);
        }
        Ok(())
    }

    fn check_size(&self) -> Result<(), Error> {
        self.spec(self.least).map(drop)
    }

    fn build_of_any_order(&self, n: u64) -> Result<Graph, Error> {
        let mut graph = at(&self.term, n).build()?;
        for &(mark, anchor) in &self.anchors {
            graph.set(mark, self.vertex(&graph, anchor, n));
        }
        Ok(graph)
    }

    fn vertex(&self, graph: &Graph, anchor: Anchor, n: u64) -> usize {
        graph.vertex(&anchor.label(&self.frame, n)).expect("n is no less than the anchor's least")
    }

    fn unknown(&self, label: &str) -> Error {
        let last =
            if self.frame.lag == 0 { "n".to_owned() } else { format!("n-{}", self.frame.lag) };
        let rows = self.frame.rows.iter();
        let mut known: Vec<_> =
            rows.map(|row| format!("{} to {}", row.label(row.first), row.label(&last))).collect();
        if known.len() > 4 {
            known.splice(2..known.len() - 1, ["...".to_owned()]);
        }
        Error::UnknownVertex { label: label.to_owned(), known: known.join(", ") }
    }
}

/// Refuses a name unless it has one n, no range and no hypergraph.
fn check_name(name: &Term<Number>) -> Result<(), Error> {
    let numbers = name.all_numbers();
    let is_range =
        |number: &Number| matches!(number, Number::Range(range) if range.last != Some(range.first));
    let cause = match numbers.iter().filter(|&&number| number == Number::N).count() {
        _ if name.is_hypergraph() => "it has a hypergraph, and a strip is made of graphs",
        _ if numbers.iter().any(is_range) => {
            "it has a range; write `n` for one number and fix the others, as in grid:3xn"
        }
        0 => "it has no `n`; write `n` in place of one number, as in ladder:n or grid:3xn",
        1 => return Ok(()),
        _ => "it has `n` more than once; fix all numbers but one, as in grid:3xn",
    };
    Err(no_strip(name, cause))
}

/// Puts `./` before each file's name that `docs/certificates.md` does not count as one.
fn spell_as_paths(term: &mut Term<Number>) {
    term.parts.iter_mut().for_each(spell_as_paths);
    let Some(file) = term.given.as_mut().filter(|_| *term.family == FILE) else { return };
    let name = String::from_iter(file.name.split_ascii_whitespace()).to_ascii_lowercase();
    let is_path = name.contains(['/', '\\'])
        || name.split('.').skip(1).any(|end| end.starts_with(|c: char| c.is_ascii_alphabetic()));
    let is_word = !name.contains(':') && name.contains(|c: char| !c.is_ascii_digit() && c != '.');
    if name.starts_with("g6:") || !(is_path || is_word) {
        *file = Arc::new(Given { name: format!("./{}", file.name), graph: file.graph.clone() });
    }
}

/// The term with a value for its n.
fn at(term: &Term<Number>, n: u64) -> Term<u64> {
    term.map(&mut |number| match number {
        Number::Range(range) => range.first,
        Number::N => n,
    })
}

impl FromStr for Strip {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse_in(text, &mut Files::on_disk(None))
    }
}

impl fmt::Display for Strip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.term.fmt(f)
    }
}
