//! A census's counts, by order and values.

use std::io::{self, Write};

use mbd_runner::census::{Census, Report};
use mbd_solver::{Bounds, Count, Player};
use serde_json::{Value as Json, json};

use super::fields::number;
use super::notation::{title, winner};
use super::{Data, Format};

const NAMES: [&str; 4] = ["vertices", "dominator_first", "staller_first", "graphs"];

pub fn print(format: Format, census: &Census, report: &Report) -> io::Result<()> {
    let cell = |value: Option<_>| match value.map(|value| Bounds { lower: value, upper: value }) {
        None => Json::Null,
        Some(bounds) if census.rules.count == Count::None => json!(winner(census.rules, bounds)),
        Some(bounds) => number(bounds.lower),
    };
    let mut lines = report.summary.iter().map(|(class, graphs)| {
        [json!(class.order), cell(class.values[0]), cell(class.values[1]), json!(graphs)]
    });
    if format == Format::Text {
        let titles = ["vertices", title(Player::Dominator), title(Player::Staller), "graphs"];
        text(titles.map(Json::from))?;
        return lines.try_for_each(text);
    }
    let mut data = Data::new(format);
    data.header(NAMES)?;
    lines.try_for_each(|cells| data.print(&NAMES.into_iter().zip(cells).collect()))
}

fn text(cells: [Json; 4]) -> io::Result<()> {
    let [order, his, hers, graphs] = cells.map(|cell| match cell {
        Json::Null => "-".to_owned(),
        Json::String(word) => word,
        number => number.to_string(),
    });
    writeln!(io::stdout(), "{order:>8}  {his:>15}  {hers:>13}  {graphs:>12}")
}
