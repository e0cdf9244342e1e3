//! A census's counts, by order, values and shown values.

use mbd_engine::{Bounds, Count, Player, Value};
use mbd_runner::census::{Census, Report, Show, Shown};
use serde_json::{Value as Json, json};

use super::census_rows::shown_as_data;
use super::fields::number;
use super::notation::title;
use crate::data::Data;
use crate::format::Format;
use crate::grid::{Column, Grid};

const NAMES: [&str; 4] = ["vertices", "dominator_first", "staller_first", "graphs"];

/// An object for each line of the summary.
pub fn records(format: Format, (census, show): (&Census, &Show), report: &Report) -> Vec<Json> {
    let cell = |value: Option<Value>| match census.rules.count {
        Count::None => {
            let winner = value.and_then(|value| Bounds::from(value).winner(census.rules));
            match format {
                Format::Text => json!(winner.map(|who| census.game.title(who).to_lowercase())),
                _ => json!(winner),
            }
        }
        _ => json!(value.map(number)),
    };
    let shown = |&shown: &Shown| match format {
        Format::Text => json!(shown.to_string()),
        _ => shown_as_data(shown),
    };
    let counts: Vec<_> = match show.titles().next() {
        None => report.summary.iter().map(|(class, graphs)| (class, &[][..], graphs)).collect(),
        _ => {
            report.by_shown.iter().map(|((class, all), graphs)| (class, &all[..], graphs)).collect()
        }
    };
    let names = || NAMES.into_iter().chain(show.titles());
    let lines = counts.iter().map(|(class, values, graphs)| {
        let cells =
            [json!(class.order), cell(class.values[0]), cell(class.values[1]), json!(graphs)];
        Json::from_iter(names().zip(cells.into_iter().chain(values.iter().map(shown))))
    });
    lines.collect()
}

pub fn written(format: Format, (census, show): (&Census, &Show), report: &Report) -> String {
    let lines = records(format, (census, show), report).into_iter();
    if format == Format::Text {
        let [his, hers] =
            [Player::Dominator, Player::Staller].map(|first| title(census.game, first));
        let widest =
            |place: usize| report.by_shown.keys().map(|key| key.1[place].to_string().len()).max();
        let shown = show.titles().enumerate().map(|(i, title)| (title, widest(i).unwrap_or(0)));
        let columns = [("vertices", 0), (his.as_str(), 0), (hers.as_str(), 0), ("graphs", 12)]
            .into_iter()
            .chain(shown);
        let mut grid =
            Grid::new(format, columns.map(|(name, width)| Column::right(name, width)).collect());
        return grid.heading() + &String::from_iter(lines.map(|line| grid.object(&line)));
    }
    let mut data = Data::new(format);
    data.header(NAMES.into_iter().chain(show.titles()))
        + &String::from_iter(lines.map(|line| data.object(&line)))
}
