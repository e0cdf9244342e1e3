//! `percolation animals`: a row for each size, as soon as its shapes are tested.

use clap::Args;
use mbd_percolation::animals::{self, Lemma, Survey};
use mbd_report::data::Data;
use mbd_report::format::Format;
use mbd_report::grid::{Column, Grid};
use mbd_runner::Error;
use serde_json::json;

use crate::exit::Exit;
use crate::message::{say, show};
use crate::options::basic_formats;
use crate::stopping::TimeLimit;

#[derive(Args)]
pub struct AnimalsArgs {
    /// The most edges of a shape, from 1 to 13
    #[arg(value_name = "N")]
    edges: usize,
    /// How to print the rows
    #[arg(long, default_value = "text", value_parser = basic_formats())]
    format: Format,
    #[command(flatten)]
    _time_limit: TimeLimit,
}

pub fn animals(args: &AnimalsArgs) -> Result<Exit, Error> {
    animals::validate(args.edges)?;
    let titles = [("edges", 0), ("fixed", 9), ("free", 9), ("box-connected", 0), ("violations", 0)];
    let columns = titles.map(|(title, width)| Column::right(title, width));
    let (mut grid, mut data) = (Grid::new(args.format, columns.into()), Data::new(args.format));
    let mut exit = Exit::Done;
    for edges in 1..=args.edges {
        let survey = Survey::of(edges)?;
        let Survey { fixed, free, box_connected, violations, .. } = survey;
        let row = json!({
            "edges": edges, "fixed": fixed, "free": free,
            "box_connected": box_connected, "violations": violations,
        });
        show(if args.format == Format::Text { grid.object(&row) } else { data.object(&row) })?;
        for lemma in Lemma::ALL {
            if let Some(witness) = survey.witness(lemma) {
                say(format_args!("{} fails for {witness}", lemma.number()));
                exit = Exit::Disagreement;
            }
        }
    }
    Ok(exit)
}
