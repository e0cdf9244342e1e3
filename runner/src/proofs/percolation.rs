//! A row's certificate, which is a file of its own: making it, reading its claim, and copying it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use mbd_certificate::{Line, percolation as format};
use mbd_percolation::{Control, Game, Kind, Rounds, Solver};

use super::ProofFile;
use crate::error::Error;
use crate::rows::Certified;
use crate::rows::percolation::{self, Row, name};

/// Proves a row's bounds, and returns once the checker has accepted them and `proof_file` has the
/// proof. `None` means that `control` was stopped first.
pub(crate) fn certify(
    solver: &Solver,
    row: &Row,
    proof_file: &mut ProofFile,
    control: &Control,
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
        Ok(true) if last.is_some_and(|claim| states(&claim, row)) => proof_file.commit().map(Some),
        Ok(true) | Err(mbd_percolation::Error::Contradiction) => {
            Err(Error::rejected(subject, "the bounds that the search found cannot be proved"))
        }
        Err(other) => Err(other.into()),
    }
}

/// The row that a line claims, if it is a claim about this game.
pub(super) fn claimed(line: &Line) -> Option<Row> {
    let Line::Percolation(claim) = line else { return None };
    let kind = match claim.game {
        format::Kind::Percolation => Kind::Percolation,
        format::Kind::Limited => Kind::Limited,
        format::Kind::BoxLimited => Kind::BoxLimited,
    };
    let [maker, breaker] = claim.bias.map(u32::from);
    let game = Game { kind, maker, breaker, boost: claim.boost.into() };
    let rounds = Rounds { lower: claim.lower, upper: claim.upper };
    Some(Row { proof: Some(Certified::default()), ..Row::new(game, rounds) })
}

fn states(claim: &Row, row: &Row) -> bool {
    (claim.game, claim.rounds()) == (row.game, row.rounds())
}

/// Copies each certified row's proof from `store` into `folder`, and checks it.
///
/// # Errors
/// If a certificate in `store` does not prove its row, or the folder cannot be written.
pub fn copy_certificates(store: &Path, rows: &[Row], folder: &Path) -> Result<(), Error> {
    for (row, proof) in rows.iter().filter_map(|row| Some((row, row.proof.as_ref()?))) {
        let Game { kind, maker, breaker, boost } = row.game;
        let target =
            folder.join(format!("{}-{maker}-{breaker}-{boost}.cert", percolation::kind(kind)));
        let source = proof.path(store);
        let file = File::open(&source).map_err(|cause| Error::about(source.display(), cause))?;
        File::create(&target)
            .and_then(|mut copy| io::copy(&mut file.take(proof.bytes), &mut copy))
            .map_err(|cause| Error::unwritable(&target, cause))?;
        let copy = File::open(&target).map_err(|cause| Error::unwritable(&target, cause))?;
        let (proved, _) = super::check_input(copy, &source)?;
        if !proved.games.iter().any(|claim| states(claim, row)) {
            return Err(Error::rejected(source.display(), format!("it lacks {}", name(row.game))));
        }
    }
    Ok(())
}
