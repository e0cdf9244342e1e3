//! Between questions and the claims of certificates. What a claim's name means is the checker's
//! to say. A certificate comes from a stranger, so no path in it is ever opened.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::num::NonZeroU8;
use std::path::Path;

use mbd_certificate::{self as format, Bound, Claim, Line, Vertices};
use mbd_checker::{Stated, Subject};
use mbd_solver::{Bias, Bounds, Player, Proofs, Value};

use crate::error::Error;
use crate::rows::{
    Answer, Board, Certified, Labels, MarkedGraph, Marks, Question, Row, Variant, percolation,
};

/// The rows that certificates prove.
#[derive(Debug, Default)]
pub struct Proved {
    /// Those of the domination game.
    pub rows: Vec<Row>,
    /// Those of the percolation game.
    pub games: Vec<percolation::Row>,
}

impl Proved {
    /// Adds the rows of `other`.
    pub fn extend(&mut self, other: Self) {
        self.rows.extend(other.rows);
        self.games.extend(other.games);
    }
}

/// Checks the certificate at `path` without the solver, and returns the rows that it proves.
/// A row whose name could not be confirmed has a [`Question::content`].
///
/// # Errors
/// [`Error::Input`] if the file cannot be opened. [`Error::Rejected`] if a step does not hold, or
/// a claim's graph is not the one that its name builds.
pub fn check(path: &Path) -> Result<Proved, Error> {
    check_stated(path).map(|(proved, _)| proved)
}

/// As [`check`], with each row's graph if its name could not be confirmed.
///
/// # Errors
/// As [`check`].
pub fn check_stated(path: &Path) -> Result<(Proved, Vec<Option<Stated>>), Error> {
    let file = File::open(path).map_err(|cause| Error::about(path.display(), cause))?;
    read(file, path)
}

/// As [`check`], for `input` that comes from `path`.
pub(crate) fn rows_proved(input: impl Read, path: &Path) -> Result<Proved, Error> {
    read(input, path).map(|(proved, _)| proved)
}

fn read(input: impl Read, path: &Path) -> Result<(Proved, Vec<Option<Stated>>), Error> {
    let rejected = |why| Error::rejected(path.display(), why);
    let claims = mbd_checker::check_all(input).map_err(rejected)?;
    let (mut rows, mut graphs) = (Vec::new(), Vec::new());
    for line in &claims {
        let Line::Claim(claim) = line else { continue };
        let mut question = as_stated(claim)?;
        graphs.push(match mbd_checker::subject(claim).map_err(rejected)? {
            Subject::Stated(stated) => Some(stated),
            Subject::Named(named) => {
                let (staller, dominated) = (named.staller, named.dominated);
                question = Question {
                    graph: named.name,
                    family: named.family,
                    params: named.params,
                    content: None,
                    added: question.added.without(&Marks { dominator: vec![], staller, dominated }),
                    ..question
                };
                None
            }
        });
        let value = value_of(claim);
        let bounds = Bounds { lower: value, upper: value };
        let answer = Answer { bounds, proof: Some(Certified::default()), ..Answer::default() };
        rows.push(Row { question, answer, new_nodes: 0 });
    }
    let games = claims.iter().filter_map(super::percolation::claimed).collect();
    Ok((Proved { rows, games }, graphs))
}

impl Question {
    /// Its graph's name in a certificate. A file such as `run:3` gets `./` before its name, which
    /// would otherwise be taken for a family's.
    #[must_use]
    pub fn certified_name(&self) -> String {
        let is_ambiguous = self.content.is_some() && !mbd_checker::names_file(&self.graph);
        format!("{}{}", if is_ambiguous { "./" } else { "" }, self.graph)
    }
}

/// The claim that `question`, which is about `board`, has this value.
pub(crate) fn claim(board: &Board, question: &Question, value: Value, proofs: Proofs) -> Claim {
    let graph = &board.graph;
    let byte = |&vertex: &usize| u8::try_from(vertex).expect("a graph has at most 256 vertices");
    let list = |vertices: &[usize]| Vertices(vertices.iter().map(byte).collect());
    let edges_from = |a| graph.neighbours(a).iter().filter(move |&&b| a < b).map(move |&b| [a, b]);
    let edges = (0..graph.order()).flat_map(edges_from).map(|edge| list(&edge));
    let Bias { dominator, staller } = question.rules.bias;
    Claim {
        graph: question.certified_name(),
        labels: graph.labels().to_vec(),
        edges: graph.hyperedges().is_none().then(|| edges.collect()),
        sets: graph.hyperedges().map(|sets| sets.iter().map(|set| list(set)).collect()),
        game: question.game,
        count: question.rules.count,
        bias: format::Bias([dominator.get(), staller.get()]),
        dominator: list(graph.dominator()),
        staller: list(graph.staller()),
        dominated: list(graph.dominated()),
        skip: question.rules.skip,
        first: question.first,
        value: match value {
            Value::Finite(moves) => Bound::Finite(moves.try_into().unwrap_or(u16::MAX)),
            Value::Infinite => Bound::Infinite,
        },
        upper: proofs.upper,
        lower: proofs.lower,
    }
}

pub(crate) fn value_of(claim: &Claim) -> Value {
    match claim.value {
        Bound::Finite(moves) => Value::Finite(moves.into()),
        Bound::Infinite => Value::Infinite,
    }
}

/// The question about the graph that a claim states, whatever its name.
pub(crate) fn as_stated(claim: &Claim) -> Result<Question, Error> {
    let numbers = |list: &Vertices| {
        Vec::from_iter(list.0.iter().map(|&vertex| usize::from(vertex)).collect::<BTreeSet<_>>())
    };
    let order = claim.labels.len();
    let edges: BTreeSet<_> = claim.edges.iter().flatten().map(numbers).collect();
    let mut neighbours = vec![Vec::new(); order];
    for edge in &edges {
        if let &[a, b] = edge.as_slice()
            && b < order
        {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
    }
    let sets: Option<Vec<_>> = claim.sets.as_ref().map(|sets| sets.iter().map(numbers).collect());
    let lists = [&claim.dominator, &claim.staller, &claim.dominated].map(numbers);
    let marked = MarkedGraph {
        marks: lists.each_ref().map(Vec::as_slice),
        neighbours: neighbours.iter().map(Vec::as_slice).collect(),
        sets: sets.as_deref(),
    };
    let [dominator, staller, dominated] = marked
        .marks
        .map(|list| list.iter().filter_map(|&v| claim.labels.get(v).cloned()).collect());
    let marks = Marks { dominator, staller, dominated };
    let (variant, first) = rules_of(claim)?;
    Ok(Question {
        id: marked.id(variant, first),
        graph: claim.graph.clone(),
        family: "file".to_owned(),
        params: Vec::new(),
        order,
        labels: Labels::new(&claim.labels),
        content: Some(marked.content()),
        added: marks.clone(),
        marks,
        game: variant.game,
        rules: variant.rules,
        first,
    })
}

fn rules_of(claim: &Claim) -> Result<(Variant, Player), Error> {
    let &Claim { game, count, skip, first, .. } = claim;
    let [Some(dominator), Some(staller)] = claim.bias.0.map(NonZeroU8::new) else {
        return Err(Error::Input("a claim has a bias of 0".into()));
    };
    Ok((Variant::new(game, count, Bias { dominator, staller }, skip), first))
}
