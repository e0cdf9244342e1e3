//! A census's rows, written straight to bytes: there are millions, and most fields never change.
//!
//! A graph6 string holds no comma or quote, so a CSV cell needs no quoting.

use std::io::Write;

use mbd_engine::{Count, Method, Player, Value, Variant};
use mbd_runner::census::{Census, Fact, Found};

use super::Format;
use super::data::formula_guard;
use super::fields::{NAMES, Outcome};
use super::notation::{interval, title};

/// The width of the graph column: a graph6 string of up to 12 vertices.
const GRAPH_WIDTH: usize = 12;

pub struct Rows<'a> {
    format: Format,
    census: &'a Census,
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
}

impl<'a> Rows<'a> {
    pub fn new(format: Format, census: &'a Census) -> Self {
        let words = Variant { game: census.game, rules: census.rules }.words().map(|pair| pair.1);
        let lead = |(index, name)| match (format, index) {
            (Format::Json, 0) => format!("{{\"{name}\":"),
            (Format::Json, _) => format!(",\"{name}\":"),
            (_, 0) => String::new(),
            _ => ",".to_owned(),
        };
        let leads = NAMES.iter().enumerate().map(lead).collect();
        let players = [Player::Dominator, Player::Staller].map(|player| player.to_string());
        Self { format, census, words, players, leads }
    }

    pub fn header(&self) -> String {
        match self.format {
            Format::Csv => NAMES.join(",") + "\n",
            Format::Text => {
                let titles: Vec<_> = self.census.firsts.iter().map(|&first| title(first)).collect();
                format!("{:GRAPH_WIDTH$}  {}\n", "graph", titles.join("  "))
            }
            _ => String::new(),
        }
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
        let verified = bounds.exact().is_some() && self.census.method == Method::Retrograde;
        let [game, count, bias, skip] = self.words.each_ref().map(|word| Text(word.as_bytes()));
        #[rustfmt::skip]
        let fields: [_; NAMES.len()] = [
            Text(found.graph), text("g6"), Labels(&[]), Number(found.order as u64),
            game, count, bias, skip, Labels(&[]), Labels(&[]), Labels(&[]), player(first),
            text(status), winner.map_or(Null, player),
            number(value), number(lower), number(upper),
            if verified { text("retrograde") } else { Null },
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
        out.extend(if json { &b"}\n"[..] } else { b"\n" });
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
