//! `percolation polluted`: the radius of seeded boards, and an estimate of p*.

use clap::{Args, value_parser};
use mbd_percolation::polluted::{self, Board};
use mbd_prose::phrases::count;
use mbd_report::data::Data;
use mbd_report::format::Format;
use mbd_report::grid::{Cell, Column, Grid};
use mbd_report::pictures::polluted::{chart, threshold};
use mbd_runner::{Error, Settings};
use serde_json::json;

use crate::exit::Exit;
use crate::message::show;
use crate::options::formats;
use crate::stopping::TimeLimit;

#[derive(Args)]
pub struct PollutedArgs {
    /// The probability that an edge is open, from 0 to 1
    #[arg(long, allow_negative_numbers = true)]
    p: f64,
    /// How many boards to measure
    #[arg(long, value_name = "N", default_value_t = 25)]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    boards: u32,
    /// The first board's seed; the others count up from it
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Leave a board undecided if an unbarred path goes beyond this radius
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = value_parser!(u32).range(1..=10_000))]
    max_radius: u32,
    /// The boards behind the estimate of p*, from 2000 to 1000000, or 0 for no estimate
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    trials: usize,
    /// How to print the results
    #[arg(long, default_value = "text", value_parser = formats(&["text", "json", "csv", "svg"]))]
    format: Format,
    #[command(flatten)]
    _time_limit: TimeLimit,
}

pub fn polluted(args: &PollutedArgs) -> Result<Exit, Error> {
    Board::new(args.p, args.seed)?;
    let threads = Settings::default().options().threads;
    let estimate = (args.trials > 0).then(|| polluted::estimate(args.trials, args.seed, threads));
    let estimate = estimate.transpose()?;
    let undecided = format!("undecided at radius {}", args.max_radius);
    let words = |radius: Option<u32>| radius.map_or(undecided.clone(), |d| d.to_string());
    let columns = [Column::right("seed", 6), Column::left("radius", 6)];
    let (mut grid, mut data) = (Grid::new(args.format, columns.into()), Data::new(args.format));
    let mut radii = Vec::new();
    for seed in (0..args.boards).map(|index| args.seed.wrapping_add(index.into())) {
        let radius = Board::new(args.p, seed)?.radius(args.max_radius);
        radii.extend(radius);
        match args.format {
            Format::Svg => {}
            Format::Text => show(grid.line(&[seed.to_string(), words(radius)].map(Cell::Text)))?,
            _ => show(data.object(&json!({
                "p": args.p, "seed": seed, "radius": radius, "max_radius": args.max_radius,
                "status": if radius.is_some() { "decided" } else { "undecided" },
                "p_star": estimate.as_ref().map(|found| found.p),
                "p_star_error": estimate.as_ref().map(|found| found.error),
            })))?,
        }
    }
    radii.sort_unstable();
    let boards = args.boards as usize;
    if args.format == Format::Svg {
        show(chart(args.p, args.boards, args.max_radius, &radii, estimate.as_ref()))?;
    } else if args.format == Format::Text {
        let (median, open) = (words(radii.get(boards / 2).copied()), boards - radii.len());
        show(format_args!("\n{}, {open} undecided; median: {median}\n", count(boards, "board")))?;
        if let Some(found) = &estimate {
            let (p, trials) = (threshold(found), args.trials);
            show(format_args!("{p} (one standard error, {trials} trials)\n"))?;
        }
    }
    Ok(Exit::Done)
}
