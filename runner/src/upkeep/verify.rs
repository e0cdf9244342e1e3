//! Reading all of a store: every checksum, every certificate, and the results against each other.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use mbd_storage::certificate_path;

use crate::census;
use crate::error::Error;
use crate::proofs::check_input;
use crate::rows::percolation;
use crate::store::Ledger;

/// What a store was found to hold.
#[derive(Debug)]
pub struct Verified {
    /// The rows, solved or bounded.
    pub rows: usize,
    /// Those of them whose certificates were checked again.
    pub certified: usize,
    /// The intact bounds.
    pub bounds: u64,
    /// The damage, in words.
    pub damage: Vec<String>,
    /// Remarks on what does no harm.
    pub notes: Vec<String>,
}

/// Verifies the store in `dir`. It takes no lock and writes nothing.
///
/// # Errors
/// If the store cannot be read at all, two of its results disagree, or an undamaged certificate
/// does not prove its rows.
pub fn verify(dir: &Path) -> Result<Verified, Error> {
    let health = mbd_storage::verify(dir)?;
    if health.contradicted {
        return Err(mbd_storage::Error::Contradiction(dir.to_owned()).into());
    }
    let records = mbd_storage::read(dir)?.records;
    let ledger = Ledger::read(dir, &records)?;
    census::compare(records.iter().map(Vec::as_slice), &false.into())?;
    let rows: Vec<_> = ledger.rows().collect();
    let (mut proved, mut games_proved) = (HashSet::new(), HashSet::new());
    for (name, bytes) in ledger.certificates() {
        let path = certificate_path(dir, &name);
        let file = File::open(&path).map_err(|cause| Error::about(path.display(), cause))?;
        let (claims, _) = check_input(file.take(bytes), &path)?;
        for row in claims.games {
            ledger.percolation.row(row.game).merge(&row)?;
            games_proved.insert((name.clone(), row.game, row.lower, row.upper));
        }
        for row in claims.rows {
            let mut answer = ledger.answer(&row.question).cloned().unwrap_or_default();
            answer.merge(row.answer.clone(), &row.question)?;
            proved.insert((name.clone(), row.value(), row.question.id));
        }
    }
    let mut certified = 0;
    for (row, proof) in rows.iter().filter_map(|row| Some((row, row.answer.proof.as_ref()?))) {
        if !proved.contains(&(proof.file.clone(), row.value(), row.question.id.clone())) {
            let why = format!("it lacks {}", row.question);
            return Err(Error::rejected(proof.path(dir).display(), why));
        }
        certified += 1;
    }
    let games = &ledger.percolation.rows;
    for (row, proof) in games.values().filter_map(|row| Some((row, row.proof.as_ref()?))) {
        if !games_proved.contains(&(proof.file.clone(), row.game, row.lower, row.upper)) {
            let why = format!("it lacks {}", percolation::name(row.game));
            return Err(Error::rejected(proof.path(dir).display(), why));
        }
        certified += 1;
    }
    let rows = rows.len() + games.len();
    let damage = [health.damage, ledger.warnings].concat();
    Ok(Verified { rows, certified, bounds: health.bounds, damage, notes: health.notes })
}
