//! Reading all of a store: every checksum, every certificate, and the results against each other.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use mbd_storage::certificate_path;

use crate::census;
use crate::error::Error;
use crate::proofs::check_input;
use crate::rows::percolation::name;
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
    let mut proved = HashSet::new();
    for (cert, bytes) in ledger.certificates() {
        let path = certificate_path(dir, &cert);
        let file = File::open(&path).map_err(|cause| Error::about(path.display(), cause))?;
        let (claims, _) = check_input(file.take(bytes), &path)?;
        for row in claims.games {
            ledger.game(row.game).merge(&row)?;
            proved.insert((cert.clone(), name(row.game), row.bounds().lower, row.bounds().upper));
        }
        for row in claims.rows {
            let mut answer = ledger.answer(&row.question).cloned().unwrap_or_default();
            answer.merge(row.answer.clone(), &row.question)?;
            let bounds = row.answer.bounds;
            proved.insert((cert.clone(), row.question.id, bounds.lower, bounds.upper));
        }
    }
    let of_rows = rows.iter().filter_map(|row| {
        let (proof, id) = (row.answer.proof.as_ref()?, row.question.id.clone());
        Some((proof, id, row.answer.bounds, row.question.to_string()))
    });
    let of_games = ledger.games.values().filter_map(|row| {
        Some((row.proof.as_ref()?, name(row.game), row.bounds(), name(row.game)))
    });
    let mut certified = 0;
    for (proof, id, bounds, title) in of_rows.chain(of_games) {
        if !proved.contains(&(proof.file.clone(), id, bounds.lower, bounds.upper)) {
            return Err(Error::rejected(proof.path(dir).display(), format!("it lacks {title}")));
        }
        certified += 1;
    }
    let rows = rows.len() + ledger.games.len();
    let damage = [health.damage, ledger.warnings].concat();
    Ok(Verified { rows, certified, bounds: health.bounds, damage, notes: health.notes })
}
