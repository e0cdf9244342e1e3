//! Where a graph comes from: a family's name, or a user's own graph, packed for the page's address.

use std::io::{BufReader, Read, Write};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use mbd_drawing::svg::Point;
use mbd_engine::{Format, Graph, Mark, Problem};
use mbd_graphs::{Graphs, Weights};
use serde::{Deserialize, Serialize};

use crate::Result;

/// The most graphs that are read from one file.
const MAX_GRAPHS: usize = 10_000;
/// Room for the largest hypergraph, with four bytes for each vertex of each set.
const MAX_UNPACKED: u64 = 80 << 20;

/// A family's name if `data` is empty, and otherwise a title with a packed [`Own`].
#[derive(Serialize, Deserialize)]
pub struct Source {
    graph: String,
    data: String,
}

impl Source {
    pub fn problem(&self) -> Result<Problem> {
        if self.data.is_empty() {
            return Ok(Problem::named(&self.graph)?);
        }
        let own = Own::unpack(&self.data).map_err(|_| "the graph in it is damaged or cut short")?;
        let mut problem = Problem::new(own.graph()?);
        problem.name.clone_from(&self.graph);
        Ok(problem)
    }
}

/// A user's own graph. Links hold this form, so it changes only with the address's version.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Own {
    labels: Vec<String>,
    edges: Vec<(usize, usize)>,
    sets: Option<Vec<Vec<usize>>>,
    /// With y upwards.
    points: Vec<Point>,
    dominator: Vec<usize>,
    staller: Vec<usize>,
}

impl Own {
    fn of(graph: &Graph) -> Self {
        Self {
            labels: graph.labels().to_vec(),
            edges: graph.edges().collect(),
            sets: graph.hyperedges().map(<[_]>::to_vec),
            points: graph.coordinates().unwrap_or_default().to_vec(),
            dominator: graph.dominator().to_vec(),
            staller: graph.staller().to_vec(),
        }
    }

    fn graph(self) -> Result<Graph> {
        let mut graph = match self.sets {
            Some(sets) => Graph::from_sets(&self.labels, sets)?,
            None => Graph::from_edges(&self.labels, self.edges)?,
        };
        for (mark, vertices) in [(Mark::Dominator, self.dominator), (Mark::Staller, self.staller)] {
            for vertex in vertices {
                graph.mark(mark, self.labels.get(vertex).ok_or("a claim is of no vertex")?)?;
            }
        }
        Ok(graph.with_coordinates(self.points.into_iter().map(Some)))
    }

    fn pack(&self) -> Result<String> {
        let mut packed = ZlibEncoder::new(Vec::new(), Compression::default());
        packed.write_all(&serde_json::to_vec(self)?)?;
        Ok(BASE64.encode(packed.finish()?))
    }

    fn unpack(data: &str) -> Result<Self> {
        let packed = BASE64.decode(data)?;
        let json = ZlibDecoder::new(&packed[..]).take(MAX_UNPACKED);
        Ok(serde_json::from_reader(BufReader::new(json))?)
    }
}

/// The `data` of a drawn graph.
pub fn pack(own: Own) -> Result<String> {
    Own::of(&own.graph()?).pack()
}

/// The name and the title of each format.
pub fn formats() -> Vec<(String, &'static str)> {
    Format::all().map(|format| (format.to_string(), format.title())).collect()
}

#[derive(Deserialize)]
pub struct File {
    /// Pasted text has none.
    name: Option<String>,
    format: Option<String>,
    header: Option<bool>,
    weights: Option<Weights>,
    #[serde(default)]
    undirected: bool,
    /// Which of its graphs is wanted, from 1.
    number: usize,
}

#[derive(Serialize)]
pub struct Reading {
    source: Source,
    /// How many graphs there are to choose from.
    graphs: usize,
    summary: String,
}

pub fn read(file: File, bytes: &[u8]) -> Result<Reading> {
    let File { name, format, header, weights, undirected, number } = file;
    let format = format.map(|format| format.parse()).transpose()?;
    let reading = mbd_graphs::Reading { format, header, weights, undirected };
    let mut graphs = Graphs::from_bytes(bytes, name.as_deref(), reading);
    let all: Vec<_> = graphs.by_ref().take(MAX_GRAPHS).collect::<std::result::Result<_, _>>()?;
    let (file, count) = (name.as_deref().unwrap_or("the input"), all.len());
    let graph = all.get(number.wrapping_sub(1)).ok_or_else(|| match count {
        0 => format!("{file}: there is no graph in it"),
        _ => format!("{file}: it has no graph #{number}, only #1 to #{count}"),
    })?;
    let member = if count > 1 { format!("#{number}") } else { String::new() };
    let format = Graphs::format(&graphs).map_or("", Format::title);
    let mut summary = format!("Read {file}{member} as {format}: {}.", graph.counts());
    if graphs.next().is_some() {
        summary += &format!(" Only its first {MAX_GRAPHS} graphs can be chosen.");
    }
    let title = format!("{}{member}", name.as_deref().unwrap_or("pasted graph"));
    let source = Source { graph: title, data: Own::of(graph).pack()? };
    Ok(Reading { source, graphs: count, summary })
}
