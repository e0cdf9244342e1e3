//! The certificate of a census's matches. They share its lemmas, so they are proved in turn.

use std::time::Duration;

use mbd_certificate::Line;
use mbd_engine::{Certifier, Control, Engine, Limits, Problem, Value};

use crate::error::Error;
use crate::proofs::ProofFile;

/// The values that one match rests on, each with its problem.
pub(super) type Claims = Vec<(Problem, Value)>;

pub(super) struct Verifier {
    pub engine: Engine,
    pub certifier: Certifier,
    pub file: ProofFile,
    /// What ends every proof, and the time that each may take.
    pub limits: (Limits, Option<Duration>),
}

impl Verifier {
    /// Tells for each match whether it was proved within the limits. By then the checker has
    /// accepted those proofs, and they are on the disk.
    pub(super) fn certify(&mut self, matches: &[&Claims]) -> Result<Vec<bool>, Error> {
        if matches.is_empty() {
            return Ok(Vec::new());
        }
        let Self { engine, certifier, file, limits } = self;
        // A certificate ends with a claim, so an unfinished proof is followed by the last one again.
        let mut last_claim = None;
        let prove = |sink: &mut (dyn FnMut(Line) + Send)| {
            let mut is_open = false;
            let mut prove = |(problem, value): &(Problem, Value)| {
                let control = Control::within(limits.0.clone().with_time(limits.1));
                if control.is_stopped() {
                    return Ok(false);
                }
                let claim = match certifier.certify(engine, problem, *value, &control, sink) {
                    Err(mbd_engine::Error::Solver(mbd_core::Error::Contradiction)) => {
                        let why = "the value that the search found cannot be proved";
                        return Err(Error::rejected(&problem.name, why));
                    }
                    claim => claim?,
                };
                is_open = claim.is_none();
                last_claim = claim.or(last_claim.take());
                Ok(!is_open)
            };
            let mut all = |claims: &Claims| {
                claims.iter().try_fold(true, |so_far, claim| Ok(so_far && prove(claim)?))
            };
            let proved: Result<Vec<_>, Error> = matches.iter().map(|claims| all(claims)).collect();
            if let Some(claim) = last_claim.as_ref().filter(|_| is_open) {
                sink(Line::Claim(Box::new(claim.clone())));
            }
            proved
        };
        let proved = file.append("the census's matches", || (), prove)??;
        if last_claim.is_some() {
            file.commit()?;
        }
        Ok(proved)
    }
}
