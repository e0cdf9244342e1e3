//! A family with `n` for one number, whose graphs are equal columns and a fixed part at their ends.

mod derive;
mod frame;
mod marks;
mod unfold;

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;
use mbd_certificate::theorem::{self, Point};

use self::derive::Derived;
use self::frame::Frame;
pub use self::unfold::{Place, Unfolded};
use crate::families::FILE;
use crate::parse::{Number, parse_with_n};
use crate::term::{Given, Term};
use crate::{Error, FileContent, Files, Graph, Mark, Range, Spec};

/// The most vertices of a graph that is built to see how a family repeats.
const LARGEST: usize = 8192;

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
    /// The n at which the frame was read.
    long: u64,
    least: u64,
    /// The graph at that least n, with all its marks.
    data: theorem::Strip,
    /// The marks that were added to the family's own.
    added: Vec<(Mark, Point)>,
    /// Their labels, under each mark.
    labels: [Vec<String>; 3],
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
        let Derived { frame, long, least, data } = Derived::of(&term)?;
        Ok(Self { term, frame, long, least, data, added: Vec::new(), labels: Default::default() })
    }

    /// The strip as a certificate defines it, with its marks, from [`Strip::least`] on.
    pub fn data(&self) -> &theorem::Strip {
        &self.data
    }

    /// The least n from which on the graph is always the one that the data give, has every marked
    /// vertex, and has none that both players claim.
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
        let mut graph = self.spec(n)?.build()?;
        for (&(mark, _), vertex) in self.added.iter().zip(self.added_in(&graph, n)) {
            graph.set(mark, vertex);
        }
        Ok(graph)
    }

    /// The graph at `n` as [`Strip::build`] numbers it, with its places.
    pub fn unfold(&self, n: u64) -> Result<Unfolded, Error> {
        let (graph, own) = (self.build(n)?, Unfolded::new(&self.data, self.columns(n)));
        let places: HashMap<_, _> = own.graph.labels().iter().zip(&own.places).collect();
        let places = graph.labels().iter().map(|label| *places[label]).collect();
        Ok(Unfolded { graph, places, ..own })
    }

    /// The place of each vertex of the graph at `n`.
    pub fn places(&self, n: u64) -> Result<Vec<Place>, Error> {
        Ok(self.unfold(n)?.places)
    }

    /// The vertices of the graph at `n` that [`Strip::mark`] has marked.
    pub fn marked_vertices(&self, n: u64) -> Result<Vec<usize>, Error> {
        Ok(self.added_in(&self.spec(n)?.build()?, n))
    }

    /// The number of vertices in a column.
    pub fn rows(&self) -> usize {
        self.data.rows.len()
    }

    /// Whether an edge joins the first columns to the last.
    pub fn is_closed(&self) -> bool {
        use Point::{Left, Right};
        self.data
            .edges
            .iter()
            .any(|edge| matches!(edge, (Left(..), Right(..)) | (Right(..), Left(..))))
    }

    /// The most columns by which the ends of a link are apart, or 1 if that is more.
    pub fn reach(&self) -> usize {
        self.data.reach().max(1)
    }

    /// The entries of the fixed part of each column's file in the name.
    pub fn fixed_in_files(&self) -> impl Iterator<Item = &Vec<String>> {
        self.term.files().into_iter().flat_map(|file| file.graph.fixed())
    }

    /// Each file in the name, once, without a fixed part. [`Files::holding`] takes them back.
    pub fn files(&self) -> Vec<FileContent> {
        let files = self.term.files().into_iter().unique_by(|file| &file.name);
        let content = |Given { name, graph }: &Given| FileContent {
            name: name.clone(),
            labels: graph.labels().to_vec(),
            edges: graph.edges().collect(),
            links: graph.links().to_vec(),
        };
        files.map(content).collect()
    }

    /// The number of columns at `n`, which is no less than the least.
    fn columns(&self, n: u64) -> usize {
        usize::from(self.data.columns) + (n - self.least) as usize
    }

    fn added_in(&self, graph: &Graph, n: u64) -> Vec<usize> {
        let vertex = |&(_, point): &(Mark, Point)| graph.vertex(&self.label(point, n));
        self.added.iter().map(vertex).collect::<Option<_>>().expect("the least n has every mark")
    }
}

fn no_strip(name: &Term<Number>, cause: &str) -> Error {
    let way = "A strip is a row of equal columns with a fixed part at its ends, as ladder:n, \
               prism:n, spider:2,2,n and strip(FILE,n) are";
    Error::NoStrip { name: name.to_string(), cause: format!("{cause}. {way}") }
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
    Err(Error::NoStrip { name: name.to_string(), cause: cause.to_owned() })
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
