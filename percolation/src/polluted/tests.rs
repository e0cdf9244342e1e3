//! Boards, radii and the threshold against known figures.

use super::{Board, estimate};
use crate::Edge;

#[test]
fn edges_are_open_at_the_rate_asked_for() {
    let edges = || (0..20_000).map(|i| Edge { x: i / 200, y: i % 200 / 2, vertical: i % 2 == 0 });
    for (p, expected) in [(0.0, 0..=0), (0.3, 5800..=6200), (1.0, 20_000..=20_000)] {
        let board = Board::new(p, 7).unwrap();
        assert!(expected.contains(&edges().filter(|&edge| board.is_open(edge)).count()));
    }
}

#[test]
fn the_median_radius_grows_with_p() {
    for (p, expected) in [(0.52, 8..=10), (0.55, 12..=15), (0.6, 32..=40), (0.62, 73..=93)] {
        let radius = |seed| Board::new(p, seed).unwrap().radius(200).unwrap_or(u32::MAX);
        let mut radii: Vec<_> = (0..2001).map(radius).collect();
        radii.sort_unstable();
        assert!(expected.contains(&radii[1000]), "{} at {p}", radii[1000]);
    }
}

#[test]
fn a_radius_is_undecided_just_if_it_is_past_the_limit() {
    assert_eq!(Board::new(0.0, 1).unwrap().radius(0), Some(0));
    assert_eq!(Board::new(1.0, 1).unwrap().radius(50), None);
    let board = Board::new(0.6, 1).unwrap();
    let d = board.radius(1000).unwrap();
    assert_eq!((board.radius(d), board.radius(d - 1)), (Some(d), None));
}

#[test]
fn the_estimate_is_within_three_errors_of_the_accepted_threshold() {
    let found = estimate(4000, 0, 0).unwrap();
    assert!((found.p - 0.6447).abs() < 3.0 * found.error && found.error < 0.004, "{found:?}");
}

#[test]
fn bad_parameters_are_refused() {
    for p in [-0.1, 1.1, f64::NAN] {
        assert!(Board::new(p, 0).unwrap_err().to_string().contains("from 0 to 1"));
    }
    assert!(estimate(10, 0, 0).unwrap_err().to_string().contains("2000 to 1000000"));
}
