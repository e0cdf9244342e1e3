//! The graphs and columns that a theorem states for the files in its family's name.

use itertools::Itertools;
use mbd_certificate::Vertices;
use mbd_certificate::theorem::File;

use super::Statement;

/// A file's name in a theorem. No checker can confirm that the file holds what the theorem states.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Unconfirmed {
    name: String,
    noun: &'static str,
    content: String,
}

impl Unconfirmed {
    /// Those of all the statements, each once.
    pub fn among(statements: &[Statement]) -> Vec<Self> {
        statements.iter().flat_map(|statement| &statement.files).map(Self::of).unique().collect()
    }

    /// Puts words such as `stated column 1` for each such name, and returns a line to explain each.
    pub fn replace(statements: &mut [Statement]) -> Vec<String> {
        let legend = Self::among(statements);
        for statement in statements {
            statement.graph = renamed(&statement.graph, |name| {
                let entry = Self::of(statement.files.iter().find(|file| file.name == name)?);
                let place = legend.iter().position(|known| *known == entry)?;
                Some(format!("stated {} {}", entry.noun, place + 1))
            });
        }
        let line = |(number, Self { name, noun, content })| {
            format!("stated {noun} {number}: {content} (the name {name:?} is not confirmed)")
        };
        (1..).zip(legend).map(line).collect()
    }

    /// A warning that says what is proved in its place.
    pub fn warning(&self) -> String {
        let Self { name, noun, content } = self;
        format!("The name {name:?} is not confirmed. The {noun} proved has {content}")
    }

    fn of(file: &File) -> Self {
        Self { name: file.name.clone(), noun: noun(file), content: describe(file) }
    }
}

pub fn noun(file: &File) -> &'static str {
    if file.links.is_empty() { "graph" } else { "column" }
}

/// Such as `order 2, vertices a b, edges a b, a a+`: the edges as a column's file has them.
pub fn describe(file: &File) -> String {
    let spelt = |label: &String| {
        let is_plain = !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || c == '.');
        if is_plain { label.clone() } else { format!("{label:?}") }
    };
    let edges = pairs(file, &file.edges).map(|pair| pair.into_iter().map(spelt).join(" "));
    let links = pairs(file, &file.links).map(|pair| pair.into_iter().map(spelt).join(" ") + "+");
    let edges = edges.chain(links).join(", ");
    let (order, vertices) = (file.labels.len(), file.labels.iter().map(spelt).join(" "));
    let edges = if edges.is_empty() { "no edges".to_owned() } else { format!("edges {edges}") };
    format!("order {order}, vertices {vertices}, {edges}")
}

fn pairs<'a>(file: &'a File, lists: &'a [Vertices]) -> impl Iterator<Item = Vec<&'a String>> {
    lists.iter().map(|list| list.0.iter().map(|&v| &file.labels[usize::from(v)]).collect())
}

/// A family's name, in which `rename` may put other text for each part between brackets and commas.
fn renamed(name: &str, rename: impl Fn(&str) -> Option<String>) -> String {
    const SIGNS: [char; 3] = ['(', ',', ')'];
    let part = |text: &str| {
        let (part, sign) = text.split_at(text.trim_end_matches(SIGNS).len());
        rename(part).filter(|_| sign != "(").unwrap_or_else(|| part.to_owned()) + sign
    };
    name.split_inclusive(SIGNS).map(part).collect()
}
