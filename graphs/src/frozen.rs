//! A name with the graphs of its files, as one line of text.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::parse::parse;
use crate::term::Term;
use crate::{Error, Files, Graph, MAX_ORDER, Range};

/// The version of the frozen form, and that of a frozen series, which has `members`.
const VERSION: u32 = 1;
const SERIES_VERSION: u32 = 2;
/// As a series, where a column has a fixed part.
const FIXED_VERSION: u32 = 3;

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
    fixed: Vec<Vec<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    dominator: Vec<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    staller: Vec<usize>,
}

/// The name alone if it is one term that mentions no file, and otherwise a line of JSON.
pub(crate) fn freeze(name: &str, terms: &[Term<Range>]) -> String {
    let given = terms.iter().flat_map(Term::files).unique_by(|file| &file.name);
    let files: BTreeMap<_, _> =
        given.map(|file| (file.name.clone(), Content::of(&file.graph))).collect();
    let names = || terms.iter().map(Term::to_string).collect();
    let (version, members) = match terms {
        _ if files.values().any(|file| !file.fixed.is_empty()) => (FIXED_VERSION, names()),
        [_] if files.is_empty() => return name.to_owned(),
        [_] => (VERSION, Vec::new()),
        _ => (SERIES_VERSION, names()),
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
        SERIES_VERSION | FIXED_VERSION if !frozen.members.is_empty() => frozen.members,
        SERIES_VERSION | FIXED_VERSION => {
            return Err(Error::Frozen("its series is empty".to_owned()));
        }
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
            fixed: graph.fixed().to_vec(),
            dominator: graph.dominator().to_vec(),
            staller: graph.staller().to_vec(),
        }
    }

    fn graph(self) -> Option<Graph> {
        let order = self.labels.len();
        let sound = order <= MAX_ORDER
            && self.edges.iter().all(|&(a, b)| a < b && b < order)
            && self.dominator.iter().chain(&self.staller).all(|&vertex| vertex < order)
            && self.hyperedges.iter().flatten().flatten().all(|&vertex| vertex < order);
        let graph = sound.then(|| match self.hyperedges {
            Some(sets) => {
                Some(Graph::hypergraph(self.labels, sets).claimed(&self.dominator, &self.staller))
            }
            None => Graph::new(self.labels, self.edges).into_column(self.links, self.fixed).ok(),
        });
        graph??.with_ids(self.ids)
    }
}
