//! The graphs, columns and strips that a certificate states where a name has a file.

use itertools::Itertools;
use mbd_certificate::Vertices;
use mbd_certificate::theorem::File;
use mbd_checker::Stated;
use mbd_core::text::label_list;

use super::Statement;

/// A name with a file in a certificate. No checker can confirm that the file holds what is stated.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Unconfirmed {
    name: String,
    noun: &'static str,
    content: String,
}

impl Unconfirmed {
    /// Those of all the statements, each once.
    pub fn among(statements: &[Statement]) -> Vec<Self> {
        let files = statements.iter().flat_map(|statement| &statement.files).map(Self::of);
        statements.iter().filter_map(Self::of_strip).chain(files).unique().collect()
    }

    /// The graph that a claim states, as in `order 2, size 1, graph6 A_ with the vertices a,b in
    /// that order`. Marks are given by label, so labels are left out only if they are the numbers.
    pub fn graph(name: &str, stated: &Stated) -> Self {
        let (labels, order) = (label_list(&stated.labels), stated.labels.len());
        let form = match &stated.graph6 {
            Some(text) if labels == (0..order).join(",") => format!("graph6 {text}"),
            Some(text) => format!("graph6 {text} with the vertices {labels} in that order"),
            None => {
                let sets = stated.sets().into_iter().flatten();
                let sets = sets.map(|set| format!(" {{{}}}", label_list(set))).join("");
                format!("vertices {labels}, sets{sets}")
            }
        };
        let content = format!("order {order}, size {}, {form}", stated.edges.len());
        Self { name: name.to_owned(), noun: "graph", content }
    }

    /// Puts its stand-in for each such name, and returns their legend.
    pub fn replace(statements: &mut [Statement]) -> Vec<String> {
        let all = Self::among(statements);
        for statement in statements {
            if let Some(stand_in) = Self::of_strip(statement).and_then(|it| it.stand_in(&all)) {
                // The marks by label are part of the name, and the strip has its own.
                (statement.graph, statement.marks) = (stand_in, Default::default());
            }
            statement.graph = renamed(&statement.graph, |name| {
                Self::of(statement.files.iter().find(|file| file.name == name)?).stand_in(&all)
            });
        }
        Self::legend(all)
    }

    /// Words such as `stated column 1`, by its place among `all`.
    pub fn stand_in(&self, all: &[Self]) -> Option<String> {
        Some(format!("stated {} {}", self.noun, all.iter().position(|known| known == self)? + 1))
    }

    /// A line to explain each stand-in.
    pub fn legend(all: Vec<Self>) -> Vec<String> {
        let line = |(number, Self { name, noun, content })| {
            format!("stated {noun} {number}: {content} (the name {name:?} is not confirmed)")
        };
        (1..).zip(all).map(line).collect()
    }

    /// A warning that says what is proved in its place.
    pub fn warning(&self) -> String {
        let Self { name, noun, content } = self;
        format!("The name {name:?} is not confirmed. The {noun} proved has {content}")
    }

    fn of_strip(statement: &Statement) -> Option<Self> {
        Some(Self {
            name: statement.graph.clone(),
            noun: "strip",
            content: statement.strip_in_full()?.concat(),
        })
    }

    fn of(file: &File) -> Self {
        Self { name: file.name.clone(), noun: noun(file), content: describe(file) }
    }
}

fn noun(file: &File) -> &'static str {
    if file.links.is_empty() { "graph" } else { "column" }
}

/// A label, in quotes unless it is plain.
pub fn spelt(label: &str) -> String {
    let is_plain = !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || c == '.');
    if is_plain { label.to_owned() } else { format!("{label:?}") }
}

/// Such as `order 2, vertices a b, edges a b, a a+`: the edges as a column's file has them.
fn describe(file: &File) -> String {
    let spelt = |label: &String| spelt(label);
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
