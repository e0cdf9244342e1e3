//! The table of the domination game: one line to a graph, with both starts side by side.

use std::collections::VecDeque;
use std::io;

use indicatif::HumanCount;
use mbd_engine::{Count, Player};
use mbd_runner::{Question, Row};

use super::Format;
use super::grid::{Cell, Column, Grid};
use super::notation::{interval, title};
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
fn worded(format: Format, text: &str) -> String {
    if format == Format::Text { wording::title(text) } else { text.to_owned() }
}

/// The row's value or, where no moves are counted, its winner.
fn result(format: Format, row: &Row) -> Cell {
    if row.question.rules.count != Count::None {
        return Cell::Math(interval(row.answer.bounds));
    }
    let wins = |winner: Player| worded(format, &format!("{} wins", winner.title()));
    Cell::Text(row.winner().map_or("unknown".into(), wins))
}

/// Whether the row's value is at most `k`.
fn verdict(row: &Row, k: u32) -> String {
    match row.answer.bounds.is_at_most(k) {
        Some(true) => format!("yes, at most {k}"),
        Some(false) => format!("no, more than {k}"),
        None => "unknown".to_owned(),
    }
}

pub struct Table {
    grid: Grid,
    format: Format,
    detail: Detail,
    has_variants: bool,
    firsts: Vec<Player>,
    /// The number of rows in each line to come.
    lines: VecDeque<usize>,
    /// What each row to come is only compared with, if any row is.
    at_most: Option<std::vec::IntoIter<Option<u32>>>,
    pending: Vec<Row>,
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

        let mut columns = vec![left("graph", widest(|question| question.graph.clone()))];
        let variant_width = widest(Question::variant);
        if variant_width > 0 {
            columns.push(left("rules", variant_width));
        }
        let longest = at_most.iter().flatten().max().map(|k| format!("no, more than {k}").len());
        for &first in &firsts {
            columns.push(right(&worded(format, title(first)), 0));
            columns.extend(longest.map(|width| left("answer", width)));
            if detail == Detail::Work {
                columns.push(left("best move", 0));
            }
        }
        if detail == Detail::Work {
            columns.extend([right("nodes", 11), right("seconds", 8)]);
        }
        let same_line = |a: &&Question, b: &&Question| {
            (&a.graph, &a.content, &a.marks) == (&b.graph, &b.content, &b.marks)
                && a.played() == b.played()
                && a.first < b.first
        };
        Self {
            grid: Grid::new(format, columns),
            format,
            detail,
            has_variants: variant_width > 0,
            firsts,
            lines: questions.chunk_by(same_line).map(<[_]>::len).collect(),
            at_most: longest.map(|_| at_most.into_iter()),
            pending: Vec::new(),
        }
    }

    /// Takes a row, and prints its line if that is now complete.
    pub fn row(&mut self, row: &Row) -> io::Result<()> {
        self.pending.push(row.clone());
        if self.lines.front().is_some_and(|&rows| self.pending.len() < rows) {
            return Ok(());
        }
        self.lines.pop_front();
        self.flush()
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        self.grid.finish()
    }

    fn flush(&mut self) -> io::Result<()> {
        let rows = std::mem::take(&mut self.pending);
        let Some(Row { question, .. }) = rows.first() else { return Ok(()) };
        let mut cells = vec![Cell::Text(question.graph.clone())];
        if self.has_variants {
            cells.push(Cell::Text(worded(self.format, &question.variant())));
        }
        let asked: Option<Vec<_>> = self.at_most.as_mut().map(|ks| rows.iter().zip(ks).collect());
        for &first in &self.firsts {
            let row = rows.iter().find(|row| row.question.first == first);
            cells
                .push(row.map(|row| result(self.format, row)).unwrap_or(Cell::Text(String::new())));
            if let Some(asked) = &asked {
                let own = asked.iter().find(|(row, _)| row.question.first == first);
                let text = own.and_then(|&(row, k)| Some(verdict(row, k?)));
                cells.push(Cell::Text(text.unwrap_or_default()));
            }
            if self.detail == Detail::Work {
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
