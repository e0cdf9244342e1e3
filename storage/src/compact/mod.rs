//! Turns sealed journals into sorted files, merges those, and keeps the store within its size.
//!
//! A new file is published before the old ones are removed. A kill in between leaves some bounds
//! twice, which is harmless.

mod upkeep;

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::entry::{Bound, MOST_EFFORT};
use crate::error::{Context, Error};
use crate::folder::{self, JOURNAL, UNFINISHED};
use crate::journal::read_sorted;
use crate::segment::{BYTES_PER_BOUND, Builder, Segment};
use crate::shared::Shared;

/// A file is merged with all the smaller ones unless it holds this many times as much as they do.
const RATIO: u64 = 2;
/// The most bounds that a merge may take in while the store opens.
const QUICK: u64 = 1 << 19;
/// Set aside under a size limit for headers, the status file and the next few rows.
const SLACK: u64 = 4096;

/// The shares of the room that a size limit leaves for bounds. A merge needs space for its input
/// and its output at once, which is why the sorted files get less than half.
struct Room {
    all: u64,
    journal: u64,
    before_trim: u64,
    after_trim: u64,
}

impl Room {
    fn of(all: u64) -> Room {
        Room { all, journal: all / 8, before_trim: all / 10 * 4, after_trim: all / 10 * 3 }
    }
}

pub(crate) struct Compactor {
    shared: Arc<Shared>,
    /// Largest first.
    files: Vec<Arc<Segment>>,
    /// Files of other stores, which are looked up but never changed.
    seeds: Vec<Arc<Segment>>,
}

impl Compactor {
    /// Takes over the sorted files.
    pub fn new(shared: Arc<Shared>, files: Vec<Arc<Segment>>) -> Compactor {
        Compactor { shared, files, seeds: Vec::new() }
    }

    /// Does what must be done before the search starts.
    pub fn start(&mut self) -> Result<(), Error> {
        self.replace(self.files.len(), None);
        self.work(QUICK, &AtomicBool::new(false))
    }

    /// Does all that is due, except optional merges of more than `most` bounds.
    pub fn work(&mut self, most: u64, stop: &AtomicBool) -> Result<(), Error> {
        while !stop.load(Ordering::Relaxed) {
            let room = self.room()?;
            self.shared.journal.set_allowance(room.journal);
            let bytes: u64 = self.files.iter().map(|file| file.bytes).sum();
            if bytes > room.all || (bytes > room.before_trim && self.count(0) <= most) {
                self.merge(0, Some(room.after_trim / BYTES_PER_BOUND), stop)?;
            } else if let Some(journal) = self.shared.journal.oldest_sealed() {
                self.sort(&journal)?;
            } else if let Some(first) =
                (0..self.files.len()).find(|&first| self.is_due(first, most))
            {
                self.merge(first, None, stop)?;
            } else {
                break;
            }
        }
        Ok(())
    }

    fn is_due(&self, first: usize, most: u64) -> bool {
        let file = &self.files[first];
        (file.is_damaged() || file.header.count < RATIO * self.count(first + 1))
            && self.count(first) <= most
    }

    /// The bounds in the files from `first` on.
    fn count(&self, first: usize) -> u64 {
        self.files[first..].iter().map(|file| file.header.count).sum()
    }

    /// The size limit, less the files that are never dropped.
    fn room(&self) -> Result<Room, Error> {
        let Some(limit) = self.shared.size_limit else { return Ok(Room::of(u64::MAX)) };
        let dir = &self.shared.folder.path;
        let fixed: u64 = folder::list(dir)?
            .iter()
            .filter(|file| !file.is(JOURNAL) && !file.is(UNFINISHED))
            .filter(|file| self.files.iter().all(|sorted| sorted.path != file.path))
            .map(|file| file.bytes)
            .sum();
        let room = limit.saturating_sub(fixed + SLACK);
        if room == 0 {
            self.shared.warn(format!(
                "the size limit of {limit} bytes leaves {} no room for bounds; only rows are kept",
                dir.display()
            ));
        }
        Ok(Room::of(room))
    }

    fn sort(&mut self, journal: &Path) -> Result<(), Error> {
        let shared = self.shared.clone();
        let file = Arc::new(File::open(journal).context("open", journal)?);
        let (bounds, damaged) = read_sorted(file, journal, shared.versions)?;
        let by_key = || bounds.chunk_by(|a, b| a.key == b.key);
        let mut builder = Builder::new(&shared.folder, shared.versions, by_key().count() as u64)?;
        for bound in by_key().filter_map(|same| self.combine(same.iter().copied())) {
            builder.push(bound)?;
        }
        self.replace(self.files.len(), builder.finish()?);
        self.discard(journal, damaged)?;
        shared.journal.retire_oldest();
        Ok(())
    }

    /// Merges the files from `first` on, keeping at most `keep` bounds: those of most effort.
    fn merge(&mut self, first: usize, keep: Option<u64>, stop: &AtomicBool) -> Result<(), Error> {
        let shared = self.shared.clone();
        let mut counts = [0; MOST_EFFORT + 1];
        let mut quota = None;
        if let Some(keep) = keep {
            self.each_merged(first, stop, |bound| {
                counts[usize::from(bound.effort)] += 1;
                Ok(())
            })?;
            quota = Some(Quota::new(&counts, keep));
        }
        let count = keep.map_or(self.count(first), |keep| keep.min(counts.iter().sum()));
        let mut builder = Builder::new(&shared.folder, shared.versions, count)?;
        let damage = self.each_merged(first, stop, |bound| {
            let kept = quota.as_mut().is_none_or(|quota| quota.admits(bound.effort));
            if kept { builder.push(bound) } else { Ok(()) }
        })?;
        let Some(damage) = damage else { return Ok(()) };
        let old = self.replace(first, builder.finish()?);
        old.iter().zip(damage).try_for_each(|(file, damaged)| self.discard(&file.path, damaged))
    }

    /// Visits the files' bounds by rising key, one to a key.
    ///
    /// Returns whether each file is damaged, or `None` if it was told to stop.
    fn each_merged(
        &self,
        first: usize,
        stop: &AtomicBool,
        mut visit: impl FnMut(Bound) -> Result<(), Error>,
    ) -> Result<Option<Vec<bool>>, Error> {
        let mut scans =
            self.files[first..].iter().map(|file| file.scan()).collect::<Result<Vec<_>, _>>()?;
        let mut heads = scans.iter_mut().map(|scan| scan.next()).collect::<Result<Vec<_>, _>>()?;
        while let Some(key) = heads.iter().flatten().map(|bound| bound.key).min() {
            if stop.load(Ordering::Relaxed) {
                return Ok(None);
            }
            if let Some(bound) =
                self.combine(heads.iter().flatten().copied().filter(|bound| bound.key == key))
            {
                visit(bound)?;
            }
            for (head, scan) in heads.iter_mut().zip(&mut scans) {
                if head.is_some_and(|bound| bound.key == key) {
                    *head = scan.next()?;
                }
            }
        }
        Ok(Some(scans.iter().map(|scan| scan.found_damage()).collect()))
    }

    /// The meet of bounds on one key. If they disagree, the table is told and none is kept.
    fn combine(&self, same: impl Iterator<Item = Bound>) -> Option<Bound> {
        let bound = same.reduce(Bound::meet)?;
        if bound.entry.is_contradictory() {
            self.shared.table.contradict();
            return None;
        }
        Some(bound)
    }

    /// Puts `new` in the place of the files from `first` on, and returns those.
    fn replace(&mut self, first: usize, new: Option<Segment>) -> Vec<Arc<Segment>> {
        let old = self.files.split_off(first);
        self.files.extend(new.map(Arc::new));
        self.files.sort_by_key(|file| Reverse(file.header.count));
        self.publish();
        old
    }

    /// Hands the files to the table. Mapped pages count as resident memory, so files are mapped,
    /// smallest first, only while they fit the budget whole.
    fn publish(&mut self) {
        let mut files: Vec<_> = self.files.iter_mut().chain(&mut self.seeds).collect();
        files.sort_by_key(|file| file.bytes);
        let mut total = 0;
        for file in &mut files {
            total += file.bytes;
            **file = file.mapped(total <= self.shared.mapping_budget);
        }
        self.shared.table.publish(&[&self.files[..], &self.seeds].concat());
    }

    fn discard(&self, path: &Path, damaged: bool) -> Result<(), Error> {
        if damaged {
            self.shared.warn(self.shared.folder.set_aside(path)?);
            return Ok(());
        }
        fs::remove_file(path).context("remove", path)
    }
}

/// Picks the bounds of most effort from a stream: all above one level, and some at it.
struct Quota {
    level: u8,
    /// Of the `tied` bounds at that level, `places` are kept.
    tied: u64,
    places: u64,
    credit: u64,
}

impl Quota {
    fn new(counts: &[u64], keep: u64) -> Quota {
        let (mut level, mut places) = (counts.len() - 1, keep);
        while level > 0 && counts[level] <= places {
            places -= counts[level];
            level -= 1;
        }
        Quota { level: level as u8, tied: counts[level], places, credit: 0 }
    }

    /// Ties are kept at even intervals, because a sorted file needs its keys to stay uniform.
    fn admits(&mut self, effort: u8) -> bool {
        if effort != self.level {
            return effort > self.level;
        }
        self.credit += self.places.min(self.tied);
        let admitted = self.credit >= self.tied;
        if admitted {
            self.credit -= self.tied;
        }
        admitted
    }
}
