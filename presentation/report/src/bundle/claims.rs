//! What checked certificates prove.

use std::path::Path;

use mbd_certificate::Line;
use mbd_checker::Stated;
use mbd_runner::{Error, Proved, Row};
use serde_json::{Value, json};

use crate::fields::row_fields;

/// What certificates prove, with the graph of each row whose name is a file's.
#[derive(Default)]
pub struct Checked {
    pub proved: Proved,
    stated: Vec<Option<Stated>>,
}

impl Checked {
    pub fn of(certificate: &Path) -> Result<Self, Error> {
        mbd_runner::check_stated(certificate).map(|(proved, stated)| Self { proved, stated })
    }

    /// For claims that the checker has accepted.
    pub fn of_claims(claims: &[Line], certificate: &Path) -> Result<Self, Error> {
        Proved::by_claims(claims, certificate).map(|(proved, stated)| Self { proved, stated })
    }

    pub fn extend(&mut self, other: Self) {
        self.proved.extend(other.proved);
        self.stated.extend(other.stated);
    }

    /// An object for each row of either game.
    pub fn records(&self) -> impl Iterator<Item = Value> {
        let rows = self.rows().map(|(row, stated)| stated_fields(row, stated));
        rows.chain(self.proved.games.iter().map(crate::percolation::game_fields))
    }

    pub fn rows(&self) -> impl Iterator<Item = (&Row, Option<&Stated>)> {
        self.proved.rows.iter().zip(self.stated.iter().map(Option::as_ref))
    }
}

/// The fields that say which graph was proved, where its name does not.
pub const STATED: [&str; 4] = ["size", "graph6", "labels", "sets"];

/// A row's fields, and after them those of a stated graph.
pub fn stated_fields(row: &Row, stated: Option<&Stated>) -> Value {
    let mut fields = row_fields(row);
    if let Some(stated) = stated {
        let Stated { labels, edges, graph6, .. } = stated;
        let values = [json!(edges.len()), json!(graph6), json!(labels), json!(stated.sets())];
        STATED.into_iter().zip(values).for_each(|(name, value)| fields[name] = value);
    }
    fields
}
