//! The bundle of one run of the prover.

use std::path::{self, Component, Path, PathBuf};
use std::{fs, io};

use mbd_prose::WriteUp;
use mbd_runner::Error;
use mbd_runner::keeping::{self, Tell};

use super::{CERTIFICATES, CHECKER, Checked, PROOF, README, ROWS, STATEMENT};
use super::{draft_in, may_hold_bundle, publish, statement};

const MARKDOWN: &str = "proof.md";
const LATEX: &str = "proof.tex";

/// A path that has been found fit for it.
pub struct Folder<'a>(&'a Path);

impl<'a> Folder<'a> {
    /// Finds out at once whether the bundle can be written, and leaves nothing behind. `others` are
    /// the paths that the same run writes.
    pub fn new(dir: &'a Path, others: &[Option<&Path>]) -> Result<Self, Error> {
        let unwritable = |cause| Error::unwritable(dir, cause);
        let (existing, real) = resolve(dir).map_err(unwritable)?;
        for &other in others.iter().flatten() {
            let (_, its) = resolve(other).map_err(|cause| Error::unwritable(other, cause))?;
            if its.starts_with(&real) || real.starts_with(its) {
                let why =
                    format!("it overlaps {}; give the bundle its own folder", other.display());
                return Err(Error::unwritable(dir, why));
            }
        }
        if !existing.is_dir() {
            return Err(Error::unwritable(dir, format!("{} is not a folder", existing.display())));
        }
        draft_in(&existing).map_err(unwritable)?;
        if existing == real {
            let has_theorems = real.join(STATEMENT).is_file() && real.join(CHECKER).is_file();
            if !has_theorems && !may_hold_bundle(&real).map_err(unwritable)? {
                let why = "it is not empty and is not a bundle; name a new or empty folder";
                return Err(Error::unwritable(dir, why));
            }
            let files = [ROWS, STATEMENT, MARKDOWN, LATEX, CHECKER, README].map(|it| dir.join(it));
            if let Some(path) = files.iter().find(|path| path.exists() && !path.is_file()) {
                return Err(Error::unwritable(path, "it is not an ordinary file"));
            }
            let certificates = dir.join(CERTIFICATES);
            if certificates.exists() {
                draft_in(&certificates).map_err(|cause| Error::unwritable(&certificates, cause))?;
            }
        }
        Ok(Self(dir))
    }

    /// The statement is the checker's account of the certificate. If that proves only single
    /// values, they are written as rows.
    pub fn write(
        &self,
        certificate: &[u8],
        write_up: Option<&WriteUp>,
        tell: Tell,
    ) -> Result<(), Error> {
        let dir = self.0;
        let checked = mbd_checker::check_any(certificate);
        let (name, stated, checker, outdated) =
            match checked.map_err(|why| Error::rejected(dir.display(), why))? {
                mbd_checker::Checked::Theorems(all) => {
                    (STATEMENT, statement::written(&all), mbd_checker::PYTHON_THEOREMS, ROWS)
                }
                mbd_checker::Checked::Claims(claims) => {
                    let values = Checked::of_claims(&claims, dir)?;
                    let rows = values.records().map(|row| row.to_string() + "\n").collect();
                    (ROWS, rows, mbd_checker::PYTHON_DOMINATION, STATEMENT)
                }
            };
        let proofs = write_up.map(|it| [(MARKDOWN, it.markdown()), (LATEX, it.latex())]);
        let mut texts =
            vec![(name, &*stated), (CHECKER, checker), (README, include_str!("proof.md"))];
        texts.extend(proofs.iter().flatten().map(|(name, text)| (*name, text.as_str())));
        // Beside rows, a statement is the user's own file.
        let is_outdated =
            dir.join(outdated).exists() && (name == STATEMENT || !dir.join(ROWS).exists());
        let mut write = || {
            fs::create_dir_all(dir)?;
            let draft = draft_in(dir)?;
            fs::create_dir(draft.path().join(CERTIFICATES))?;
            fs::write(draft.path().join(CERTIFICATES).join(PROOF), certificate)?;
            publish(draft.path(), dir, &texts, tell)?;
            if is_outdated {
                let (empty, path) = (draft.path().join(outdated), dir.join(outdated));
                fs::write(&empty, "")?;
                keeping::replace(&empty, &path, tell)?;
                fs::remove_file(path)?;
            }
            io::Result::Ok(())
        };
        write().map_err(|cause| Error::unwritable(dir, cause))
    }
}

/// The longest start of a path that exists, and the whole path, both without links and dots.
fn resolve(path: &Path) -> io::Result<(PathBuf, PathBuf)> {
    let (mut existing, mut real) = (PathBuf::new(), PathBuf::new());
    for part in path::absolute(path)?.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
        }
        match real.symlink_metadata() {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
            _ if matches!(part, Component::Prefix(_)) => {}
            _ => {
                real = real.canonicalize()?;
                existing.clone_from(&real);
            }
        }
    }
    Ok((existing, real))
}
