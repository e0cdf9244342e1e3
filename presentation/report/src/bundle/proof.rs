//! The bundle of one run of the prover.

use std::path::Path;
use std::{fs, io};

use mbd_prose::WriteUp;
use mbd_runner::Error;
use mbd_runner::keeping::{self, Tell};

use super::{CERTIFICATES, CHECKER, Checked, PROOF, README, ROWS, STATEMENT};
use super::{is_bundle_of, publish, statement};
use crate::folder::{self, draft_in};

const MARKDOWN: &str = "proof.md";
const LATEX: &str = "proof.tex";

/// A path that has been found fit for it.
pub struct Folder<'a>(&'a Path);

impl<'a> Folder<'a> {
    /// Finds out at once whether the bundle can be written, and leaves nothing behind. `others` are
    /// the paths that the same run writes.
    pub fn new(dir: &'a Path, others: &[Option<&Path>]) -> Result<Self, Error> {
        let files = [ROWS, STATEMENT, MARKDOWN, LATEX, CHECKER, README].map(Path::new);
        let is_earlier = [ROWS, STATEMENT].iter().any(|name| is_bundle_of(dir, name));
        let certificate = Path::new(CERTIFICATES).join(PROOF);
        let files = files.into_iter().chain([certificate.as_path()]);
        folder::admit(dir, "bundle", is_earlier, files, others)?;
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
