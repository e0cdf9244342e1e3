//! The statements on shapes, boxes and boundaries.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use itertools::Itertools;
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
                    let all = Rect { min: (0, 0), max: (3, 3) }.edges();
                    Ok(first(all.combinations(size).find(|set| is_ambiguous(set)), |set| {
                        format!("{set:?}")
                    }))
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

/// Every box on 4×4 vertices.
fn boxes() -> impl Iterator<Item = Rect> {
    let from = |min| Rect { min, max: (3, 3) };
    from((0, 0))
        .vertices()
        .flat_map(move |min| from(min).vertices().map(move |max| Rect { min, max }))
}

fn as_printed(a: Rect, b: Rect) -> bool {
    a.vertices().flat_map(star).any(|edge| edge.ends().into_iter().all(|end| b.contains(end)))
}

fn symmetric(related: fn(Rect, Rect) -> bool) -> Clause<Case> {
    clause("exhaustive: each box on 4×4 vertices against all", boxes(), move |_, &a| {
        Ok(first(boxes().find(|&b| related(a, b) && !related(b, a)), |b| {
            let [a, b] = [a, b].map(|rect| format!("the box {:?} to {:?}", rect.min, rect.max));
            format!("{a} box-intersects {b}, but not the other way round")
        }))
    })
}

/// Whether some order of merging gives other components.
fn is_ambiguous(set: &[Edge]) -> bool {
    !always_ends_in(&set.iter().map(|&edge| edge.into()).collect(), &box_components(set))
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
