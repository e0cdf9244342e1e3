//! Checking a bundle: what it states against its certificates, and a list of all that is not checked.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use mbd_checker::{CheckedTheorems, Stated};
use mbd_core::text::escaped;
use mbd_prose::Statement;
use mbd_runner::Error;
use mbd_runner::keeping::Tell;
use serde::de::{self, Deserializer, MapAccess, Visitor};
use serde_json::{Map, Value};

use super::claims::{Checked, STATED, stated_fields};
use super::table::{self, Cells};
use super::{CERTIFICATES, PROOF, ROWS, STATEMENT, entries, is_certificate, statement};
use crate::fields::NAMES;
use crate::percolation::game_fields;

const TABLE: &str = "table.md";

/// The fields of a row that follow from a claim: those up to `upper`.
const PROVED: &[&str] = NAMES.split_at(17).0;

/// The same for a row of the percolation game.
const GAME_PROVED: [&str; 7] = ["bias", "boost", "game", "status", "value", "lower", "upper"];

type Object = Map<String, Value>;

/// Checks a bundle's certificates, rows and table. Returns what the certificates prove, and a line
/// for each kind of thing that the bundle holds unchecked.
fn check(dir: &Path) -> Result<(Checked, Vec<String>), Error> {
    let text = read(&dir.join(ROWS))?;
    let (certificates, files) = contents(dir, is_certificate, &[ROWS, TABLE])?;

    let mut claims = Checked::default();
    for file in certificates {
        claims.extend(Checked::of(&file)?);
    }
    let (cells, fields) =
        check_rows(&text, &claims).map_err(|why| Error::rejected(dir.join(ROWS).display(), why))?;
    let (path, mut lines) = (dir.join(TABLE), Vec::new());
    if path.exists() {
        let text =
            String::from_utf8(read(&path)?).map_err(|why| Error::rejected(path.display(), why))?;
        lines = table::check(&text, &cells).map_err(|why| Error::rejected(path.display(), why))?;
    }
    let kinds = [
        ("files", files),
        ("fields of rows.jsonl", Vec::from_iter(fields)),
        ("lines of table.md", lines.iter().map(usize::to_string).collect()),
    ];
    let kinds = kinds.into_iter().filter(|(_, items)| !items.is_empty());
    let lines = kinds.map(|(kind, items)| format!("{kind}: {}", escaped(&items.join(", "))));
    Ok((claims, lines.collect()))
}

/// Checks a bundle of theorems, and tells what else it holds.
fn check_theorems<R: Read>(
    dir: &Path,
    watch: impl FnOnce(File) -> R,
    tell: Tell,
) -> Result<CheckedTheorems, Error> {
    let (path, proof) = (dir.join(STATEMENT), dir.join(CERTIFICATES).join(PROOF));
    let text = read(&path)?;
    let (_, files) = contents(dir, |file| file == proof, &[STATEMENT])?;
    let file = File::open(&proof).map_err(|cause| Error::about(proof.display(), cause))?;
    let all = mbd_checker::check_theorems(watch(file))
        .map_err(|why| Error::rejected(proof.display(), why))?;
    statement::check(&text, &all).map_err(|why| Error::rejected(path.display(), why))?;
    if !files.is_empty() {
        tell(&format!("{}: unchecked files: {}", dir.display(), escaped(&files.join(", "))));
    }
    Ok(all)
}

fn read(path: &Path) -> Result<Vec<u8>, Error> {
    fs::read(path).map_err(|cause| Error::about(path.display(), cause))
}

/// The certificates that are `wanted`, and the names of the other files that are not `checked`.
fn contents(
    dir: &Path,
    wanted: impl Fn(&Path) -> bool,
    checked: &[&str],
) -> Result<(Vec<PathBuf>, Vec<String>), Error> {
    let list = |dir: &Path| entries(dir).map_err(|cause| Error::about(dir.display(), cause));
    let (certificates, mut files): (Vec<_>, Vec<_>) =
        list(&dir.join(CERTIFICATES))?.into_iter().partition(|file| wanted(file));
    files.extend(list(dir)?);
    let files = files.iter().filter_map(|file| Some(file.strip_prefix(dir).ok()?.display()));
    let mut files = Vec::from_iter(files.map(|file| file.to_string()));
    files.retain(|file| file != CERTIFICATES && !checked.contains(&file.as_str()));
    files.sort();
    Ok((certificates, files))
}

/// Returns the rows' cells in a table, and the fields that were not checked.
fn check_rows(text: &[u8], claims: &Checked) -> Result<(Cells, BTreeSet<String>), String> {
    let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
    for (row, stated) in claims.rows() {
        let claim = (stated_fields(row, stated), stated, table::cell(row));
        by_name.entry(row.question.graph.as_str()).or_default().push(claim);
    }
    let games = claims.proved.games.iter().map(|row| (game_fields(row), table::game_cell(row)));
    let games = Vec::from_iter(games);
    let (mut cells, mut unchecked) = (Cells::new(), BTreeSet::new());
    let lines = text.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty());
    for (number, line) in (1..).zip(lines) {
        let row = parse(line).map_err(|cause| format!("row {number}: {cause}"))?;
        let namesakes = row.get("graph").and_then(|name| by_name.get(name.as_str()?));
        let found = namesakes
            .into_iter()
            .flatten()
            .find_map(|(claim, stated, cell)| Some((fields_proved(claim, *stated, &row)?, cell)));
        let game = || games.iter().find(|(claim, _)| agree(claim, &row, &GAME_PROVED));
        let Some((checked, cell)) = found.or_else(|| game().map(|g| (GAME_PROVED.to_vec(), &g.1)))
        else {
            let about = ["graph", "first", "game", "bias"].iter().filter_map(|&key| row.get(key));
            let about = Vec::from_iter(about.map(Value::to_string)).join(", ");
            return Err(format!("no claim proves row {number} ({about})"));
        };
        if row.get("verified").is_some_and(|how| how != "certificate") {
            return Err(format!("row {number}: `verified` is wrong"));
        }
        let is_confirmed = checked.contains(&"graph") || !row.contains_key("graph");
        let others = row.into_iter().map(|(key, _)| key).filter(|key| key != "verified");
        unchecked.extend(others.filter(|key| !checked.contains(&key.as_str())));
        cells.insert(cell.clone(), is_confirmed);
    }
    if cells.is_empty() { Err("it has no rows".into()) } else { Ok((cells, unchecked)) }
}

fn agree(claim: &Value, row: &Object, fields: &[&str]) -> bool {
    fields.iter().all(|&field| row.get(field) == Some(&claim[field]))
}

/// The fields of the row that the claim proves, unless they differ in one.
fn fields_proved(
    claim: &Value,
    stated: Option<&Stated>,
    row: &Object,
) -> Option<Vec<&'static str>> {
    let mut fields = PROVED.to_vec();
    if stated.is_some() {
        fields.retain(|&field| field != "graph");
        fields.extend(STATED.into_iter().filter(|&field| row.contains_key(field)));
        // A name such as product(tree.edges,path:3) has a family, which nothing here confirms.
        let outer = claim["graph"].as_str()?.split('(').next()?;
        if row.get("family")? == outer && mbd_checker::takes_graphs(outer) {
            fields.retain(|field| !["family", "params"].contains(field));
        }
    }
    agree(claim, row, &fields).then_some(fields)
}

/// An object with no key twice: a reader could take the other value for the checked one.
fn parse(line: &[u8]) -> serde_json::Result<Object> {
    struct Once;

    impl<'de> Visitor<'de> for Once {
        type Value = Object;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Object, A::Error> {
            let mut object = Object::new();
            while let Some((key, value)) = entries.next_entry()? {
                if object.insert(key, value).is_some() {
                    return Err(de::Error::custom("a key is repeated"));
                }
            }
            Ok(object)
        }
    }

    let mut reader = serde_json::Deserializer::from_slice(line);
    let object = reader.deserialize_map(Once)?;
    reader.end().map(|()| object)
}

/// What a certificate or a bundle proves.
pub enum Found {
    Values(Checked),
    Theorems(Vec<Statement>),
}

/// Checks a bundle, and tells what it holds unchecked, or a certificate, which is read through
/// `watch`. A file is opened once, since it may be a pipe.
pub fn proved_by<R: Read>(
    path: &Path,
    watch: impl FnOnce(File) -> R,
    tell: Tell,
) -> Result<Found, Error> {
    let name = path.display();
    if path.is_dir() {
        if !path.join(ROWS).exists() {
            if !path.join(STATEMENT).exists() {
                let why = format!("not a bundle: it has neither {ROWS} nor {STATEMENT}");
                return Err(Error::about(name, why));
            }
            return check_theorems(path, watch, tell).map(|all| statements(&all));
        }
        let (checked, unchecked) = check(path)?;
        unchecked.iter().for_each(|what| tell(&format!("{name}: unchecked {what}")));
        return Ok(Found::Values(checked));
    }
    let file = File::open(path).map_err(|cause| Error::about(&name, cause))?;
    match mbd_checker::check_any(watch(file)).map_err(|why| Error::rejected(&name, why))? {
        mbd_checker::Checked::Claims(claims) => {
            Checked::of_claims(&claims, path).map(Found::Values)
        }
        mbd_checker::Checked::Theorems(all) => Ok(statements(&all)),
    }
}

fn statements(all: &CheckedTheorems) -> Found {
    let stated = all.theorems.iter().map(|theorem| Statement::checked(theorem, all.count));
    Found::Theorems(stated.collect())
}
