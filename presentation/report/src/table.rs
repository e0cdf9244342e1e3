//! The table of the domination game: one line to a graph, with both starts side by side. In the
//! table of one family, the line is headed by its n and holds all the variants.

use std::collections::VecDeque;

use indicatif::HumanCount;
use itertools::Itertools;
use mbd_engine::{Count, Player};
use mbd_runner::{Question, Row};

use super::family::{Family, choices, naming_game, under_rules};
use super::grid::{Cell, Column, Grid, N, Spans};
use super::notation::{interval, title};
use crate::format::Format;
use crate::wording;

/// What a table shows of each row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// The value alone.
    Values,
    /// Also a best move, and the work over all runs.
    Work,
}

/// Only plain text takes the user's words for the players: the checkers read the other tables.
pub(crate) fn worded(format: Format, text: &str) -> String {
    if format == Format::Text { wording::title(text) } else { text.to_owned() }
}

/// The row's value or, where no moves are counted, its winner.
fn result(format: Format, row: &Row) -> Cell {
    let wins =
        |winner: Player| worded(format, &format!("{} wins", row.question.game.title(winner)));
    let cell = match row.question.rules.count {
        Count::None => Cell::Text(row.winner().map_or("unknown".into(), wins)),
        _ => Cell::Math(interval(row.answer.bounds)),
    };
    match cell {
        Cell::Text(text) | Cell::Math(text) if row.lacks_proof && row.value().is_some() => {
            Cell::Text(format!("{text}, not certified"))
        }
        cell => cell,
    }
}

/// Whether the row's value is at most `k`.
fn verdict(row: &Row, k: u32) -> String {
    match row.answer.bounds.is_at_most(k) {
        Some(true) => format!("yes, at most {k}"),
        Some(false) => format!("no, more than {k}"),
        None => "unknown".to_owned(),
    }
}

/// Whether these are the two starts of one position under one set of rules.
fn share_line(a: &Question, b: &Question) -> bool {
    (&a.graph, &a.content, &a.marks, &a.added) == (&b.graph, &b.content, &b.marks, &b.added)
        && a.played() == b.played()
        && a.first < b.first
}

/// The most variants whose starts LaTeX can title in full within an article's line.
const FULL_TITLES: usize = 2;

/// What stands at the start of each line.
enum Key {
    Graph,
    GraphAndRules,
    /// The n of each line to come, and the variant of each group of columns.
    N(VecDeque<u64>, Vec<String>),
}

pub struct Table {
    grid: Grid,
    format: Format,
    detail: Detail,
    key: Key,
    has_moves: bool,
    firsts: Vec<Player>,
    /// The number of rows in each line to come.
    lines: VecDeque<usize>,
    /// What each row to come is only compared with, if any row is.
    at_most: Option<std::vec::IntoIter<Option<u32>>>,
    pending: Vec<Row>,
}

/// The caption of a family's table, and the headings over its variants, each `span` columns wide.
fn headings(
    format: Format,
    name: &str,
    questions: &[&Question],
    span: usize,
) -> (String, Vec<Spans>) {
    let (shared, choices) = choices(questions);
    let line = |depth: usize| {
        // Neighbours share a heading if they share all those above it too.
        let above =
            |variant: usize| choices[..=depth].iter().map(|line| &line[variant]).collect_vec();
        let merged = (0..choices[depth].len()).map(above).dedup_with_count();
        let spans = merged.map(|(variants, texts)| (worded(format, texts[depth]), variants * span));
        std::iter::once((String::new(), 1)).chain(spans).collect()
    };
    (under_rules(name, &worded(format, &shared)), (0..choices.len()).map(line).collect())
}

impl Table {
    pub fn new(
        format: Format,
        detail: Detail,
        questions: &[&Question],
        at_most: Vec<Option<u32>>,
    ) -> Self {
        let widest = |text: fn(&Question) -> String| {
            questions.iter().map(|question| text(question).chars().count()).max().unwrap_or(0)
        };
        let (left, right) = (Column::left, Column::right);
        let mut firsts = vec![Player::Dominator, Player::Staller];
        firsts.retain(|&first| questions.iter().any(|question| question.first == first));
        let family = Family::of(questions);
        let groups = family.as_ref().map_or(1, |family| family.variants.len());
        let has_moves = detail == Detail::Work && groups == 1;
        let has_initials = format == Format::Latex && groups > FULL_TITLES;

        let variant_width = widest(Question::variant);
        let mut columns = match &family {
            Some(family) => {
                let digits = family.lines.iter().map(|(n, _)| n.to_string().len());
                vec![right(N, digits.fold(3, usize::max))]
            }
            None => vec![left("graph", widest(|question| question.graph.clone()))],
        };
        if family.is_none() && variant_width > 0 {
            columns.push(left("rules", variant_width));
        }
        let longest = at_most.iter().flatten().max().map(|k| format!("no, more than {k}").len());
        let of_variants = questions.iter().unique_by(|question| question.variant());
        let games = match family {
            Some(_) => of_variants.map(|question| question.game).collect(),
            None => vec![naming_game(questions)],
        };
        for ((group, &game), &first) in games.iter().enumerate().cartesian_product(&firsts) {
            let title = match &family {
                // Markdown has one line of headings, so each names its series in full.
                Some(Family { name, variants, .. }) if format == Format::Markdown => {
                    format!("{}, {}", under_rules(name, &variants[group]), title(game, first))
                }
                _ if has_initials => format!("{:.1}", game.title(first)),
                _ => worded(format, &title(game, first)),
            };
            // `Dominator wins` is wider than `Staller first`.
            let is_winner = questions.iter().any(|question| question.rules.count == Count::None);
            columns.push(right(&title, if is_winner { "Dominator wins".len() } else { 0 }));
            columns.extend(longest.map(|width| left("answer", width)));
            columns.extend(has_moves.then(|| left("best move", 0)));
        }
        let span = (columns.len() - 1) / groups;
        if detail == Detail::Work {
            columns.extend([right("nodes", 11), right("seconds", 8)]);
        }
        let mut grid = Grid::new(format, columns);
        if let Some(family) = family.as_ref().filter(|_| format != Format::Markdown) {
            let (caption, spans) = headings(format, &family.name, questions, span);
            let starts = games.iter().cartesian_product(&firsts);
            let starts = starts.map(|(&game, &first)| title(game, first)).unique();
            let initials = starts.map(|start| format!("{start:.1}: {start}")).join("; ");
            let initials = has_initials.then_some(initials);
            grid = grid.under(std::iter::once(caption).chain(initials).collect(), spans);
        }
        let (key, lines) = match family {
            Some(Family { variants, lines, .. }) => {
                let (ns, lines) = lines.into_iter().unzip();
                (Key::N(ns, variants), lines)
            }
            None => (
                if variant_width > 0 { Key::GraphAndRules } else { Key::Graph },
                questions.chunk_by(|a, b| share_line(a, b)).map(<[_]>::len).collect(),
            ),
        };
        let at_most = longest.map(|_| at_most.into_iter());
        Self { grid, format, detail, key, has_moves, firsts, lines, at_most, pending: Vec::new() }
    }

    /// Takes a row, and writes its line if that is now complete.
    pub fn row(&mut self, row: &Row) -> String {
        self.pending.push(row.clone());
        if self.lines.front().is_some_and(|&rows| self.pending.len() < rows) {
            return String::new();
        }
        self.lines.pop_front();
        self.flush()
    }

    pub fn finish(mut self) -> String {
        self.flush() + &self.grid.finish()
    }

    fn flush(&mut self) -> String {
        let rows = std::mem::take(&mut self.pending);
        let Some(Row { question, .. }) = rows.first() else { return String::new() };
        let graph = Cell::Text(question.graph.clone());
        let (mut cells, variants) = match &mut self.key {
            Key::Graph => (vec![graph], vec![question.variant()]),
            Key::GraphAndRules => {
                let rules = Cell::Text(worded(self.format, &question.variant()));
                (vec![graph, rules], vec![question.variant()])
            }
            Key::N(ns, variants) => (
                vec![ns.pop_front().map_or(graph, |n| Cell::Math(n.to_string()))],
                variants.clone(),
            ),
        };
        let asked = self.at_most.as_mut().map(|ks| ks.take(rows.len()).collect_vec());
        for (variant, &first) in variants.iter().cartesian_product(&self.firsts) {
            let is_own =
                |row: &Row| row.question.first == first && row.question.variant() == *variant;
            let place = rows.iter().position(is_own);
            let row = place.map(|place| &rows[place]);
            cells.push(row.map_or(Cell::Text(String::new()), |row| result(self.format, row)));
            if let Some(asked) = &asked {
                let text =
                    place.and_then(|place| Some(verdict(&rows[place], (*asked.get(place)?)?)));
                cells.push(Cell::Text(text.unwrap_or_default()));
            }
            if self.has_moves {
                let turn = |labels: Vec<_>| {
                    if labels.is_empty() { "pass".into() } else { labels.join(",") }
                };
                cells.push(Cell::Text(row.and_then(Row::best_move).map_or("-".into(), turn)));
            }
        }
        if self.detail == Detail::Work {
            let nodes = HumanCount(rows.iter().map(|row| row.answer.nodes).sum());
            let seconds: f64 = rows.iter().map(|row| row.answer.seconds).sum();
            cells.extend([Cell::Text(nodes.to_string()), Cell::Text(format!("{seconds:.3}"))]);
        }
        self.grid.line(&cells)
    }
}
