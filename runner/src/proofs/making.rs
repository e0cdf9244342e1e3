//! Making certificates. A run's rows of the domination game share one, and a percolation row has
//! its own.

use std::fs::File;
use std::path::Path;

use mbd_certificate::{Lemma, Line, Reader, Version};
use mbd_engine::{Certifier, Control, Engine, Problem, Value};
use mbd_percolation::Solver;

use super::ProofFile;
use super::claims::claimed;
use crate::error::Error;
use crate::rows::Certified;
use crate::rows::percolation::{Row, name};

/// A file's lemmas. One that cannot be read is proved again, as are all after it.
pub(crate) fn lemmas_in(path: &Path) -> Result<impl Iterator<Item = Lemma> + use<>, Error> {
    let file = File::open(path).map_err(|cause| Error::about(path.display(), cause))?;
    let lines = Reader::new(file).map_err(|why| Error::rejected(path.display(), why))?;
    Ok(lines.map_while(|line| if let Ok(Line::Lemma(it)) = line { Some(it) } else { None }))
}

/// Takes over the lemmas in another's file, checking those that are new.
pub(crate) fn adopt(
    (certifier, proof_file): &mut (Certifier, ProofFile),
    path: &Path,
) -> Result<(), Error> {
    let others = lemmas_in(path)?;
    let (subject, mut adopted) = (path.display().to_string(), Ok(()));
    let checked =
        proof_file.append(&subject, || (), |sink| adopted = certifier.adopt(others, sink));
    adopted.map_err(Error::from).and(checked)
}

/// Proves the value of the row called `subject`, and returns once the checker has accepted it and
/// the proof is on the disk. `None` means that `control` was stopped first. After an error, no more
/// can be proved.
pub(crate) fn certify(
    (certifier, proof_file): &mut (Certifier, ProofFile),
    engine: &Engine,
    (subject, problem, value): (&str, &Problem, Value),
    control: &Control,
) -> Result<Option<Certified>, Error> {
    // A proof that is stopped leaves its lemmas in the file, with no claim to show their version.
    proof_file.require(Version::for_sets(problem.position()?.sets().len()));
    let prove = |sink: &mut (dyn FnMut(Line) + Send)| {
        certifier.certify(engine, problem, value, control, sink)
    };
    match proof_file.append(subject, || control.stop(), prove)? {
        Err(mbd_engine::Error::Solver(mbd_core::Error::Contradiction)) => {
            Err(Error::rejected(subject, "the value that the search found cannot be proved"))
        }
        claim => claim?.map(|_| proof_file.commit()).transpose(),
    }
}

/// Proves a percolation row's bounds, and returns once the checker has accepted them and `proof_file` has the
/// proof. `None` means that `control` was stopped first.
pub(crate) fn certify_game(
    solver: &Solver,
    row: &Row,
    proof_file: &mut ProofFile,
    control: &mbd_percolation::Control,
) -> Result<Option<Certified>, Error> {
    let (subject, mut last) = (name(row.game), None);
    let prove = |sink: &mut (dyn FnMut(Line) + Send)| {
        solver.prove(row.game, row.rounds(), control, &mut |line| {
            last = claimed(&line);
            sink(line);
        })
    };
    match proof_file.append(&subject, || control.stop(), prove)? {
        Ok(false) => Ok(None),
        Ok(true) if last.is_some_and(|claim| claim.states(row)) => proof_file.commit().map(Some),
        Ok(true) | Err(mbd_percolation::Error::Contradiction) => {
            Err(Error::rejected(subject, "the bounds that the search found cannot be proved"))
        }
        Err(other) => Err(other.into()),
    }
}
