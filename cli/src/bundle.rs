//! A bundle: one folder with rows, their certificates and the stand-alone checker.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use mbd_runner::{Error, Proved, Row, percolation};
use serde_json::Value;

use crate::output::{game_fields, row_fields};

const ROWS: &str = "rows.jsonl";
const CERTIFICATES: &str = "certificates";
const CHECKER: &str = "check.py";
/// The prefix of the hidden folder in which a bundle is made.
const DRAFT: &str = ".mbd-draft";

/// The fields of a row that follow from a claim.
#[rustfmt::skip]
const PROVED: [&str; 17] = [
    "graph", "family", "params", "order",
    "game", "count", "bias", "skip", "dominator", "staller", "dominated", "first",
    "status", "winner", "value", "lower", "upper",
];

/// The same for a row of the percolation game.
const GAME_PROVED: [&str; 7] = ["bias", "boost", "game", "status", "value", "lower", "upper"];

/// Writes certified rows of `store` as a bundle. An earlier bundle is replaced once the new one has
/// been checked, and other files beside it stay.
pub fn write(
    dir: &Path,
    store: &Path,
    rows: &[Row],
    games: &[percolation::Row],
) -> Result<(), Error> {
    if rows.is_empty() && games.is_empty() {
        let cause = "no selected row has a certificate; `mbd sweep --verify` makes them";
        return Err(Error::unwritable(dir, cause));
    }
    let unwritable = |cause| Error::unwritable(dir, cause);
    fs::create_dir_all(dir).map_err(unwritable)?;
    if !may_hold_bundle(dir).map_err(unwritable)? {
        let cause = "it is not empty and is not a bundle; name a new or empty folder";
        return Err(Error::unwritable(dir, cause));
    }
    let draft = tempfile::TempDir::with_prefix_in(DRAFT, dir).map_err(unwritable)?;
    let drafted = |name| draft.path().join(name);
    fs::create_dir(drafted(CERTIFICATES)).map_err(unwritable)?;
    mbd_runner::copy_certificates(store, rows, &drafted(CERTIFICATES))?;
    percolation::copy_certificates(store, games, &drafted(CERTIFICATES))?;
    let objects = rows.iter().map(row_fields).chain(games.iter().map(game_fields));
    let lines: String = objects.map(|object| object.to_string() + "\n").collect();
    let readme = include_str!("bundle.md");
    let texts = [(ROWS, lines.as_str()), (CHECKER, mbd_checker::PYTHON), ("README.md", readme)];
    let publish = || {
        texts.iter().try_for_each(|(name, text)| fs::write(drafted(name), text))?;
        if dir.join(CERTIFICATES).exists() {
            fs::rename(dir.join(CERTIFICATES), drafted("replaced"))?;
        }
        let mut names = texts.iter().map(|&(name, _)| name).chain([CERTIFICATES]);
        names.try_for_each(|name| fs::rename(drafted(name), dir.join(name)))
    };
    publish().map_err(unwritable)
}

/// Checks a bundle's certificates, and that they prove each of its rows. Returns what they prove.
pub fn check(dir: &Path) -> Result<Proved, Error> {
    let path = dir.join(ROWS);
    let text = fs::read(&path)
        .map_err(|cause| Error::about(dir.display(), format!("not a bundle: {ROWS}: {cause}")))?;
    let mut claims = Proved::default();
    let folder = dir.join(CERTIFICATES);
    let files = entries(&folder).map_err(|cause| Error::about(folder.display(), cause))?;
    for file in files.iter().filter(|file| is_certificate(file)) {
        claims.extend(mbd_runner::check(file)?);
    }
    let Proved { rows, games } = &claims;
    // A name that is not confirmed has no family or numbers to compare.
    let unconfirmed = rows.iter().map(|row| &row.question).filter(|q| q.content.is_some());
    let unconfirmed: HashSet<_> = unconfirmed.map(|question| question.graph.clone()).collect();
    let statement = |row: &Value| {
        let is_named = !row["graph"].as_str().is_some_and(|name| unconfirmed.contains(name));
        let applies = |field| is_named || !matches!(field, "family" | "params");
        PROVED.map(|field| applies(field).then(|| row[field].to_string()))
    };
    let proved: HashSet<_> = rows.iter().map(|row| statement(&row_fields(row))).collect();
    let game_statement = |row: &Value| GAME_PROVED.map(|field| row[field].to_string());
    let games: HashSet<_> = games.iter().map(|row| game_statement(&game_fields(row))).collect();
    let rejected = |why: String| Error::rejected(path.display(), why);
    let mut number = 0;
    for row in serde_json::Deserializer::from_slice(&text).into_iter::<Value>() {
        number += 1;
        let row = row.map_err(|cause| rejected(cause.to_string()))?;
        if row.get("graph").is_none() && row.get("boost").is_some() {
            if !games.contains(&game_statement(&row)) {
                let (game, bias) = (&row["game"], &row["bias"]);
                return Err(rejected(format!("no claim proves row {number} ({game}, {bias})")));
            }
        } else if !proved.contains(&statement(&row)) {
            let (graph, first) = (&row["graph"], &row["first"]);
            return Err(rejected(format!("no claim proves row {number} ({graph}, {first} first)")));
        }
    }
    if number == 0 { Err(rejected("it has no rows".into())) } else { Ok(claims) }
}

/// Whether the folder is empty or a bundle, so that writing one loses nothing else.
fn may_hold_bundle(dir: &Path) -> io::Result<bool> {
    if dir.join(ROWS).is_file() && dir.join(CHECKER).is_file() {
        return Ok(entries(&dir.join(CERTIFICATES))?.iter().all(|file| is_certificate(file)));
    }
    let is_draft = |path: &PathBuf| path.file_name()?.to_str()?.strip_prefix(DRAFT).map(drop);
    Ok(entries(dir)?.iter().all(|path| is_draft(path).is_some()))
}

fn is_certificate(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "cert")
}

/// A folder's entries, in an order that puts `9.cert` before `10.cert`.
fn entries(dir: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths: Vec<_> = fs::read_dir(dir)?.map(|e| Ok(e?.path())).collect::<io::Result<_>>()?;
    paths.sort_by_cached_key(|path| (path.as_os_str().len(), path.clone()));
    Ok(paths)
}
