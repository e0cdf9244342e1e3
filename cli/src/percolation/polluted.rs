//! `percolation polluted`: the radius of seeded boards, an estimate of p*, and a chart of both.

use std::io::{self, Write};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, value_parser};
use mbd_percolation::polluted::{self, Board, Estimate};
use mbd_runner::Error;
use serde_json::json;

use crate::console::count;
use crate::exit::Exit;
use crate::output::svg::{Anchor, Pen, Point, Style, Svg};
use crate::output::{Cell, Column, Data, Format, Grid};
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
    #[arg(long, default_value = "text")]
    #[arg(value_parser = PossibleValuesParser::new(["text", "json", "csv", "svg"])
        .try_map(|name| Format::from_str(&name, false)))]
    format: Format,
    #[command(flatten)]
    _time_limit: TimeLimit,
}

pub fn polluted(args: &PollutedArgs) -> Result<Exit, Error> {
    Board::new(args.p, args.seed)?;
    let estimate = (args.trials > 0).then(|| polluted::estimate(args.trials, args.seed));
    let estimate = estimate.transpose()?;
    let undecided = format!("undecided at radius {}", args.max_radius);
    let words = |radius: Option<u32>| radius.map_or(undecided.clone(), |d| d.to_string());
    let columns = [("seed", true), ("radius", false)];
    let columns = columns.map(|(title, right)| Column { title, width: 6, right });
    let (mut grid, mut data) = (Grid::new(args.format, columns.into()), Data::new(args.format));
    let mut radii = Vec::new();
    for seed in (0..args.boards).map(|index| args.seed.wrapping_add(index.into())) {
        let radius = Board::new(args.p, seed)?.radius(args.max_radius);
        radii.extend(radius);
        match args.format {
            Format::Svg => {}
            Format::Text => grid.line(&[seed.to_string(), words(radius)].map(Cell::Text))?,
            _ => data.print(&json!({
                "p": args.p, "seed": seed, "radius": radius, "max_radius": args.max_radius,
                "status": if radius.is_some() { "decided" } else { "undecided" },
                "p_star": estimate.as_ref().map(|found| found.p),
                "p_star_error": estimate.as_ref().map(|found| found.error),
            }))?,
        }
    }
    radii.sort_unstable();
    let (mut out, boards) = (io::stdout(), args.boards as usize);
    if args.format == Format::Svg {
        out.write_all(chart(args, &radii, estimate.as_ref()).to_string().as_bytes())?;
    } else if args.format == Format::Text {
        let (median, open) = (words(radii.get(boards / 2).copied()), boards - radii.len());
        writeln!(out, "\n{}, {open} undecided; median: {median}", count(boards, "board"))?;
        if let Some(found) = &estimate {
            writeln!(out, "{} (one standard error, {} trials)", threshold(found), args.trials)?;
        }
    }
    Ok(Exit::Done)
}

fn threshold(estimate: &Estimate) -> String {
    format!("p* = {:.4} ± {:.4}", estimate.p, estimate.error)
}

/// `radii` are those of the decided boards, in rising order.
fn chart(args: &PollutedArgs, radii: &[u32], estimate: Option<&Estimate>) -> Svg {
    let width = if estimate.is_some() { 920.0 } else { 460.0 };
    let mut svg = Svg::new((width, 360.0), "Polluted boards");
    let end = f64::from(args.max_radius.max(10)).log10();
    let panel = Panel { left: 70.0, x: (0.0, end), y: (0.0, 1.0) };
    let decades = (0..=end as u32).map(|power| (power.into(), 10_u32.pow(power).to_string()));
    let shares = (0..=4).map(|i| (f64::from(i) / 4.0, format!("{}%", 25 * i)));
    let title = format!("{} at p = {}", count(args.boards as usize, "board"), args.p);
    panel.axes(&mut svg, [&title, "r", "boards with radius above r"], decades, shares);
    let above = |r| 1.0 - radii.partition_point(|&d| d <= r) as f64 / f64::from(args.boards);
    let at = |r: u32, share| panel.at(f64::from(r).log10(), share);
    let drops = (2..=args.max_radius).filter(|r| radii.binary_search(r).is_ok());
    let mut curve = vec![at(1, above(1))];
    curve.extend(drops.flat_map(|r| [at(r, above(r - 1)), at(r, above(r))]));
    curve.push(at(args.max_radius, above(args.max_radius)));
    svg.line(&curve, Style(0).pen());
    if let Some(estimate) = estimate {
        draw_estimate(&mut svg, estimate);
    }
    svg
}

fn draw_estimate(svg: &mut Svg, estimate: &Estimate) {
    let panel = Panel { left: 540.0, x: (0.623, 0.677), y: (-0.3, 0.1) };
    let across = (63..=67).map(|i| f64::from(i) / 100.0).map(|p| (p, p.to_string()));
    let up = (-3..=1).map(|i| f64::from(i) / 10.0).map(|y| (y, y.to_string().replace('-', "−")));
    panel.axes(svg, [&threshold(estimate), "p", "later slope − earlier slope"], across, up);
    let shown = estimate.bends.iter().filter(|(_, bend)| (panel.y.0..=panel.y.1).contains(bend));
    let points: Vec<_> = shown.map(|&(p, bend)| panel.at(p, bend)).collect();
    for p in [estimate.p - estimate.error, estimate.p + estimate.error] {
        svg.line(&[panel.at(p, panel.y.0), panel.at(p, panel.y.1)], Style(1).pen());
    }
    svg.line(&points, Style(0).pen());
    points.into_iter().for_each(|point| svg.marker(point, Style(0)));
}

/// One plot, with the ranges of its axes.
struct Panel {
    left: f64,
    x: (f64, f64),
    y: (f64, f64),
}

impl Panel {
    fn at(&self, x: f64, y: f64) -> Point {
        let part = |value, (from, to): (f64, f64)| (value - from) / (to - from);
        (self.left + 360.0 * part(x, self.x), 305.0 - 260.0 * part(y, self.y))
    }

    fn axes(
        &self,
        svg: &mut Svg,
        [title, x_name, y_name]: [&str; 3],
        across: impl Iterator<Item = (f64, String)>,
        up: impl Iterator<Item = (f64, String)>,
    ) {
        let ((left, bottom), (right, top)) =
            (self.at(self.x.0, self.y.0), self.at(self.x.1, self.y.1));
        let faint = Pen::solid("#ddd", 1.0);
        for (x, label) in across.map(|(x, label)| (self.at(x, 0.0).0, label)) {
            svg.line(&[(x, top), (x, bottom)], faint);
            svg.text((x, bottom + 15.0), Anchor::Middle, &label);
        }
        for (y, label) in up.map(|(y, label)| (self.at(0.0, y).1, label)) {
            svg.line(&[(left, y), (right, y)], faint);
            svg.text((left - 8.0, y), Anchor::End, &label);
        }
        svg.line(&[(left, top), (left, bottom), (right, bottom)], Pen::solid("black", 1.0));
        svg.text((left.midpoint(right), top - 22.0), Anchor::Middle, title);
        svg.text((left.midpoint(right), bottom + 36.0), Anchor::Middle, x_name);
        svg.upright_text((left - 54.0, top.midpoint(bottom)), y_name);
    }
}
