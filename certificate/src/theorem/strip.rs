//! A family of graphs as data: columns that repeat, and a fixed part that is joined to their ends.

use serde::{Deserialize, Serialize};

use crate::lines::is_default;

/// A graph with marks for every n from a theorem's least.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strip {
    /// The number of columns at the theorem's least n. Each further n adds one.
    pub columns: u16,
    /// The label of each row. Its number is that of column 0, and rises with the column.
    pub rows: Vec<Numbered>,
    /// (y, y′, d) joins row y of each column to row y′ of the one d further on, if there is one.
    pub links: Vec<(u8, u8, u8)>,
    /// The vertices in no column.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fixed: Vec<Label>,
    /// The other edges.
    #[serde(default, skip_serializing_if = "is_default")]
    pub edges: Vec<(Point, Point)>,
    /// What Dominator has claimed before play.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dominator: Vec<Point>,
    /// What Staller has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub staller: Vec<Point>,
    /// What is dominated before play.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dominated: Vec<Point>,
}

/// A label with a number in it: the text before, the number, and the text after.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Numbered(pub String, pub i32, pub String);

impl Numbered {
    /// The label, with so much added to its number.
    pub fn plus(&self, added: usize) -> String {
        format!("{}{}{}", self.0, i128::from(self.1) + added as i128, self.2)
    }
}

/// The label of a fixed vertex.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a label is a text, or an array of a text, a number and a text")]
pub enum Label {
    /// The same for every n.
    Plain(String),
    /// The number of columns is added to its number.
    Numbered(Numbered),
}

impl Label {
    /// The label in the graph with so many columns.
    pub fn at(&self, columns: usize) -> String {
        match self {
            Self::Plain(text) => text.clone(),
            Self::Numbered(label) => label.plus(columns),
        }
    }
}

/// Where an edge ends or a mark lies. At an n that lacks its column, the edge or mark is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Point {
    /// The number of columns before it, and its row.
    Left(u8, u8),
    /// The number of columns after it, and its row.
    Right(u8, u8),
    /// Every vertex of a row. Only a mark may be one.
    Row(u8),
    /// Its place among the fixed vertices.
    #[serde(untagged)]
    Fixed(u8),
}

impl Strip {
    /// d: the greatest distance between two columns that a link joins.
    pub fn reach(&self) -> usize {
        self.links.iter().map(|link| link.2.into()).max().unwrap_or(0)
    }
}
