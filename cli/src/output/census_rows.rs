//! A census's rows, written straight to bytes: there are millions, and most fields never change.
//!
//! A graph6 string holds no comma or quote, so its CSV cell needs no quoting. An expression holds
//! no quote or backslash.

use std::io::{self, Write};

use mbd_engine::{Count, Method, Player, Value, Variant};
use mbd_runner::census::{Census, Fact, Found, Show, Shown};
use serde_json::{Value as Json, json};

use super::Format;
use super::census_text::{GRAPH_WIDTH, TextTable};
use super::data::formula_guard;
use super::fields::{NAMES, Outcome};
use super::notation::{interval, title};

pub struct Rows<'a> {
    format: Format,
    census: &'a Census,
    show: &'a Show,
    /// The game, the count, the bias and who may pass.
    words: [String; 4],
    /// Dominator's word and Staller's.
    players: [String; 2],
    /// What stands before each field's value.
    leads: Vec<String>,
}

enum Field<'a> {
    Null,
    Number(u64),
    Text(&'a [u8]),
    Labels(&'a [usize]),
    Micros(u64),
    Shown(Shown),
}

impl<'a> Rows<'a> {
    pub fn new(format: Format, census: &'a Census, show: &'a Show) -> Self {
        let words = Variant { game: census.game, rules: census.rules }.words().map(|pair| pair.1);
        let lead = |(index, name)| match (format, index) {
            (Format::Json, 0) => format!("{{\"{name}\":"),
            (Format::Json, _) => format!(",\"{name}\":"),
            (_, 0) => String::new(),
            _ => ",".to_owned(),
        };
        let leads = NAMES.into_iter().chain(show.titles()).enumerate().map(lead).collect();
        let players = [Player::Dominator, Player::Staller].map(|player| player.to_string());
        Self { format, census, show, words, players, leads }
    }

    /// Prints the heading, and the whole lines of [`Rows::render`] that `rows` writes. In text, the
    /// graphs' column begins with at least `graph_width`.
    pub fn print<T, E: From<io::Error>>(
        &self,
        (mut output, graph_width): (impl Write, usize),
        rows: impl FnOnce(&mut dyn Write) -> Result<T, E>,
    ) -> Result<T, E> {
        if self.format == Format::Text {
            let titles: Vec<_> = self.census.firsts.iter().map(|&first| title(first)).collect();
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
                let width = title(first).len() + 2;
                let _ = match (self.census.rules.count, bounds.exact()) {
                    (Count::None, _) => {
                        let winner = bounds.winner(self.census.rules);
                        write!(
                            out,
                            "{:>width$}",
                            winner.map_or("?", |who| &self.players[who as usize])
                        )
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
        use Field::{Labels, Micros, Null, Number, Text};
        let text = |text: &'static str| Text(text.as_bytes());
        let player = |who: Player| Text(self.players[who as usize].as_bytes());
        let number = |value| match value {
            None => Null,
            Some(Value::Finite(moves)) => Number(moves.into()),
            Some(Value::Infinite) => text("inf"),
        };
        let (bounds, work) = (fact.bounds, fact.work.as_ref());
        let nodes = work.map_or(0, |work| work.nodes);
        let Outcome { status, winner, value, lower, upper } =
            Outcome::new(self.census.rules, bounds);
        let verified = match bounds.exact() {
            Some(_) if found.is_certified => text("certificate"),
            Some(_) if self.census.method == Method::Retrograde => text("retrograde"),
            _ => Null,
        };
        let [game, count, bias, skip] = self.words.each_ref().map(|word| Text(word.as_bytes()));
        #[rustfmt::skip]
        let fields: [_; NAMES.len()] = [
            Text(found.graph), text("g6"), Labels(&[]), Number(found.order as u64),
            game, count, bias, skip, Labels(&[]), Labels(&[]), Labels(&[]), player(first),
            text(status), winner.map_or(Null, player),
            number(value), number(lower), number(upper),
            verified,
            work.and_then(|work| work.best_move.as_deref()).map_or(Null, Labels),
            Number(nodes),
            Micros(work.map_or(0, |work| work.micros)),
            Number(if new { nodes } else { 0 }),
            text(env!("CARGO_PKG_VERSION")),
        ];
        let json = self.format == Format::Json;
        for (lead, field) in self.leads.iter().zip(fields) {
            out.extend(lead.as_bytes());
            write(field, json, out);
        }
        for (lead, &shown) in self.leads[NAMES.len()..].iter().zip(found.shown) {
            out.extend(lead.as_bytes());
            write(Field::Shown(shown), json, out);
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
    let _ = match field {
        Field::Null if json => serde_json::to_writer(out, &()),
        Field::Null => Ok(()),
        Field::Number(number) => serde_json::to_writer(out, &number),
        Field::Micros(micros) => serde_json::to_writer(out, &(micros as f64 / 1e6)),
        Field::Text(text) if json => serde_json::to_writer(out, &String::from_utf8_lossy(text)),
        Field::Text(text) => return out.extend(formula_guard(text).as_bytes().iter().chain(text)),
        Field::Shown(shown) => match shown_as_data(shown) {
            Json::Null => return write(Field::Null, json, out),
            Json::String(text) => return write(Field::Text(text.as_bytes()), json, out),
            plain => serde_json::to_writer(out, &plain),
        },
        Field::Labels([]) => return out.extend(b"[]"),
        Field::Labels(vertices) => {
            // In CSV a list is JSON in a quoted cell.
            let [open, between, close] = if json {
                [r#"[""#, r#"",""#, r#""]"#]
            } else {
                [r#""["""#, r#""","""#, r#"""]""#]
            };
            for (index, vertex) in vertices.iter().enumerate() {
                let _ = write!(out, "{}{vertex}", if index == 0 { open } else { between });
            }
            return out.extend(close.as_bytes());
        }
    };
}
