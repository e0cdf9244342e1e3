//! From a value to the lines of its certificate, and from a certificate to its claims.

use std::io::Read;

use mbd_certificate::{Claim, Lemma, Line, Vertices, Writer};
use mbd_checker::Checker;
use mbd_core::{Control, Limits, Value, Variant};
use mbd_solver::{Lemmas, Proofs};

use crate::{Engine, Error, Problem};

/// Checks a certificate with no search, and returns its claims about the domination game.
///
/// # Errors
/// If a step does not hold, or a claim's graph is not the one that it names.
pub fn check(certificate: impl Read) -> Result<Vec<Claim>, Error> {
    mbd_checker::check(certificate).map_err(Error::rejected)
}

/// Finds the lines of one certificate. The problems in it share their lemmas.
#[derive(Default)]
pub struct Certifier(Lemmas);

impl Certifier {
    /// Gives `sink` the new lemmas that prove `value`, and last the claim, which is also returned.
    /// If `control` stops it first there is no claim, and the lemmas given stay valid. Nothing is
    /// checked here.
    ///
    /// # Errors
    /// If that is not the value, or the problem is refused.
    pub fn certify(
        &self,
        engine: &Engine,
        problem: &Problem,
        value: Value,
        control: &Control,
        sink: &mut (dyn FnMut(Line) + Send),
    ) -> Result<Option<Claim>, Error> {
        let (position, Problem { variant, first, .. }) = (problem.position()?, problem);
        let lemma = &mut |lemma| sink(Line::Lemma(lemma));
        let (solver, rules) = (engine.solver(), variant.rules);
        let proofs = solver.prove(&position, rules, *first, value, &self.0, control, lemma)?;
        let claim = proofs.map(|proofs| claim(problem, value, proofs));
        claim.iter().for_each(|claim| sink(Line::Claim(Box::new(claim.clone()))));
        Ok(claim)
    }

    /// Takes over another certificate's lemmas, and gives `sink` the new ones.
    pub fn adopt(
        &self,
        others: impl Iterator<Item = Lemma>,
        sink: &mut dyn FnMut(Line),
    ) -> Result<(), Error> {
        Ok(self.0.adopt(others, &mut |lemma| sink(Line::Lemma(lemma)))?)
    }
}

impl Engine {
    /// The bytes of a certificate of the value, which the checker has accepted; or `None` if a
    /// limit came first. A [`Certifier`] puts many problems in one, and need not hold it in memory.
    pub fn certify(&self, problem: &Problem, limits: &Limits) -> Result<Option<Vec<u8>>, Error> {
        let control = Control::within(limits.clone());
        let Some(value) = self.solve(problem, &control)?.bounds.exact() else { return Ok(None) };
        let (mut bytes, mut checker, mut kept) = (Vec::new(), Checker::default(), Ok(()));
        let mut writer = Writer::new(std::io::Cursor::new(&mut bytes));
        let claim =
            Certifier::default().certify(self, problem, value, &control, &mut |line: Line| {
                if kept.is_ok() {
                    let checked = checker.feed(&line).map_err(Error::rejected);
                    kept = checked.and_then(|()| writer.write(&line).map_err(Error::rejected));
                }
            })?;
        kept.and_then(|()| writer.end_member().map_err(Error::rejected))?;
        Ok(claim.map(|_| bytes))
    }
}

pub(crate) fn claim(problem: &Problem, value: Value, Proofs { upper, lower }: Proofs) -> Claim {
    let (graph, Variant { game, rules }) = (&problem.graph, problem.variant);
    // A graph has at most 256 vertices.
    let list = |vertices: &[usize]| Vertices(vertices.iter().map(|&vertex| vertex as u8).collect());
    let edges = || graph.edges().map(|(a, b)| list(&[a, b])).collect();
    Claim {
        graph: problem.name.clone(),
        labels: graph.labels().to_vec(),
        edges: graph.hyperedges().is_none().then(edges),
        sets: graph.hyperedges().map(|sets| sets.iter().map(|set| list(set)).collect()),
        game,
        count: rules.count,
        bias: rules.bias.into(),
        dominator: list(graph.dominator()),
        staller: list(graph.staller()),
        dominated: list(graph.dominated()),
        skip: rules.skip,
        first: problem.first,
        value: value.into(),
        upper,
        lower,
    }
}
