//! Putting the Lean project of a run in its folder.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use mbd_engine::Variant;
use mbd_lean::{CERTIFICATE, LAKEFILE, LIBRARY, MODULES};
use mbd_runner::keeping::{self, Tell};
use mbd_runner::{Destination, Error, Observer, Plan, Report, Settings};

use crate::folder::{self, draft_in};

const PROOF: &str = "proof.cert";

/// A path that has been found fit for a project.
pub(crate) struct Folder<'a> {
    dir: &'a Path,
    /// The nearest folder on the way there that exists.
    existing: PathBuf,
}

impl<'a> Folder<'a> {
    /// Refuses rules that Lean has no definition of, and a folder that cannot be written. `others`
    /// are the paths that the same run writes.
    pub fn new(dir: &'a Path, variant: Variant, others: &[Option<&Path>]) -> Result<Self, Error> {
        mbd_lean::admit(variant).map_err(|why| Error::unwritable(dir, why))?;
        let is_earlier = [MODULES[0], "Mbd/Game.lean"].iter().all(|name| dir.join(name).is_file());
        let existing = folder::admit(dir, "Lean project of mbd's", is_earlier, files(), others)?;
        Ok(Self { dir, existing })
    }

    /// If there can be no project, and no other file `is_kept` with the certificate, that is put
    /// beside the folder.
    pub fn write(&self, certificate: &[u8], is_kept: bool, tell: Tell) -> Result<(), Error> {
        let written = match mbd_lean::modules(certificate) {
            Ok(modules) => self.fill(&modules, certificate, tell).map_err(|it| it.to_string()),
            Err(why) => Err(why.to_string()),
        };
        written.map_err(|mut why| {
            if !is_kept && let Some(path) = self.keep(certificate, tell) {
                why = format!("{why}; the certificate is in {}", path.display());
            }
            Error::unwritable(self.dir, why)
        })
    }

    /// A folder such as `.` has no name to lend, and gets the file itself.
    fn keep(&self, certificate: &[u8], tell: Tell) -> Option<PathBuf> {
        let path = match self.dir.file_name() {
            Some(_) => self.dir.with_added_extension("cert"),
            None => self.dir.join(PROOF),
        };
        fs::create_dir_all(path.parent()?).ok()?;
        Destination::of_certificate(&path).ok()?.write(certificate, tell).ok()?;
        Some(path)
    }

    fn fill(&self, modules: &[String; 2], certificate: &[u8], tell: Tell) -> io::Result<()> {
        let create = |root: &Path, name: &Path| {
            let path = root.join(name);
            path.parent().map_or(Ok(()), fs::create_dir_all).map(|()| path)
        };
        fs::create_dir_all(self.dir)?;
        let draft = draft_in(self.dir)?;
        let mut unpacked = File::create(draft.path().join(CERTIFICATE))?;
        let bytes = io::copy(&mut MultiGzDecoder::new(certificate), &mut unpacked)?;
        drop(unpacked);
        fs::write(draft.path().join(LAKEFILE), mbd_lean::lakefile(bytes))?;
        let own = MODULES.into_iter().zip(modules.iter().map(String::as_str));
        for (name, text) in own.chain(LIBRARY.iter().copied()) {
            fs::write(create(draft.path(), Path::new(name))?, text)?;
        }
        files().try_for_each(|name| {
            keeping::replace(&draft.path().join(name), &create(self.dir, name)?, tell)
        })
    }
}

fn files<'a>() -> impl Iterator<Item = &'a Path> {
    let library = LIBRARY.iter().map(|&(name, _)| name);
    MODULES.into_iter().chain(library).chain([LAKEFILE, CERTIFICATE]).map(Path::new)
}

/// Solves one position as [`mbd_runner::run`] does and, if there is a `dir`, writes the project of
/// its values there. The report stands whatever became of that.
pub fn solve(
    plan: &Plan,
    settings: &Settings,
    dir: Option<&Path>,
    observer: &mut dyn Observer,
) -> Result<(Report, Result<(), Error>), Error> {
    let Some((dir, question)) = dir.zip(plan.questions().next()) else {
        return Ok((mbd_runner::run(plan, settings, observer)?, Ok(())));
    };
    if plan.at_most().any(|bound| bound.is_some()) {
        return Err(Error::about("--at-most", "Lean proves a value, so --lean cannot go with it"));
    }
    if !plan.show.is_empty() {
        return Err(Error::about("--show", "Lean proves a value, so --lean cannot go with it"));
    }
    let others = [settings.certificate.as_deref(), settings.store.as_deref()];
    let folder = Folder::new(dir, question.played(), &others)?;
    let draft = draft_in(&folder.existing).map_err(|cause| Error::unwritable(dir, cause))?;
    let path = settings.certificate.clone().unwrap_or_else(|| draft.path().join(PROOF));
    let proving = Settings { certificate: Some(path.clone()), ..settings.clone() };
    let report = mbd_runner::run(plan, &proving, observer)?;
    if report.unfinished == report.rows.len() {
        observer.warning(&format!("nothing is proved, so {} is not written", dir.display()));
        return Ok((report, Ok(())));
    }
    let written = fs::read(&path).map_err(|cause| Error::about(path.display(), cause));
    let written = written.and_then(|certificate| {
        let is_kept = settings.certificate.is_some();
        folder.write(&certificate, is_kept, &mut |kept| observer.warning(kept))
    });
    Ok((report, written))
}
