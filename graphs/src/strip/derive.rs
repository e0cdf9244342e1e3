//! From a family's graphs to its data.
//!
//! The data are read off one long graph, and kept only if they give the next graph and one twice as
//! long. So no family needs to say how it repeats.

use std::collections::HashMap;

use itertools::Itertools;
use mbd_certificate::theorem::{Label, Numbered, Point, Strip};

use super::frame::Frame;
use super::{LARGEST, at, no_strip, unfold};
use crate::parse::Number;
use crate::term::Term;
use crate::{Error, Graph, MAX_ORDER, Mark};

/// Once a graph has more edges, no longer one is tried.
const MOST_EDGES: usize = 200_000;
const UNEVEN: &str = "its graphs do not grow by one column at a time";
const UNALIKE: &str = "its edges do not repeat from column to column, or reach too far";

/// A family as data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Derived {
    pub frame: Frame,
    /// The n at which the frame was read.
    pub long: u64,
    /// The least n from which on the data give the family's graphs.
    pub least: u64,
    /// The data at that n.
    pub data: Strip,
}

impl Derived {
    pub fn of(name: &Term<Number>) -> Result<Self, Error> {
        let first = first_defined(name)?;
        let order = |n| at(name, n).order_within(LARGEST).ok();
        let growth = |n| order(n + 1)?.checked_sub(order(n)?).filter(|&rows| rows > 0);
        let rows = growth(first + 1).filter(|&rows| growth(first + 2) == Some(rows));
        let rows = rows.ok_or_else(|| no_strip(name, UNEVEN))?;
        // The middle of this graph lies clear of all that the first one has.
        let long = 2 * first.max((at(name, first).order()? / rows) as u64) + 8;
        let frame = growth(long).map(|_| Frame::of(name, long)).transpose()?.flatten();
        let frame = frame.ok_or_else(|| no_strip(name, UNEVEN))?;

        let build = |n| order(n).map(|_| at(name, n).build()).transpose();
        let mut n = long;
        while n / long < stretch(name).saturating_mul(2)
            && let Some(graph) = build(n)?.filter(|graph| graph.size() <= MOST_EDGES)
        {
            if let Some(mut data) = read(&graph, &frame, n) {
                let columns = |other: u64| (u64::from(data.columns) + other).checked_sub(n);
                let fits = |other| {
                    let both = columns(other).zip(build(other)?);
                    Ok::<_, Error>(
                        both.is_some_and(|(columns, graph)| gives(&data, columns, &graph)),
                    )
                };
                if fits(n + 1)? && fits(2 * n)? {
                    // A short graph may have edges that no long one has.
                    let mut least = (first..).find(|&n| at(name, n).order().is_err()).unwrap_or(n);
                    while least > first && fits(least - 1)? {
                        least -= 1;
                    }
                    at(name, least).order()?;
                    data.columns = columns(least).unwrap_or_default() as u16;
                    return Ok(Self { frame, long, least, data });
                }
            }
            n *= 2;
        }
        Err(no_strip(name, UNALIKE))
    }
}

/// The least n that has a graph.
fn first_defined(name: &Term<Number>) -> Result<u64, Error> {
    fn allowed(term: &Term<Number>) -> u64 {
        let own = if term.numbers.contains(&Number::N) { term.family.least } else { 0 };
        term.parts.iter().map(allowed).fold(own, u64::max)
    }
    let is_defined =
        |n, limit| !matches!(at(name, n).order_within(limit), Err(Error::Undefined { .. }));
    let first = (allowed(name)..=MAX_ORDER as u64 + 1).find(|&n| is_defined(n, MAX_ORDER));
    // A name that no n would mend, such as `tadpole:2,n`, is refused for that and not for its size.
    let would_serve =
        |&n: &u64| at(name, n).order().is_ok() || is_defined(2 * MAX_ORDER as u64 + 1, LARGEST);
    let first = first.filter(would_serve).unwrap_or(allowed(name));
    at(name, first).order().map(|_| first)
}

/// The factor by which the powers in a name may lengthen its edges.
fn stretch(term: &Term<Number>) -> u64 {
    let own = if term.family.name() == "power" { at(term, 1).numbers[0] } else { 1 };
    term.parts.iter().map(stretch).fold(own, u64::saturating_mul)
}

/// The data that the graph at `n` suggests, unless a number is past the format's limits. Its middle
/// column gives the links. A column near an end that lacks a row or a link becomes fixed.
fn read(graph: &Graph, Frame { rows, last, .. }: &Frame, n: u64) -> Option<Strip> {
    let index: HashMap<_, _> = graph.labels().iter().zip(0_usize..).collect();
    let vertex = |x: i64, y: u8| index.get(&rows[usize::from(y)].label(x)).copied();
    let (mut start, mut end) = (rows.iter().map(|row| row.first).max()?, n as i64 + last + 1);
    let mut cells = vec![None; graph.order()];
    for (x, y) in (start..end).cartesian_product(0..=u8::try_from(rows.len() - 1).ok()?) {
        cells[vertex(x, y)?] = Some((x, y));
    }

    let middle = i64::midpoint(start, end);
    let pairs = graph.edges().filter_map(|(a, b)| Some([cells[a]?, cells[b]?]));
    let onwards = pairs.map(|[a, b]| (a.min(b), a.max(b))).filter(|(a, _)| a.0 == middle);
    let links = onwards.map(|(a, b)| Some((a.1, b.1, u8::try_from(b.0 - a.0).ok()?)));
    let links: Vec<_> = links.sorted().collect::<Option<_>>()?;
    for (&(y, next, d), x) in links.iter().cartesian_product(start..end) {
        let (a, beyond) = (vertex(x, y)?, x + i64::from(d));
        if vertex(beyond, next).is_some_and(|b| graph.neighbours(a).binary_search(&b).is_err()) {
            (start, end) =
                if x < middle { (start.max(x + 1), end) } else { (start, end.min(beyond)) };
        }
    }

    let numbered = |y: u8, number: i64| {
        let row = &rows[usize::from(y)];
        Some(Numbered(row.before.clone(), number.try_into().ok()?, row.after.clone()))
    };
    let mut data = Strip {
        columns: (end - start).try_into().ok()?,
        rows: (0..rows.len()).map(|y| numbered(y as u8, start)).collect::<Option<_>>()?,
        links,
        ..Strip::default()
    };
    // A point that is too far from its end is of no account unless an edge or a mark needs it.
    let mut points = Vec::new();
    for (label, &cell) in graph.labels().iter().zip(&cells) {
        let fixed = u8::try_from(data.fixed.len()).ok().map(Point::Fixed);
        points.push(match cell {
            Some((x, y)) if (start..middle).contains(&x) => {
                (x - start).try_into().ok().map(|x| Point::Left(x, y))
            }
            Some((x, y)) if (middle..end).contains(&x) => {
                (end - 1 - x).try_into().ok().map(|x| Point::Right(x, y))
            }
            Some((x, y)) if x >= end => {
                data.fixed.push(Label::Numbered(numbered(y, x - (end - start))?));
                Some(fixed?)
            }
            _ => {
                data.fixed.push(Label::Plain(label.clone()));
                Some(fixed?)
            }
        });
    }
    let inside = |vertex: usize| cells[vertex].filter(|cell| (start..end).contains(&cell.0));
    let is_link = |&(a, b): &(usize, usize)| {
        let link = inside(a).zip(inside(b)).and_then(|(a, b)| {
            let (a, b) = (a.min(b), a.max(b));
            Some((a.1, b.1, u8::try_from(b.0 - a.0).ok()?))
        });
        link.is_some_and(|link| data.links.binary_search(&link).is_ok())
    };
    let edges = graph.edges().filter(|edge| !is_link(edge)).map(|(a, b)| points[a].zip(points[b]));
    data.edges = edges.collect::<Option<_>>()?;
    let marked = |mark| {
        let point = |&marked: &usize| match inside(marked) {
            Some((_, y)) if graph.marked(mark).contains(&vertex(middle, y)?) => Some(Point::Row(y)),
            _ => points[marked],
        };
        graph.marked(mark).iter().map(point).sorted().dedup().collect::<Option<Vec<_>>>()
    };
    data.dominator = marked(Mark::Dominator)?;
    data.staller = marked(Mark::Staller)?;
    data.dominated = marked(Mark::Dominated)?;
    Some(data)
}

/// Whether the data with so many columns have the labels, edges and marks of `graph`.
fn gives(data: &Strip, columns: u64, graph: &Graph) -> bool {
    let own = unfold::graph(data, columns as usize);
    let index: HashMap<_, _> = graph.labels().iter().zip(0_usize..).collect();
    let renamed: Vec<_> =
        own.labels().iter().filter_map(|label| index.get(label).copied()).collect();
    let same = |own: &[usize], other: &[usize]| {
        own.len() == other.len() && own.iter().all(|&v| other.binary_search(&renamed[v]).is_ok())
    };
    [renamed.len(), renamed.iter().unique().count(), graph.order()] == [own.order(); 3]
        && (0..own.order()).all(|v| same(own.neighbours(v), graph.neighbours(renamed[v])))
        && Mark::ALL.into_iter().all(|mark| same(own.marked(mark), graph.marked(mark)))
}
