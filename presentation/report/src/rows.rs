//! The rows of either game, as records or as a table.

use mbd_runner::percolation::Row as GameRow;
use mbd_runner::{BiasRow, Plan, Question, Row};

use crate::biases::BiasWriter;
use crate::data::Data;
use crate::fields::{NAMES, row_fields};
use crate::format::Format;
use crate::grid::Grid;
use crate::percolation::{self, game_fields};
use crate::table::{Detail, Table};

/// Writes the rows of one of the two games as they come. A table gives only whole lines.
pub struct Writer {
    format: Format,
    detail: Detail,
    data: Data,
    table: Table,
    games: Grid,
    biases: Option<BiasWriter>,
}

impl Writer {
    /// `questions` are the domination rows to come, in order; a table takes its columns from them.
    pub fn new(format: Format, detail: Detail, questions: &[&Question]) -> Self {
        let table = Table::new(format, detail, questions, Vec::new());
        let games = Grid::new(format, percolation::columns(detail));
        Self { format, detail, data: Data::new(format), table, games, biases: None }
    }

    /// For the rows of `plan`, with their work.
    pub fn of_plan(format: Format, plan: &Plan) -> Self {
        let blank = Self::new(format, Detail::Work, &[]);
        if !plan.show.is_empty() {
            let positions: Vec<_> = plan.questions().map(BiasRow::position_of).collect();
            let biases = Some(BiasWriter::new(format, Detail::Work, &positions, &plan.show));
            return Self { biases, ..blank };
        }
        let questions: Vec<_> = plan.questions().collect();
        let table = Table::new(format, Detail::Work, &questions, plan.at_most().collect());
        Self { table, ..blank }
    }

    pub fn row(&mut self, row: &Row) -> String {
        match self.format {
            Format::Json | Format::Csv => self.data.object(&row_fields(row)),
            _ => self.table.row(row),
        }
    }

    pub fn bias_row(&mut self, row: &BiasRow) -> String {
        self.biases.as_mut().map(|biases| biases.row(row)).unwrap_or_default()
    }

    pub fn game(&mut self, row: &GameRow) -> String {
        match self.format {
            Format::Json | Format::Csv => self.data.object(&game_fields(row)),
            _ => self.games.line(&percolation::cells(row, self.detail)),
        }
    }

    pub fn finish_games(self) -> String {
        self.games.finish()
    }

    pub fn finish(mut self) -> String {
        if let Some(biases) = self.biases {
            return biases.finish();
        }
        match self.format {
            Format::Json | Format::Csv => self.data.header(NAMES),
            _ => self.table.finish(),
        }
    }
}
