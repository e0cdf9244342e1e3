//! Graphs, rules and limits, as Python passes them: the named tuples of `_boards` and `_options`.

use std::num::NonZeroU8;
use std::path::PathBuf;
use std::time::Duration;

use mbd_drawing::Names;
use mbd_engine::{Bias, Graph, Method, Player, Variant};
use mbd_graphs::{Files, Pattern, Spec};
use mbd_runner::{Error, Marks, Settings, Variants};
use pyo3::prelude::*;
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use crate::error::guarded;

/// A name or, if there are labels, a graph of the user's under that name.
#[derive(FromPyObject)]
pub struct Source {
    pub name: String,
    pub labels: Option<Vec<String>>,
    edges: Vec<(usize, usize)>,
    sets: Option<Vec<Vec<usize>>>,
    points: Option<Vec<(f64, f64)>>,
    /// What the name's files held when they were solved.
    frozen: Option<String>,
    reading: Reading,
}

/// What the user says where a file leaves a doubt.
#[derive(FromPyObject)]
pub struct Reading {
    format: Option<String>,
    header: Option<bool>,
    weights: Option<String>,
    undirected: bool,
}

impl Reading {
    pub fn parse(&self) -> Result<mbd_graphs::Reading, Error> {
        let format = self.format.as_deref().map(str::parse).transpose();
        Ok(mbd_graphs::Reading {
            format: format.map_err(|cause| Error::about("input_format", cause))?,
            header: self.header,
            weights: self.weights.as_deref().map(word).transpose()?,
            undirected: self.undirected,
        })
    }
}

impl Source {
    /// The user's graph, unless this is only a name.
    pub fn given(&self) -> Result<Option<Graph>, Error> {
        let Some(labels) = &self.labels else { return Ok(None) };
        let graph = match &self.sets {
            Some(sets) => Graph::from_sets(labels, sets.clone())?,
            None => Graph::from_edges(labels, self.edges.iter().copied())?,
        };
        Ok(Some(self.place(graph)))
    }

    /// The same graph at the source's points, if there are any.
    pub fn place(&self, graph: Graph) -> Graph {
        match &self.points {
            Some(points) => graph.with_coordinates(points.iter().copied().map(Some)),
            None => graph,
        }
    }

    /// The one graph that it stands for.
    pub fn spec(&self) -> Result<Spec, Error> {
        Ok(match &self.frozen {
            Some(frozen) => Pattern::thaw(frozen)?.only()?,
            None => Spec::parse_in(&self.name, &mut self.files()?)?,
        })
    }

    /// Where the name leads.
    pub fn files(&self) -> Result<Files, Error> {
        let given = self.given().map_err(|cause| Error::about(&self.name, cause))?;
        Ok(match given {
            Some(graph) => Files::of_graph(&self.name, graph),
            None => Files::on_disk(self.reading.parse()?),
        })
    }
}

/// Whether a source is sound and needs no file, so that it can wait to be solved with others.
#[pyfunction]
pub fn can_wait(source: Source) -> PyResult<bool> {
    guarded(|| {
        let is_named = || Pattern::parse_in(&source.name, &mut Files::none()).is_ok();
        Ok(source.given().is_ok_and(|graph| graph.is_some() || is_named()))
    })
}

/// What is asked of each graph. No list of choices is empty, and only a sweep has several rules.
#[derive(FromPyObject)]
pub struct Question {
    firsts: Vec<String>,
    games: Vec<String>,
    counts: Vec<String>,
    biases: Vec<(NonZeroU8, NonZeroU8)>,
    skips: Vec<String>,
    method: String,
    pub at_most: Option<u32>,
    /// Whether the user wrote `maker` or `breaker`.
    says_maker: bool,
    dominator: Vec<String>,
    staller: Vec<String>,
    dominated: Vec<String>,
    pub reading: Reading,
}

impl Question {
    pub fn firsts(&self) -> Result<Vec<Player>, Error> {
        words(&self.firsts)
    }

    pub fn method(&self) -> Result<Method, Error> {
        word(&self.method)
    }

    pub fn variants(&self) -> Result<Variants, Error> {
        let biases = self.biases.iter().map(|&(dominator, staller)| Bias { dominator, staller });
        Ok(Variants {
            games: words(&self.games)?,
            counts: words(&self.counts)?,
            biases: biases.collect(),
            skips: words(&self.skips)?,
        })
    }

    /// The one variant, if its rules make a game.
    pub fn variant(&self) -> Result<Variant, Error> {
        let Variants { games, counts, biases, skips } = self.variants()?;
        Ok(Variant::checked(games[0], counts[0], biases[0], skips[0])?)
    }

    pub fn marks(&self) -> Marks {
        let [dominator, staller, dominated] =
            [&self.dominator, &self.staller, &self.dominated].map(Vec::clone);
        Marks { dominator, staller, dominated }
    }

    pub fn names(&self) -> Names {
        if self.says_maker { Names::MakerBreaker } else { Names::default() }
    }

    pub fn check_words(&self, is_hypergraph: bool) -> Result<(), Error> {
        mbd_report::wording::admit(self.names(), is_hypergraph)
    }
}

fn word<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    T::deserialize(text.into_deserializer()).map_err(|why: value::Error| Error::about(text, why))
}

fn words<T: DeserializeOwned>(list: &[String]) -> Result<Vec<T>, Error> {
    list.iter().map(|text| word(text)).collect()
}

/// What a call may use of the machine, and where it keeps things. Times are in microseconds.
#[derive(FromPyObject)]
pub struct Resources {
    threads: Option<usize>,
    memory: Option<u64>,
    time_limit: Option<u64>,
    row_limit: Option<u64>,
    store: Option<PathBuf>,
    store_size: Option<u64>,
    certificate: Option<PathBuf>,
}

impl From<Resources> for Settings {
    fn from(given: Resources) -> Self {
        Self {
            threads: given.threads,
            memory: given.memory.map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX)),
            time_limit: given.time_limit.map(Duration::from_micros),
            row_limit: given.row_limit.map(Duration::from_micros),
            store: given.store,
            store_size: given.store_size,
            certificate: given.certificate,
            ..Self::default()
        }
    }
}

/// The seconds in a time such as `10m`, if it is one.
#[pyfunction]
pub fn seconds(text: &str) -> Option<f64> {
    mbd_runner::parse_time(text).ok().map(|time| time.as_secs_f64())
}

/// The bytes in a size such as `4G`, if it is one.
#[pyfunction]
pub fn size(text: &str) -> Option<u64> {
    mbd_runner::parse_size(text).ok()
}

/// The biases in a text such as `1..3:1..3`, if it is one.
#[pyfunction]
pub fn biases(text: &str) -> Option<Vec<(NonZeroU8, NonZeroU8)>> {
    let all = mbd_runner::parse_biases(text).ok()?;
    Some(all.into_iter().map(|bias| (bias.dominator, bias.staller)).collect())
}
