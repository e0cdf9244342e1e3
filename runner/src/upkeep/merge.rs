//! Adding to one store all that others hold.
//!
//! Every step only adds what is true, and a certificate is in place before a row refers to it. So a
//! merge that is cut short leaves a sound store, and a second one does what is left.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mbd_storage::{certificate_path, durable, read_hints};
use tempfile::{NamedTempFile, TempPath};

use crate::census;
use crate::error::Error;
use crate::proofs::intact_length;
use crate::settings::open_store;
use crate::store::{Ledger, Record};

/// What a merge did.
#[derive(Debug, Default)]
pub struct Merged {
    /// The rows that were added or improved.
    pub rows: usize,
    /// The certificate files that were copied.
    pub certificates: usize,
    /// The damage that was stepped over.
    pub warnings: Vec<String>,
    /// Whether a stop left something to merge.
    pub stopped: bool,
}

/// Adds the rows, sweeps, census records, certificates and bounds of `sources` to `target`, which
/// is created if need be. The sources are only read. Merging them again changes nothing.
///
/// # Errors
/// If a store cannot be used, or two results disagree. Then no row is added.
pub fn merge(target: &Path, sources: &[PathBuf], stop: &AtomicBool) -> Result<Merged, Error> {
    let mut merged = Merged::default();
    let itself = target.canonicalize().ok();
    let is_other = |dir: &&PathBuf| itself.is_none() || dir.canonicalize().ok() != itself;
    let sources: Vec<_> = sources.iter().filter(is_other).collect();

    let (mut offered, mut others, mut homes) = (Ledger::default(), Vec::new(), HashMap::new());
    for &source in &sources {
        if stop.load(Relaxed) {
            return Ok(Merged { stopped: true, ..merged });
        }
        let snapshot = mbd_storage::read(source)?;
        let ledger = Ledger::read(source, &snapshot.records)?;
        offered.adopt(&ledger).map_err(|cause| within(source, cause))?;
        // Copies of a growing file may differ in length, and the longest serves all their rows.
        for (name, bytes) in ledger.certificates() {
            let home = homes.entry(name).or_insert((bytes, source));
            *home = (bytes, source).max(*home);
        }
        merged.warnings.extend(snapshot.warnings.into_iter().chain(ledger.warnings));
        others.extend(snapshot.records.into_iter().filter(|bytes| Record::is_opaque(bytes)));
    }

    let store = open_store(target, super::TABLE_MEMORY, None)?;
    let mut ledger = Ledger::read(target, store.records())?;
    let news = ledger.adopt(&offered).map_err(|cause| within(target, cause))?;
    let mut seen: HashSet<_> = store.records().iter().collect();
    let others: Vec<_> = others.iter().filter(|bytes| seen.insert(bytes)).collect();
    if !others.is_empty() {
        census::compare(seen.iter().map(|bytes| &bytes[..]), stop)?;
    }
    for source in sources {
        store.absorb(source, stop)?;
        if let Some(hints) = read_hints(source).filter(|_| store.hints().is_none()) {
            store.save_hints(&hints)?;
        }
    }
    for name in ledger.certificates().into_keys() {
        if let Some(&(bytes, source)) = homes.get(&name).filter(|_| !stop.load(Relaxed)) {
            let path = certificate_path(target, &name);
            let copied = copy(&certificate_path(source, &name), &path, bytes);
            let failed = |cause| Error::in_store("copy a certificate to", &path, cause);
            merged.certificates += usize::from(copied.map_err(failed)?);
        }
    }
    merged.stopped = stop.load(Relaxed);
    if !merged.stopped {
        let is_row =
            |record: &&Record| matches!(record, Record::Row { .. } | Record::Rounds { .. });
        merged.rows = news.iter().filter(is_row).count();
        let records = news.iter().map(Record::encode).chain(others.into_iter().cloned());
        store.append_all(&records.collect::<Vec<_>>())?;
    }
    merged.warnings.extend(store.warnings().into_iter().chain(ledger.warnings));
    store.close()?;
    Ok(merged)
}

fn within(store: &Path, error: Error) -> Error {
    match error {
        Error::Disagreement(what) => Error::Disagreement(format!("{what} ({})", store.display())),
        other => other,
    }
}

/// Gives `to` the first `bytes` of `from`, and tells whether it lacked them. A name is random and
/// a file only grows, so one that is there already is an earlier or a damaged copy.
fn copy(from: &Path, to: &Path, bytes: u64) -> io::Result<bool> {
    let intact = intact_length(to, bytes);
    if intact >= bytes {
        return Ok(false);
    }
    let folder = to.parent().expect("certificates lie in a folder");
    fs::create_dir_all(folder)?;
    if to.metadata().is_ok_and(|file| file.len() > intact) {
        let aside = tempfile::Builder::new().prefix("").suffix(".damaged").tempfile_in(folder)?;
        fs::copy(to, aside.keep()?.1)?;
    }
    // Under a fixed name, so that the next merge replaces what a kill has left.
    let name = TempPath::try_from_path(to.with_extension("tmp"))?;
    let mut draft = NamedTempFile::from_parts(File::create(&name)?, name);
    io::copy(&mut File::open(from)?.take(bytes), draft.as_file_mut())?;
    durable::publish(draft, to)?;
    durable::sync_folder(&folder.join(".."))?;
    Ok(true)
}
