//! Checking every byte of a store, without a lock.

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use crate::entry::Bound;
use crate::error::Error;
use crate::files::{HINTS, STATUS, read_hints};
use crate::folder::{self, DAMAGED};
use crate::format::Versions;
use crate::segment::Segment;
use crate::source::{Source, damage};
use crate::{log, status};

/// What [`verify`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Health {
    /// The log's intact records.
    pub records: u64,
    /// The intact bounds. A position counts once for each file that holds it.
    pub bounds: u64,
    /// Each piece of damage in the files in use, in words for the user.
    pub damage: Vec<String>,
    /// Remarks on what does no harm, such as damaged files that were set aside earlier.
    pub notes: Vec<String>,
    /// Whether two bounds on one position disagree.
    pub contradicted: bool,
}

/// Reads the whole store in `dir`, except its certificates. It takes no lock and writes nothing.
pub fn verify(dir: &Path) -> Result<Health, Error> {
    let sources = Source::all(dir)?;
    let log = log::read(dir)?;
    let mut health =
        Health { records: log.records.len() as u64, damage: log.warnings, ..Health::default() };
    let mut by_versions: HashMap<Versions, Vec<&Source>> = HashMap::new();
    for source in &sources {
        match source.header {
            Some(header) => by_versions.entry(header.versions).or_default().push(source),
            None => health.damage.push(damage(&source.path)),
        }
    }
    for (versions, sources) in by_versions {
        check_bounds(versions, &sources, &mut health)?;
    }
    let (hints, status) = (dir.join(HINTS), dir.join(STATUS));
    if hints.exists() && read_hints(dir).is_none() {
        health.damage.push(format!("{} is damaged; no result is lost", hints.display()));
    }
    // The status is never synced, so a mere power cut can spoil it.
    if status.exists() && status::read(&status)?.is_none() {
        health.notes.push(format!("{} is damaged; the next run replaces it", status.display()));
    }
    for file in folder::list(dir)?.iter().filter(|file| file.is(DAMAGED)) {
        let name = file.path.display();
        health.notes.push(format!("{name} is damaged and no longer used; it may be deleted"));
    }
    Ok(health)
}

/// Intervals that meet in pairs have a common point, so it is enough to compare files in pairs.
fn check_bounds(versions: Versions, sources: &[&Source], health: &mut Health) -> Result<(), Error> {
    let never = AtomicBool::new(false);
    let mut sorted: Vec<Segment> = Vec::new();
    let mut sources = sources.to_vec();
    // Journals go last, and the largest sorted file, which needs no look-ups, first.
    sources.sort_by_key(|source| (source.is_journal, source.header.map(|header| !header.count)));
    for (index, source) in sources.iter().enumerate() {
        let mut held = Vec::new();
        let damaged = source.each(versions, &never, |bound| {
            let others = sorted.iter().filter_map(|file| file.get(bound.key));
            health.contradicted |= others.fold(bound, Bound::meet).entry.is_contradictory();
            health.bounds += 1;
            held.extend(source.is_journal.then_some(bound));
            Ok(())
        })?;
        if damaged {
            health.damage.push(damage(&source.path));
        }
        sorted.extend(source.segment()?);
        for later in sources[index + 1..].iter().filter(|_| source.is_journal) {
            later.each(versions, &never, |bound| {
                if let Ok(at) = held.binary_search_by_key(&bound.key, |held| held.key) {
                    health.contradicted |= held[at].meet(bound).entry.is_contradictory();
                }
                Ok(())
            })?;
        }
    }
    Ok(())
}
