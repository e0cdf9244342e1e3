//! Checking a bundle's table.md, which `export --format markdown` writes, against its rows.

use std::collections::{HashMap, HashSet};

use mbd_engine::{Count, Game, Player};
use mbd_runner::{Row, percolation};

use crate::family::under_rules;
use crate::grid::N;
use crate::notation::{interval, title};
use crate::percolation::ROUND;

/// A column's title, and the text below it.
type Entry = (String, String);

/// A value in a table: the entries that say what its line is about, and its own.
pub type Cell = (Vec<Entry>, Entry);

/// The rows' cells, each with whether the name of its graph is confirmed.
pub type Cells = HashMap<Cell, bool>;

fn entry(title: &str, text: impl ToString) -> Entry {
    (title.to_owned(), text.to_string())
}

fn is_value(column: &str) -> bool {
    let start = column.rsplit_once(", ").map_or(column, |(_, start)| start);
    let is_start = |first| {
        [Game::Domination, Game::Resolving]
            .map(|game| title(game, first))
            .iter()
            .any(|title| title == start)
    };
    column == ROUND || is_start(Player::Dominator) || is_start(Player::Staller)
}

/// The same value in the table of a family, for each number of the graph's name that could be n.
fn in_families((key, (start, text)): &Cell) -> Vec<Cell> {
    let field = |name| key.iter().find(|entry| entry.0 == name).map_or("", |entry| &entry.1);
    let cell = |(name, n): (String, u64)| {
        let title = format!("{}, {start}", under_rules(&name, field("rules")));
        (vec![entry(N, n)], entry(&title, text))
    };
    mbd_runner::templates(field("graph")).into_iter().map(cell).collect()
}

/// The same value in a table of several games, whose columns are Dominator's and Staller's.
fn among_games((key, (start, text)): &Cell) -> Cell {
    let first = [Player::Dominator, Player::Staller]
        .into_iter()
        .find(|&first| title(Game::Resolving, first) == *start);
    (key.clone(), entry(&first.map_or(start.clone(), |first| title(Game::Domination, first)), text))
}

pub fn cell(row: &Row) -> Cell {
    let question = &row.question;
    let mut key = vec![entry("graph", &question.graph), entry("rules", question.variant())];
    key.retain(|(_, text)| !text.is_empty());
    let text = match row.winner().filter(|_| question.rules.count == Count::None) {
        Some(winner) => format!("{} wins", question.game.title(winner)),
        None => interval(row.answer.bounds).replace("inf", "∞"),
    };
    (key, entry(&title(question.game, question.first), text))
}

pub fn game_cell(row: &percolation::Row) -> Cell {
    let key = vec![
        entry("game", percolation::kind(row.game.kind)),
        entry("bias", percolation::bias(row.game)),
        entry("boost", row.game.boost),
    ];
    (key, entry(ROUND, interval(row.bounds()).replace("inf", "∞")))
}

/// The cell without the quotes that keep its labels apart.
fn unquoted((key, value): &Cell) -> Cell {
    let bare =
        |(title, text): &Entry| [title, text].map(|text| text.replace(['"', '\\'], "")).into();
    (key.iter().map(bare).collect(), bare(value))
}

/// Checks each table that has a column of values. Returns the numbers of the other lines, and of
/// those that agree with a row but could be read as about another graph or other marks.
pub fn check(text: &str, cells: &Cells) -> Result<Vec<usize>, String> {
    let (mut proved, mut agreeing) = (HashSet::new(), HashSet::new());
    for (cell, &is_confirmed) in cells {
        for cell in in_families(cell).into_iter().chain([among_games(cell), cell.clone()]) {
            agreeing.insert(unquoted(&cell));
            proved.extend(is_confirmed.then_some(cell));
        }
    }
    let (mut titles, mut unchecked) = (Vec::new(), Vec::new());
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.trim_matches([' ', '\t', '\r']);
        let cells = cells_of(line);
        if line.is_empty() {
            titles.clear();
        } else if titles.is_empty() && cells.iter().any(|cell| is_value(cell)) {
            titles = cells;
        } else if titles.is_empty() {
            unchecked.push(number);
        } else if cells.is_empty() || cells.iter().any(|c| !c.trim_matches(['-', ':']).is_empty()) {
            let fits = cells.len() == titles.len();
            let filled = titles.iter().cloned().zip(cells).filter(|(_, text)| !text.is_empty());
            let (values, key): (Vec<_>, Vec<_>) = filled.partition(|(title, _)| is_value(title));
            let values = Vec::from_iter(values.into_iter().map(|value| (key.clone(), value)));
            let agrees = |value| agreeing.contains(&unquoted(value));
            if !fits || values.is_empty() || !values.iter().all(agrees) {
                return Err(format!("line {number} does not agree with the rows"));
            }
            if !values.iter().all(|value| proved.contains(value)) {
                unchecked.push(number);
            }
        }
    }
    Ok(unchecked)
}

/// The cells of a line of Markdown, or none unless it begins and ends with a bar.
fn cells_of(line: &str) -> Vec<String> {
    let Some(inside) = line.strip_prefix('|') else { return Vec::new() };
    let (mut cells, mut cell, mut characters) = (Vec::new(), String::new(), inside.chars());
    while let Some(character) = characters.next() {
        match character {
            '|' => cells.push(std::mem::take(&mut cell).trim_matches(' ').to_owned()),
            '\\' => cell.push(characters.next().unwrap_or(character)),
            _ => cell.push(character),
        }
    }
    if cell.is_empty() { cells } else { Vec::new() }
}
