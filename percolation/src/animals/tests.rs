//! The counts of shapes, the shortcuts against the definitions, and false lemmas as controls.

use super::*;
use crate::shapes::box_components;

#[test]
fn the_counts_are_right_and_no_lemma_fails() {
    let fixed = [2, 6, 22, 88, 372, 1628, 7312, 33466, 155_446, 730_534];
    let free = [1, 2, 5, 16, 55, 222, 950, 4265, 19591, 91678];
    for (edges, counts) in (1..).zip(fixed.into_iter().zip(free)) {
        let survey = Survey::of(edges).unwrap();
        assert_eq!(((survey.fixed, survey.free), survey.violations), (counts, 0), "{survey:?}");
    }
}

#[test]
fn box_connected_shapes_have_one_box_which_is_foreseen() {
    for (edges, count) in (1..).zip([2, 6, 30, 194, 1528]) {
        assert_eq!(Survey::of(edges).unwrap().box_connected, Some(count));
        let foreseen = boxed::bounding_boxes(edges);
        for shape in boxed::shapes(edges) {
            let [Rect { min, max }] = box_components(&shape)[..] else { panic!("{shape:?}") };
            assert!(foreseen.iter().any(|rect| rect.max == (max.0 - min.0, max.1 - min.1)));
        }
    }
}

#[test]
fn each_lemma_is_caught_when_made_tighter_by_one() {
    let survey = Survey::tightened(4, 1);
    assert!(Lemma::ALL.iter().all(|&lemma| survey.witness(lemma).is_some()), "{survey:?}");
    assert!(survey.violations >= 5);
}

#[test]
fn grades_follow_the_definition() {
    let with = |shape: &[Edge], edge| [shape, &[edge]].concat();
    let awful = |shape: &[Edge], edge| {
        let around = boundary(shape);
        around.contains(&edge) && boundary(&with(shape, edge)).len() <= around.len() + 1
    };
    for edges in 1..=7 {
        connected::each_free(edges, &mut |shape| {
            for edge in boundary(shape) {
                let turns = |&next: &Edge| awful(&with(shape, edge), next) && !awful(shape, next);
                let grade = match (awful(shape, edge), boundary(&[edge]).iter().any(turns)) {
                    (true, _) => Grade::Awful,
                    (_, true) => Grade::Bad,
                    _ => Grade::Good,
                };
                assert_eq!(grader(shape)(edge), grade, "{edge:?} at {shape:?}");
            }
        });
    }
}

#[test]
fn sizes_out_of_range_are_refused() {
    for edges in [0, MAX_EDGES + 1] {
        assert!(Survey::of(edges).unwrap_err().to_string().contains("1 to 13 edges"));
    }
}
