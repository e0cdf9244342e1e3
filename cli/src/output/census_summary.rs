//! A census's counts, by order and values.

use std::io;

use mbd_engine::{Bounds, Count, Player, Value};
use mbd_runner::census::{Census, Report};
use serde_json::{Value as Json, json};

use super::fields::number;
use super::notation::title;
use super::{Column, Data, Format, Grid};

const NAMES: [&str; 4] = ["vertices", "dominator_first", "staller_first", "graphs"];

pub fn print(format: Format, census: &Census, report: &Report) -> io::Result<()> {
    let cell = |value: Option<Value>| match census.rules.count {
        Count::None => json!(value.and_then(|value| Bounds::from(value).winner(census.rules))),
        _ => json!(value.map(number)),
    };
    let mut lines = report.summary.iter().map(|(class, graphs)| {
        let cells =
            [json!(class.order), cell(class.values[0]), cell(class.values[1]), json!(graphs)];
        Json::from_iter(NAMES.into_iter().zip(cells))
    });
    if format == Format::Text {
        let [his, hers] = [Player::Dominator, Player::Staller].map(title);
        let columns = [("vertices", 0), (his, 0), (hers, 0), ("graphs", 12)];
        let mut grid =
            Grid::new(format, columns.map(|(name, width)| Column::right(name, width)).into());
        return grid.heading().and_then(|()| lines.try_for_each(|line| grid.object(&line)));
    }
    let mut data = Data::new(format);
    data.header(NAMES)?;
    lines.try_for_each(|line| data.print(&line))
}
