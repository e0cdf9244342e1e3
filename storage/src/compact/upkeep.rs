//! What the compactor does on request: merge everything, and take in another store's bounds.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Compactor, Quota};
use crate::entry::{Bound, Entry, MOST_EFFORT};
use crate::error::Error;
use crate::segment::{BYTES_PER_BOUND, Builder};
use crate::source::{Source, damage};

impl Compactor {
    /// Leaves all bounds in one sorted file.
    pub fn compact(&mut self, stop: &AtomicBool) -> Result<(), Error> {
        self.drain(stop)?;
        self.merge(0, None, stop)?;
        self.consistent(&self.shared.folder.path)
    }

    /// Copies the bounds of the store in `dir` that say something new, and counts them.
    pub fn absorb(&mut self, dir: &Path, stop: &AtomicBool) -> Result<u64, Error> {
        let sources = self.usable(dir)?;
        self.drain(stop)?;
        // A store that contradicts this one is refused before any of its bounds is taken.
        for source in &sources {
            if self.each_new(source, stop, |_| Ok(()))? {
                self.shared.warn(damage(&source.path));
            }
        }
        let mut taken = 0;
        for source in &sources {
            taken += self.copy(source, stop)?;
            self.work(u64::MAX, stop)?;
        }
        self.consistent(dir).map(|()| taken)
    }

    /// Lets the table look up the sorted files of the store in `dir`.
    pub fn seed_from(&mut self, dir: &Path) -> Result<(), Error> {
        for source in self.usable(dir)? {
            match source.segment()? {
                Some(seed) => self.seeds.push(Arc::new(seed)),
                None if source.is_journal => self.shared.warn(format!(
                    "{} is not compacted, so some of its bounds are not used",
                    dir.display()
                )),
                None => self.shared.warn(damage(&source.path)),
            }
        }
        self.publish();
        self.shared.table.consult_files();
        Ok(())
    }

    fn usable(&self, dir: &Path) -> Result<Vec<Source>, Error> {
        let mut sources = Source::all(dir)?;
        sources.retain(|source| {
            source.mismatch(self.shared.versions).map(|warning| self.shared.warn(warning)).is_none()
        });
        Ok(sources)
    }

    /// Sorts all that has been proved so far.
    fn drain(&mut self, stop: &AtomicBool) -> Result<(), Error> {
        self.shared.table.flush();
        self.shared.journal.seal();
        self.work(u64::MAX, stop)?;
        self.shared.journal.health()?;
        self.consistent(&self.shared.folder.path)
    }

    fn consistent(&self, dir: &Path) -> Result<(), Error> {
        match self.shared.table.contradicted() {
            true => Err(Error::Contradiction(dir.to_owned())),
            false => Ok(()),
        }
    }

    /// Writes one file's new bounds to a sorted file, or the costliest if room is short.
    fn copy(&mut self, source: &Source, stop: &AtomicBool) -> Result<u64, Error> {
        let shared = self.shared.clone();
        let mut counts = [0; MOST_EFFORT + 1];
        self.each_new(source, stop, |bound| {
            counts[usize::from(bound.effort)] += 1;
            Ok(())
        })?;
        let keep = counts.iter().sum::<u64>().min(self.room()?.after_trim / BYTES_PER_BOUND);
        let mut quota = Quota::new(&counts, keep);
        let mut builder = Builder::new(&shared.folder, shared.versions, keep)?;
        self.each_new(source, stop, |bound| {
            if !quota.admits(bound.effort) {
                return Ok(());
            }
            shared.table.refresh(bound);
            builder.push(bound)
        })?;
        if stop.load(Ordering::Relaxed) {
            return Ok(0);
        }
        let new = builder.finish()?;
        let count = new.as_ref().map_or(0, |file| file.header.count);
        self.replace(self.files.len(), new);
        shared.table.consult_files();
        Ok(count)
    }

    /// Visits a file's bounds that are tighter than ours, and returns whether it is damaged.
    fn each_new(
        &self,
        source: &Source,
        stop: &AtomicBool,
        mut visit: impl FnMut(Bound) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        source.each(self.shared.versions, stop, |bound| {
            let ours = self.files.iter().filter_map(|file| file.get(bound.key));
            let ours = ours.fold(Entry::UNKNOWN, |ours, found| ours.meet(found.entry));
            match ours.meet(bound.entry) {
                both if both.is_contradictory() => Err(Error::Contradiction(source.path.clone())),
                both if both == ours => Ok(()),
                _ => visit(bound),
            }
        })
    }
}
