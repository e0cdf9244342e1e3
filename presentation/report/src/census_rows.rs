//! A census's rows, written straight to bytes: there are millions, and most fields never change.
//!
//! A graph6 string holds no comma or quote, so its CSV cell needs no quoting. An expression holds
//! no quote or backslash.

use std::io::{self, Write};

use mbd_engine::{Count, Method, Player, Variant};
use mbd_runner::census::{Census, Fact, Found, Show, Shown};
use serde_json::{Value as Json, json};

use super::census_text::{GRAPH_WIDTH, TextTable};
use super::data::formula_guard;
use super::fields::{Field, NAMES, Outcome, Record, verified};
use super::notation::{interval, title};
use crate::format::Format;

pub struct Rows<'a> {
    format: Format,
    census: &'a Census,
    show: &'a Show,
    /// The game, the count, the bias and who may pass.
    words: [(&'static str, String); 4],
    /// What stands before each field's value.
    leads: Vec<String>,
}

impl<'a> Rows<'a> {
    pub fn new(format: Format, census: &'a Census, show: &'a Show) -> Self {
        let words = Variant { game: census.game, rules: census.rules }.words();
        let lead = |(index, name)| match (format, index) {
            (Format::Json, 0) => format!("{{\"{name}\":"),
            (Format::Json, _) => format!(",\"{name}\":"),
            (_, 0) => String::new(),
            _ => ",".to_owned(),
        };
        let leads = NAMES.into_iter().chain(show.titles()).enumerate().map(lead).collect();
        Self { format, census, show, words, leads }
    }

    /// Prints the heading, and the whole lines of [`Rows::render`] that `rows` writes. In text, the
    /// graphs' column begins with at least `graph_width`.
    pub fn print<T, E: From<io::Error>>(
        &self,
        (mut output, graph_width): (impl Write, usize),
        rows: impl FnOnce(&mut dyn Write) -> Result<T, E>,
    ) -> Result<T, E> {
        if self.format == Format::Text {
            let titles: Vec<_> =
                self.census.firsts.iter().map(|&first| title(self.census.game, first)).collect();
            let mut table = TextTable::new(output, titles.join("  "), self.show, graph_width);
            let result = rows(&mut table)?;
            table.finish()?;
            return Ok(result);
        }
        if self.format == Format::Csv {
            let mut heading = csv::Writer::from_writer(&mut output);
            let guarded = |title: &str| format!("{}{title}", formula_guard(title.as_bytes()));
            let titles = NAMES.into_iter().chain(self.show.titles()).map(guarded);
            heading.write_record(titles).map_err(io::Error::from)?;
            heading.flush()?;
        }
        let result = rows(&mut output)?;
        output.flush()?;
        Ok(result)
    }

    pub fn render(&self, found: &Found, out: &mut Vec<u8>) {
        let games =
            self.census.firsts.iter().filter_map(|&first| Some((first, found.game(first)?)));
        if matches!(self.format, Format::Json | Format::Csv) {
            return games.for_each(|(first, game)| self.data(found, first, game, out));
        }
        out.extend(found.graph);
        if self.format == Format::Text {
            out.resize(out.len() + GRAPH_WIDTH.saturating_sub(found.graph.len()), b' ');
            for (first, (Fact { bounds, .. }, _)) in games {
                let width = self.census.game.title(first).len() + "   first".len();
                let _ = match (self.census.rules.count, bounds.exact()) {
                    (Count::None, _) => {
                        let winner = bounds.winner(self.census.rules);
                        let name = winner.map_or("?", |winner| self.census.game.title(winner));
                        write!(out, "{:>width$}", name.to_lowercase())
                    }
                    (_, Some(value)) => write!(out, "{value:>width$}"),
                    (_, None) => write!(out, "{:>width$}", interval(*bounds)),
                };
            }
            for shown in found.shown {
                let _ = write!(out, "\t{shown}");
            }
        }
        out.push(b'\n');
    }

    fn data(&self, found: &Found, first: Player, (fact, new): (&Fact, bool), out: &mut Vec<u8>) {
        let (bounds, work) = (fact.bounds, fact.work.as_ref());
        let nodes = work.map_or(0, |work| work.nodes);
        let verified = verified(found.is_certified, self.census.method == Method::Retrograde);
        let record = Record {
            graph: &String::from_utf8_lossy(found.graph),
            family: "g6",
            params: &[],
            order: found.order,
            words: &self.words,
            marks: [&[]; 3],
            first,
            outcome: Outcome::new(self.census.rules, bounds),
            verified: bounds.exact().and(verified),
            best_move: work
                .and_then(|work| work.best_move.as_deref())
                .map_or(Field::Null, Field::Vertices),
            nodes,
            seconds: work.map_or(0, |work| work.micros) as f64 / 1e6,
            new_nodes: if new { nodes } else { 0 },
            version: env!("CARGO_PKG_VERSION"),
        };
        let json = self.format == Format::Json;
        for (lead, field) in self.leads.iter().zip(record.fields()) {
            out.extend(lead.as_bytes());
            write(field, json, out);
        }
        for (lead, &shown) in self.leads[NAMES.len()..].iter().zip(found.shown) {
            out.extend(lead.as_bytes());
            match shown_as_data(shown) {
                Json::Null => write(Field::Null, json, out),
                Json::String(text) => write(Field::Text(&text), json, out),
                plain => drop(serde_json::to_writer(&mut *out, &plain)),
            }
        }
        out.extend(if json { &b"}\n"[..] } else { b"\n" });
    }
}

/// A shown value in JSON and CSV, where a fraction is a decimal number.
pub fn shown_as_data(shown: Shown) -> Json {
    match shown {
        Shown::Truth(truth) => json!(truth),
        Shown::Exact(number, 1) => json!(number),
        Shown::Exact(up, down) => json!(up as f64 / down as f64),
        Shown::About(number) => json!(number),
        Shown::Above | Shown::Below => json!(shown.to_string()),
        Shown::Undefined | Shown::Unknown => Json::Null,
    }
}

fn write(field: Field, json: bool, out: &mut Vec<u8>) {
    match field {
        Field::Null if !json => {}
        Field::Infinite if !json => out.extend(b"inf"),
        Field::Text(text) if !json => {
            out.extend(formula_guard(text.as_bytes()).bytes().chain(text.bytes()))
        }
        Field::Vertices(vertices @ [_, ..]) => {
            // In CSV a list is JSON in a quoted cell.
            let [open, between, close] = if json {
                [r#"[""#, r#"",""#, r#""]"#]
            } else {
                [r#""["""#, r#""","""#, r#"""]""#]
            };
            for (index, vertex) in vertices.iter().enumerate() {
                let _ = write!(out, "{}{vertex}", if index == 0 { open } else { between });
            }
            out.extend(close.as_bytes());
        }
        _ => drop(serde_json::to_writer(out, &field)),
    }
}
