//! A bundle: one folder with rows or theorems, their certificates and the stand-alone checker.

mod check;
mod claims;
mod proof;
mod statement;
mod table;

use std::path::{Path, PathBuf};
use std::{fs, io};

use mbd_runner::{Error, Row, keeping, percolation};
use serde_json::{Value, json};

use crate::fields::row_fields;
use crate::folder::{draft_in, is_empty};
use crate::percolation::game_fields;

pub use check::{Found, proved_by};
pub use claims::{Checked, STATED, stated_fields};
pub use proof::Folder;

const ROWS: &str = "rows.jsonl";
const CERTIFICATES: &str = "certificates";
const CHECKER: &str = "check.py";
const README: &str = "README.md";
/// What a bundle of theorems has in place of rows, and the name of its one certificate.
const STATEMENT: &str = "statement.txt";
const PROOF: &str = "1.cert";

/// Writes certified rows of `store` as a bundle. An earlier bundle gives way once the new one has
/// been checked. What would be lost of it is kept, and the user's own files stay.
pub fn write(
    dir: &Path,
    store: &Path,
    rows: &[Row],
    games: &[percolation::Row],
    tell: keeping::Tell,
) -> Result<(), Error> {
    if rows.is_empty() && games.is_empty() {
        let cause = "no selected row has a certificate; `mbd sweep --verify` makes them";
        return Err(Error::unwritable(dir, cause));
    }
    let unwritable = |cause| Error::unwritable(dir, cause);
    fs::create_dir_all(dir).map_err(unwritable)?;
    if !is_bundle_of(dir, ROWS) && !is_empty(dir).map_err(unwritable)? {
        let cause = "it is not empty and is not a bundle of rows; name a new or empty folder";
        return Err(Error::unwritable(dir, cause));
    }
    let draft = draft_in(dir).map_err(unwritable)?;
    let drafted = |name| draft.path().join(name);
    fs::create_dir(drafted(CERTIFICATES)).map_err(unwritable)?;
    mbd_runner::copy_certificates(store, rows, &drafted(CERTIFICATES))?;
    percolation::copy_certificates(store, games, &drafted(CERTIFICATES))?;
    let objects = rows.iter().map(bundled_fields).chain(games.iter().map(game_fields));
    let lines: String = objects.map(|object| object.to_string() + "\n").collect();
    let readme = include_str!("readme.md");
    let checker = match (rows, games) {
        (_, []) => mbd_checker::PYTHON_DOMINATION,
        ([], _) => mbd_checker::PYTHON_PERCOLATION,
        _ => mbd_checker::PYTHON,
    };
    let texts = [(ROWS, lines.as_str()), (CHECKER, checker), (README, readme)];
    publish(draft.path(), dir, &texts, tell).map_err(unwritable)
}

/// Puts the certificates of the folder `draft`, and files with these names and texts, in `dir`.
fn publish(
    draft: &Path,
    dir: &Path,
    texts: &[(&str, &str)],
    tell: keeping::Tell,
) -> io::Result<()> {
    texts.iter().try_for_each(|(name, text)| fs::write(draft.join(name), text))?;
    let folder = dir.join(CERTIFICATES);
    fs::create_dir_all(&folder)?;
    let (new, mut old) = (entries(&draft.join(CERTIFICATES))?, entries(&folder)?);
    old.retain(|file| is_exported(file));
    keeping::replace_certificates(&new, &old, &folder, tell)?;
    texts
        .iter()
        .try_for_each(|(name, _)| keeping::replace(&draft.join(name), &dir.join(name), tell))
}

/// A row under the name that its claim has.
fn bundled_fields(row: &Row) -> Value {
    let (mut fields, name) = (row_fields(row), row.question.certified_name());
    if name != row.question.graph {
        (fields["graph"], fields["family"]) = (json!(name), json!("file"));
        fields["params"] = json!([]);
    }
    fields
}

/// Whether the folder is a bundle that states its results in the file `name`.
fn is_bundle_of(dir: &Path, name: &str) -> bool {
    dir.join(name).is_file() && dir.join(CHECKER).is_file()
}

fn is_certificate(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "cert")
}

/// Whether a certificate has a name such as `2.cert` or `limited-1-2-0.cert`, as exported ones do.
fn is_exported(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    is_certificate(path) && stem.rsplit('-').take(3).all(|part| part.parse::<u64>().is_ok())
}

/// A folder's entries, in an order that puts `9.cert` before `10.cert`.
fn entries(dir: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths: Vec<_> = fs::read_dir(dir)?.map(|e| Ok(e?.path())).collect::<io::Result<_>>()?;
    paths.sort_by_cached_key(|path| (path.as_os_str().len(), path.clone()));
    Ok(paths)
}
