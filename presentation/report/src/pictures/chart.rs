//! The chart of value − n against n, on which a threshold shows as a step.

use std::collections::BTreeSet;

use mbd_drawing::svg::{Anchor, Pen, Point, Style, Svg, text_width};
use mbd_engine::{Bounds, Count, Game, Value};
use mbd_prose::phrases::count;
use mbd_runner::{Row, Series};

use crate::wording;

const LEFT: f64 = 70.0;
const RIGHT: f64 = 740.0;
const TOP: f64 = 50.0;
const MARGIN: f64 = 20.0;
/// The height of a line of text.
const LINE: f64 = 19.0;

const AXIS: Pen = Pen::solid("black", 1.0);
const GRID: Pen = Pen::solid("#ddd", 1.0);
const THRESHOLD: Pen = Pen { colour: "#555", width: 1.0, dashes: "1 3" };

/// The series that a chart can show, with a word on the rows that it cannot.
pub fn charted(rows: &[Row], say: fn(String)) -> Vec<Series> {
    let mut series = mbd_runner::series(rows);
    let left_out = rows.len() - series.iter().map(|series| series.points.len()).sum::<usize>();
    if left_out > 0 {
        say(format!("Not charted, for want of an n of their own: {}", count(left_out, "row")));
    }
    let winners = series.extract_if(.., |series| series.count == Count::None);
    let winners: usize = winners.map(|series| series.points.len()).sum();
    if winners > 0 {
        say(format!("Not charted, as no moves are counted: {}", count(winners, "row")));
    }
    series
}

pub fn draw(all: &[Series]) -> Svg {
    let frame = Frame::around(all);
    let notes = notes(all);
    let names = || all.iter().map(|series| series.title.as_str()).chain(notes.iter().copied());
    let (legend_left, legend_top) = (LEFT + 50.0, frame.bottom + 62.0);
    let width = names().map(|name| legend_left + text_width(name)).fold(RIGHT, f64::max);
    let height = legend_top + LINE * names().count() as f64;
    let mut svg = Svg::new((width + MARGIN, height), "value − n against n");

    frame.draw_axes(&mut svg);
    frame.draw_thresholds(&mut svg, all);
    // Series are drawn a little apart, or one would hide another that has the same values.
    let apart = (0.5 * frame.y.unit().abs() / all.len() as f64).min(9.0);
    for (index, series) in all.iter().enumerate() {
        let shift = index as f64 - (all.len() - 1) as f64 / 2.0;
        frame.draw_series(&mut svg, series, Style(index), -shift * apart);
        let y = legend_top + LINE * index as f64;
        svg.line(&[(LEFT, y), (LEFT + 42.0, y)], Style(index).pen());
        svg.marker((LEFT + 21.0, y), Style(index));
    }
    for (index, name) in names().enumerate() {
        let y = legend_top + LINE * index as f64;
        svg.text((legend_left, y), Anchor::Start, &wording::title(name));
    }
    svg
}

/// A series cut into what one line joins. A line never crosses an n that is missing, unsolved or lost.
pub(super) fn stretches(series: &Series) -> Vec<Vec<(u64, Bounds)>> {
    let points: Vec<_> = series.points.iter().map(|(&n, &bounds)| (n, bounds)).collect();
    let step = points.windows(2).map(|pair| pair[1].0 - pair[0].0).min();
    let finite = |bounds: Bounds| matches!(bounds.exact(), Some(Value::Finite(_)));
    let joined = points.chunk_by(|a, b| finite(a.1) && finite(b.1) && Some(b.0 - a.0) == step);
    joined.map(<[_]>::to_vec).collect()
}

pub(super) fn points(all: &[Series]) -> impl Iterator<Item = (u64, Bounds)> {
    all.iter().flat_map(|series| &series.points).map(|(&n, &bounds)| (n, bounds))
}

/// What the legend explains besides the series.
pub(super) fn notes(all: &[Series]) -> Vec<&'static str> {
    let bounded = points(all).any(|(_, bounds)| bounds.exact().is_none());
    let lost = points(all).any(|(_, bounds)| bounds.lower == Value::Infinite);
    let is_usual = all.iter().all(|one| one.count != Count::Staller && one.game != Game::Resolving);
    let notes = [
        (bounded, "A bar with end caps is the interval of an unsolved row."),
        (lost && is_usual, "A marker at ∞ means that Staller wins."),
        (lost && !is_usual, "A marker at ∞ means that the player whose moves are counted loses."),
    ];
    notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect()
}

/// value − n, if the value is finite.
pub(super) fn excess(n: u64, value: Value) -> Option<i64> {
    let Value::Finite(value) = value else { return None };
    Some(i64::from(value) - n as i64)
}

/// Whole numbers from `least` to `most`, spread over some pixels with half a unit spare at each end.
pub(super) struct Scale {
    pub least: i64,
    pub most: i64,
    from: f64,
    to: f64,
}

impl Scale {
    pub fn new(values: impl Iterator<Item = i64>, from: f64, to: f64) -> Self {
        let (least, most) =
            values.map(|v| (v, v)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        Self { least, most, from, to }
    }

    fn unit(&self) -> f64 {
        (self.to - self.from) / (self.most - self.least + 1) as f64
    }

    pub fn at(&self, value: i64) -> f64 {
        self.from + self.unit() * ((value - self.least) as f64 + 0.5)
    }

    /// Round numbers that are at least `room` pixels apart.
    pub fn ticks(&self, room: f64) -> impl Iterator<Item = i64> {
        let mut steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let step = steps.find(|&step| step as f64 * self.unit().abs() >= room).unwrap_or(i64::MAX);
        let first = self.least + (-self.least).rem_euclid(step);
        (first..=self.most).step_by(step as usize)
    }
}

/// Where things lie in the plot.
struct Frame {
    x: Scale,
    y: Scale,
    /// The height of the line for infinite values, if there are any.
    infinity: Option<f64>,
    bottom: f64,
}

impl Frame {
    fn around(all: &[Series]) -> Self {
        let ends = || points(all).flat_map(|(n, b)| [excess(n, b.lower), excess(n, b.upper)]);
        let band = (30.0 + 9.0 * all.len() as f64).min(90.0);
        let infinity = ends().any(|end| end.is_none()).then_some(TOP + band / 2.0);
        let top = TOP + infinity.map_or(0.0, |_| band);
        let bottom = top + (160.0 + 30.0 * all.len() as f64).min(520.0);
        let x = Scale::new(points(all).map(|(n, _)| n as i64), LEFT, RIGHT);
        Self { x, y: Scale::new(ends().flatten(), bottom, top), infinity, bottom }
    }

    fn draw_axes(&self, svg: &mut Svg) {
        let bottom = self.bottom;
        let levels = self.y.ticks(LINE).map(|v| (self.y.at(v), v.to_string().replace('-', "−")));
        for (y, label) in levels.chain(self.infinity.map(|y| (y, "∞".to_owned()))) {
            svg.line(&[(LEFT, y), (RIGHT, y)], GRID);
            svg.line(&[(LEFT - 4.0, y), (LEFT, y)], AXIS);
            svg.text((LEFT - 8.0, y), Anchor::End, &label);
        }
        for n in self.x.ticks(text_width(&self.x.most.to_string()) + 8.0) {
            let x = self.x.at(n);
            svg.line(&[(x, bottom), (x, bottom + 4.0)], AXIS);
            svg.text((x, bottom + 15.0), Anchor::Middle, &n.to_string());
        }
        svg.line(&[(LEFT, self.y.to), (LEFT, bottom), (RIGHT, bottom)], AXIS);
        if self.infinity.is_some() {
            // The gap in the axis shows that infinity is off the scale.
            svg.line(&[(LEFT, TOP), (LEFT, self.y.to - 8.0)], AXIS);
        }
        svg.text(((LEFT + RIGHT) / 2.0, bottom + 36.0), Anchor::Middle, "n");
        svg.upright_text((MARGIN, (TOP + bottom) / 2.0), "value − n");
    }

    fn draw_thresholds(&self, svg: &mut Svg, all: &[Series]) {
        // Labels take the lower of two lines that has room.
        let mut free_from = [0.0; 2];
        for (m, n) in all.iter().flat_map(Series::changes).collect::<BTreeSet<_>>() {
            let x = self.x.at(m as i64).midpoint(self.x.at(n as i64));
            let label = format!("{m}/{n}");
            let half = text_width(&label) / 2.0 + 2.0;
            let line = free_from.iter().position(|&free| free <= x - half);
            if let Some(line) = line {
                free_from[line] = x + half;
                svg.text((x, TOP - 11.0 - LINE * line as f64), Anchor::Middle, &label);
            }
            svg.line(&[(x, TOP), (x, self.bottom)], THRESHOLD);
        }
    }

    fn draw_series(&self, svg: &mut Svg, series: &Series, style: Style, shift: f64) {
        let at = |n: u64, value| -> Point {
            let y = excess(n, value).map(|excess| self.y.at(excess)).or(self.infinity);
            (self.x.at(n as i64), y.unwrap_or(TOP) + shift)
        };
        for joined in stretches(series) {
            let corners = joined.windows(2).flat_map(|pair| {
                let [a, b] = [pair[0], pair[1]].map(|(n, bounds)| at(n, bounds.lower));
                let between = a.0.midpoint(b.0);
                [a, (between, a.1), (between, b.1), b]
            });
            if joined.len() > 1 {
                svg.line(&corners.collect::<Vec<_>>(), style.pen());
            }
        }
        for (&n, bounds) in &series.points {
            if let Some(value) = bounds.exact() {
                svg.marker(at(n, value), style);
                continue;
            }
            let ((x, low), (_, high)) = (at(n, bounds.lower), at(n, bounds.upper));
            let x = x - shift.clamp(-self.x.unit() / 3.0, self.x.unit() / 3.0);
            svg.line(&[(x, low), (x, high)], style.pen());
            for y in [low, high] {
                svg.line(&[(x - 4.0, y), (x + 4.0, y)], Pen { dashes: "none", ..style.pen() });
            }
        }
    }
}
