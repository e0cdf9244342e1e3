//! Between questions and the claims of certificates. What a claim's name means is the checker's
//! to say. A certificate comes from a stranger, so no path in it is ever opened.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::num::NonZeroU8;
use std::path::Path;

use mbd_certificate::{Claim, Line, Vertices, percolation as format};
use mbd_checker::{Stated, Subject};
use mbd_core::Rounds;
use mbd_engine::{Bias, Value, Variant};
use mbd_percolation::{Game, Kind};

use crate::error::Error;
use crate::rows::{Answer, Certified, MarkedGraph, Marks, Question, Row, percolation};

/// The rows that certificates prove.
#[derive(Debug, Default)]
pub struct Proved {
    /// Those of the domination game.
    pub rows: Vec<Row>,
    /// Those of the percolation game.
    pub games: Vec<percolation::Row>,
}

impl Proved {
    /// What [`check_stated`] returns, for claims from `path` that the checker has already accepted.
    pub fn by_claims(claims: &[Line], path: &Path) -> Result<(Self, Vec<Option<Stated>>), Error> {
        let rejected = |why| Error::rejected(path.display(), why);
        let (mut rows, mut graphs) = (Vec::new(), Vec::new());
        for line in claims {
            let Line::Claim(claim) = line else { continue };
            let mut question = as_stated(claim)?;
            graphs.push(match mbd_checker::subject(claim).map_err(rejected)? {
                Subject::Stated(stated) => Some(stated),
                Subject::Named(named) => {
                    let (staller, dominated) = (named.staller, named.dominated);
                    question.added =
                        question.added.without(&Marks { dominator: vec![], staller, dominated });
                    (question.graph, question.family) = (named.name, named.family);
                    (question.params, question.content) = (named.params, None);
                    None
                }
            });
            let bounds = Value::from(claim.value).into();
            let answer = Answer { bounds, proof: Some(Certified::default()), ..Answer::default() };
            rows.push(Row::known(question, answer));
        }
        let games = claims.iter().filter_map(claimed).collect();
        Ok((Self { rows, games }, graphs))
    }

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
pub fn check_stated(path: &Path) -> Result<(Proved, Vec<Option<Stated>>), Error> {
    let file = File::open(path).map_err(|cause| Error::about(path.display(), cause))?;
    check_input(file, path)
}

/// As [`check_stated`], for `input` that comes from `path`.
pub(crate) fn check_input(
    input: impl Read,
    path: &Path,
) -> Result<(Proved, Vec<Option<Stated>>), Error> {
    let claims = mbd_checker::check_all(input);
    Proved::by_claims(&claims.map_err(|why| Error::rejected(path.display(), why))?, path)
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
        labels: &claim.labels,
        marks: lists.each_ref().map(Vec::as_slice),
        neighbours: neighbours.iter().map(Vec::as_slice).collect(),
        sets: sets.as_deref(),
    };
    let [Some(dominator), Some(staller)] = claim.bias.0.map(NonZeroU8::new) else {
        return Err(Error::Input("a claim has a bias of 0".into()));
    };
    let variant = Variant::new(claim.game, claim.count, Bias { dominator, staller }, claim.skip);
    let mut question = marked.question(claim.graph.clone(), variant, claim.first);
    question.content = Some(marked.content());
    Ok(question)
}

/// The row that a line claims, if it is a claim about a percolation game.
pub(super) fn claimed(line: &Line) -> Option<percolation::Row> {
    let Line::Percolation(claim) = line else { return None };
    let kind = match claim.game {
        format::Kind::Percolation => Kind::Percolation,
        format::Kind::Limited => Kind::Limited,
        format::Kind::BoxLimited => Kind::BoxLimited,
    };
    let [maker, breaker] = claim.bias.map(u32::from);
    let game = Game { kind, maker, breaker, boost: claim.boost.into() };
    let rounds = Rounds { lower: claim.lower, upper: claim.upper };
    Some(percolation::Row {
        proof: Some(Certified::default()),
        ..percolation::Row::new(game, rounds)
    })
}
