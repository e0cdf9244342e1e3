//! The statements on shapes, boxes and boundaries.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use mbd_percolation::Edge;
use mbd_percolation::animals::{Lemma, Survey};
use mbd_percolation::shapes::{Rect, box_components, star};

use super::{Case, clause};
use crate::claim::{Claim, Clause, Finding};

const MAX_EDGES: usize = 10;
/// Five lemmas share the survey of each size.
static SURVEYS: [OnceLock<Survey>; MAX_EDGES] = [const { OnceLock::new() }; MAX_EDGES];

pub(super) fn claims() -> Vec<Claim<Case>> {
    let connected = "every connected shape of";
    let steps = "every step to a connected shape of";
    vec![
        lemma(Lemma::Boundary, "A connected C has |∂C| ≤ 2e(C) + 4.", connected),
        lemma(Lemma::BoundingBox, "A connected D has |∂bb(D)| ≤ |∂D|.", connected),
        lemma(
            Lemma::BoxConnected,
            "A box-connected D has |∂bb(D)| ≤ 2e(D) + 4.",
            "the box of every box-connected shape of",
        ),
        lemma(Lemma::Grades, "An awful edge stays awful, and a bad one never turns good.", steps),
        lemma(
            Lemma::GoodEdges,
            "Each edge of Maker's adds at most one good edge; with one or two she has at most two.",
            steps,
        ),
        Claim::new(
            "2.5",
            "Boxes box-intersect if an edge of the second lies in the first or in its boundary, \
             and this relation is symmetric.",
            vec![symmetric(as_printed)],
        )
        .repaired(
            "Boxes box-intersect if they share a vertex, which differs only for a single vertex.",
            vec![
                symmetric(Rect::meets),
                clause("exhaustive: both readings on boxes with edges", boxes(), |_, &a| {
                    let differs = |&b: &Rect| b.min != b.max && as_printed(a, b) != a.meets(b);
                    Ok(first(boxes().find(differs), |b| format!("{a:?} and {b:?}")))
                }),
            ],
        ),
        Claim::new(
            "2.7",
            "The box-components do not depend on the order in which boxes are merged.",
            vec![clause(
                "exhaustive: every order, for every set of 2..5 edges on 4×4 vertices",
                2..=5,
                |_, &size| {
                    let all: Vec<_> = edges(Rect { min: (0, 0), max: (3, 3) }).collect();
                    Ok(first(ambiguous(&all, size, &mut Vec::new()), |set| format!("{set:?}")))
                },
            )],
        ),
    ]
}

fn first<T>(failure: Option<T>, words: impl FnOnce(T) -> String) -> Finding {
    failure.map(words).map_or(Finding::Holds, Finding::Fails)
}

fn lemma(lemma: Lemma, text: &'static str, what: &str) -> Claim<Case> {
    let scope = format!("exhaustive: {what} 1..{MAX_EDGES} edges");
    let sizes = clause(scope, 1..=MAX_EDGES, move |_, &edges| {
        let survey = SURVEYS[edges - 1]
            .get_or_init(|| Survey::of(edges).expect("these sizes are within the limit"));
        Ok(first(survey.witness(lemma), str::to_owned))
    });
    Claim::new(lemma.number(), text, vec![sizes])
}

fn vertices(Rect { min, max }: Rect) -> impl Iterator<Item = (i32, i32)> {
    (min.0..=max.0).flat_map(move |x| (min.1..=max.1).map(move |y| (x, y)))
}

fn inside(rect: Rect, edge: Edge) -> bool {
    edge.ends().into_iter().all(|end| rect.contains(end))
}

fn edges(rect: Rect) -> impl Iterator<Item = Edge> {
    let from = |(x, y)| [false, true].map(|vertical| Edge { x, y, vertical });
    vertices(rect).flat_map(from).filter(move |&edge| inside(rect, edge))
}

/// Every box on 4×4 vertices.
fn boxes() -> impl Iterator<Item = Rect> {
    let from = |min| Rect { min, max: (3, 3) };
    vertices(from((0, 0)))
        .flat_map(move |min| vertices(from(min)).map(move |max| Rect { min, max }))
}

fn as_printed(a: Rect, b: Rect) -> bool {
    vertices(a).flat_map(star).any(|edge| inside(b, edge))
}

fn symmetric(related: fn(Rect, Rect) -> bool) -> Clause<Case> {
    clause("exhaustive: each box on 4×4 vertices against all", boxes(), move |_, &a| {
        Ok(first(boxes().find(|&b| related(a, b) && !related(b, a)), |b| {
            let [a, b] = [a, b].map(|rect| format!("the box {:?} to {:?}", rect.min, rect.max));
            format!("{a} box-intersects {b}, but not the other way round")
        }))
    })
}

/// A way to fill `set` up from `rest` for which some order of merging gives other components.
fn ambiguous(rest: &[Edge], size: usize, set: &mut Vec<Edge>) -> Option<Vec<Edge>> {
    if set.len() == size {
        let start = set.iter().map(|&edge| edge.into()).collect();
        return (!always_ends_in(&start, &box_components(set))).then(|| set.clone());
    }
    (0..rest.len()).find_map(|index| {
        set.push(rest[index]);
        let found = ambiguous(&rest[index + 1..], size, set);
        set.pop();
        found
    })
}

/// Starting from single edges includes every order that starts from connected components.
fn always_ends_in(boxes: &BTreeSet<Rect>, end: &[Rect]) -> bool {
    let pairs = boxes.iter().flat_map(|&a| boxes.range(..a).map(move |&b| (a, b)));
    let mut meeting = pairs.filter(|&(a, b)| a.meets(b)).peekable();
    if meeting.peek().is_none() {
        return boxes.iter().eq(end);
    }
    meeting.all(|(a, b)| {
        let others = boxes.iter().copied().filter(|&rect| rect != a && rect != b);
        always_ends_in(&others.chain([a.join(b)]).collect(), end)
    })
}
