//! What a column has beyond its own edges: links to the next, and a fixed part at the strip's ends.

use std::collections::HashMap;

use itertools::Itertools;

use crate::graph::check_label;
use crate::{Error, Graph};

/// A column's number, as a label has it after its last dot.
#[derive(Clone, Copy)]
pub(crate) enum Column {
    /// From 1, as in `a.3`.
    First(usize),
    /// This much below n, as in `a.n-1`.
    Last(usize),
}

impl Column {
    /// What stands before the last dot, and the number after it.
    pub fn in_label(label: &str) -> Option<(&str, Self)> {
        let (row, text) = label.rsplit_once('.')?;
        Some((row, Self::numbered(text)?))
    }

    /// The column that `3`, `n` or `n-1` stands for.
    pub fn numbered(text: &str) -> Option<Self> {
        let number = |digits: &str| digits.parse::<u16>().ok().map(usize::from);
        match text.strip_prefix("n-") {
            Some(below) => number(below).map(Self::Last),
            None if text == "n" => Some(Self::Last(0)),
            None => number(text).map(Self::First),
        }
    }

    /// The fewest columns among which it is.
    fn least(self) -> usize {
        match self {
            Self::First(number) => number,
            Self::Last(below) => below + 1,
        }
    }
}

impl Graph {
    /// This graph as the column of `strip(FILE,N)` or `ring(FILE,N)`. A link joins its first vertex
    /// to the next column's second. Each entry of `fixed` is an edge that is there once, or one
    /// vertex. In it `a.1`, `a.n` and `a.n-1` lie in the columns, and any other label is a vertex of
    /// the fixed part.
    ///
    /// ```
    /// use mbd_graphs::{Files, Graph, Strip};
    ///
    /// let fixed = [["x", "y"], ["x", "a.1"], ["y", "a.1"]].map(|edge| edge.map(String::from).into());
    /// let column = Graph::from_edges(["a"], [])?.into_column(vec![(0, 0)], fixed.into())?;
    /// let strip = Strip::parse_in("strip(tail,n)", &mut Files::of_graph("tail", column))?;
    /// assert_eq!(strip.build(2)?.labels(), ["a.1", "a.2", "x", "y"]);
    /// # Ok::<(), mbd_graphs::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a link has no such end, an entry is a loop or has more than two labels, or a label is bad.
    pub fn into_column(
        self,
        links: Vec<(usize, usize)>,
        fixed: Vec<Vec<String>>,
    ) -> Result<Self, Error> {
        if links.iter().any(|&(a, b)| a.max(b) >= self.order()) {
            return Err(Error::Invalid("a link ends at no vertex".to_owned()));
        }
        fixed.iter().try_for_each(|entry| self.check_fixed(entry))?;
        Ok(self.linked(links, fixed))
    }

    /// Refuses an entry of this column's fixed part.
    pub(crate) fn check_fixed(&self, entry: &[String]) -> Result<(), Error> {
        let refuse = |cause: String| Err(Error::Invalid(cause));
        for label in entry {
            check_label(label)?;
            if let Some((row, number)) = label.rsplit_once('.')
                && self.vertex(row).is_some()
                && Column::in_label(label).is_none_or(|(_, column)| column.least() == 0)
            {
                return refuse(format!(
                    "`{label:.40}`: `{number:.40}` is no column; write 1, 2, ... or n, n-1, ..."
                ));
            }
        }
        match entry {
            [a, b] if a == b => {
                refuse(format!("vertex {a:.40} has a loop, and loops are not supported"))
            }
            [_] | [_, _] => Ok(()),
            _ => refuse("expected one label, or the two of an edge".to_owned()),
        }
    }

    /// The row and the column that a label of the fixed part's entries names, unless it is fixed.
    fn cell(&self, label: &str) -> Option<(usize, Column)> {
        let (row, column) = Column::in_label(label)?;
        Some((self.vertex(row)?, column))
    }

    /// The labels of this column's fixed part.
    pub(crate) fn fixed_vertices(&self) -> impl Iterator<Item = &String> {
        self.fixed().iter().flatten().filter(|label| self.cell(label).is_none()).unique()
    }

    /// The fewest copies of this column that have all that its fixed part names.
    pub(crate) fn least_copies(&self) -> usize {
        let cells = self.fixed().iter().flatten().filter_map(|label| self.cell(label));
        cells.map(|(_, column)| column.least()).max().unwrap_or(0)
    }

    /// Copies of this column, of which the first `joints` are linked to their next, round the circle.
    /// Vertex `a` of the i-th copy is `a.i`, from 1. Vertices are numbered column by column, and
    /// the fixed part comes last. An edge whose two ends meet on a short strip is left out.
    pub(crate) fn repeated(&self, copies: usize, joints: usize) -> Self {
        let at = |copy: usize, vertex| copy % copies * self.order() + vertex;
        let labels =
            (1..=copies).flat_map(|i| self.labels().iter().map(move |a| format!("{a}.{i}")));
        let edges = (0..copies).flat_map(|i| self.edges().map(move |(a, b)| (at(i, a), at(i, b))));
        let links = (0..joints)
            .flat_map(|i| self.links().iter().map(move |&(a, b)| (at(i, a), at(i + 1, b))));
        let fixed: HashMap<_, _> = self.fixed_vertices().zip(copies * self.order()..).collect();
        let end = |label: &String| match self.cell(label) {
            Some((row, Column::First(number))) => at(number - 1, row),
            Some((row, Column::Last(below))) => at(copies - 1 - below, row),
            None => fixed[label],
        };
        let once = self.fixed().iter().filter_map(|entry| entry.iter().map(end).collect_tuple());
        let edges = edges.chain(links).chain(once.filter(|(a, b)| a != b));
        Self::new(labels.chain(self.fixed_vertices().cloned()), edges)
    }
}
