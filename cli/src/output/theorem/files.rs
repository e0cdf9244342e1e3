//! The graphs and columns that a theorem states for the files in its family's name.

use itertools::Itertools;
use mbd_certificate::Vertices;
use mbd_certificate::theorem::File;
use serde_json::{Value as Json, json};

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

pub(super) fn fields(file: &File) -> Json {
    let [edges, links] = [&file.edges, &file.links].map(|lists| pairs(file, lists).collect_vec());
    json!({ "name": file.name, "labels": file.labels, "edges": edges, "links": links })
}

fn pairs<'a>(file: &'a File, lists: &'a [Vertices]) -> impl Iterator<Item = Vec<&'a String>> {
    lists.iter().map(|list| list.0.iter().map(|&v| &file.labels[usize::from(v)]).collect())
}

/// A family's name, in which `rename` may put other text for each part between brackets and commas.
pub fn renamed(name: &str, rename: impl Fn(&str) -> Option<String>) -> String {
    const SIGNS: [char; 3] = ['(', ',', ')'];
    let part = |text: &str| {
        let (part, sign) = text.split_at(text.trim_end_matches(SIGNS).len());
        rename(part).unwrap_or_else(|| part.to_owned()) + sign
    };
    name.split_inclusive(SIGNS).map(part).collect()
}
