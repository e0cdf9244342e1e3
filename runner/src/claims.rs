//! Between questions and the claims of certificates. The checker takes a claim's graph as given;
//! here it is confirmed to be the graph that the claim names.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;

use mbd_certificate::{self as format, Bound, Claim, Vertices};
use mbd_graphs::Spec;
use mbd_solver::{Bounds, Player, Proofs, Skip, Value};

use crate::plan::parse;
use crate::question::{Board, rules_with};
use crate::{Answer, Certified, Error, Marks, Question, Row};

/// Checks the certificate at `path` without the solver, and returns the rows that it proves.
///
/// # Errors
/// [`Error::Input`] if the file cannot be opened. [`Error::Rejected`] if a step does not hold, or
/// a claim's graph is not the one that its name builds.
pub fn check(path: &Path) -> Result<Vec<Row>, Error> {
    let file = File::open(path).map_err(|cause| Error::about(path.display(), cause))?;
    let claims = mbd_checker::check(&file).map_err(|why| Error::rejected(path.display(), why))?;
    let row = |claim: &Claim| {
        let question = question_of(claim).map_err(|why| Error::rejected(path.display(), why))?;
        let value = value_of(claim);
        let bounds = Bounds { lower: value, upper: value };
        let answer = Answer { bounds, proof: Some(Certified::default()), ..Answer::default() };
        Ok(Row { question, answer, new_nodes: 0 })
    };
    claims.iter().map(row).collect()
}

/// The claim that `question` has this value.
pub(crate) fn claim(question: &Question, value: Value, proofs: Proofs) -> Result<Claim, Error> {
    let spec: Spec = parse(&question.graph)?;
    let board = Board::new(&spec, &question.added)?;
    let graph = &board.graph;
    let byte = |&vertex: &usize| u8::try_from(vertex).expect("a graph has at most 256 vertices");
    let list = |vertices: &[usize]| Vertices(vertices.iter().map(byte).collect());
    let edges_from = |a| graph.neighbours(a).iter().filter(move |&&b| a < b).map(move |&b| [a, b]);
    Ok(Claim {
        graph: question.graph.clone(),
        labels: graph.labels().to_vec(),
        edges: Some((0..graph.order()).flat_map(edges_from).map(|edge| list(&edge)).collect()),
        sets: None,
        game: Default::default(),
        count: Default::default(),
        bias: Default::default(),
        dominator: list(graph.dominator()),
        staller: list(graph.staller()),
        dominated: list(graph.dominated()),
        skip: match question.rules.skip {
            Skip::None => format::Skip::None,
            Skip::Dominator => format::Skip::Dominator,
            Skip::Staller => format::Skip::Staller,
            Skip::Must => format::Skip::Must,
        },
        first: match question.first {
            Player::Dominator => format::Player::Dominator,
            Player::Staller => format::Player::Staller,
        },
        value: match value {
            Value::Finite(moves) => Bound::Finite(moves.try_into().unwrap_or(u16::MAX)),
            Value::Infinite => Bound::Infinite,
        },
        upper: proofs.upper,
        lower: proofs.lower,
    })
}

pub(crate) fn value_of(claim: &Claim) -> Value {
    match claim.value {
        Bound::Finite(moves) => Value::Finite(moves.into()),
        Bound::Infinite => Value::Infinite,
    }
}

/// The question that a claim answers. It may add marks to those of its name, but must have them all.
pub(crate) fn question_of(stated: &Claim) -> Result<Question, Error> {
    let spec: Spec = parse(&stated.graph)?;
    let [dominator, staller, dominated] = marked(stated).map(Vec::from_iter);
    let skip = match stated.skip {
        format::Skip::None => Skip::None,
        format::Skip::Dominator => Skip::Dominator,
        format::Skip::Staller => Skip::Staller,
        format::Skip::Must => Skip::Must,
    };
    let first = match stated.first {
        format::Player::Dominator => Player::Dominator,
        format::Player::Staller => Player::Staller,
    };
    let implied = Board::new(&spec, &Marks::default())?.implied;
    let board = Board::new(&spec, &Marks { dominator, staller, dominated }.without(&implied))?;
    let question = board.question(rules_with(&[skip])[0], first);
    let built = claim(&question, value_of(stated), Proofs { upper: vec![], lower: vec![] })?;

    let vertices = |claim: &Claim| BTreeSet::from_iter(claim.labels.clone());
    let edges =
        |claim: &Claim| BTreeSet::from_iter(claim.edges.iter().flatten().map(|e| labels(claim, e)));
    let comparisons = [
        ("vertices", vertices(stated) == vertices(&built)),
        ("edges", edges(stated) == edges(&built)),
        ("marked vertices", marked(stated) == marked(&built)),
    ];
    match comparisons.into_iter().find(|&(_, same)| !same) {
        None => Ok(question),
        Some((part, _)) => {
            Err(Error::Input(format!("a claim names {spec}, but its {part} are not that graph's")))
        }
    }
}

fn marked(claim: &Claim) -> [BTreeSet<String>; 3] {
    [&claim.dominator, &claim.staller, &claim.dominated].map(|list| labels(claim, list))
}

fn labels(claim: &Claim, list: &Vertices) -> BTreeSet<String> {
    list.0.iter().filter_map(|&vertex| claim.labels.get(usize::from(vertex)).cloned()).collect()
}
