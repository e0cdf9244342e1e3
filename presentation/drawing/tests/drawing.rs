//! Layouts and figures, as a caller of the library gets them.

use itertools::Itertools;
use mbd_drawing::svg::{Point, distance};
use mbd_drawing::{Board, Figure, Layout, Notation, Panel};
use mbd_engine::{Graph, Problem};

fn named(name: &str) -> Layout {
    Layout::of(&Problem::named(name).unwrap())
}

fn parsed(content: &str) -> Layout {
    Layout::of(&Problem::parse(content.as_bytes(), None).unwrap())
}

fn path_at(points: &[Point]) -> Layout {
    let labels = (0..points.len()).map(|vertex| vertex.to_string());
    let graph = Graph::from_edges(labels, (1..points.len()).map(|v| (v - 1, v))).unwrap();
    Layout::of(&Problem::new(graph.with_coordinates(points.iter().copied().map(Some))))
}

fn closest(layout: &Layout) -> f64 {
    layout.points.iter().tuple_combinations().map(|(&a, &b)| distance(a, b)).fold(9.0, f64::min)
}

fn sides(layout: &Layout) -> &[Vec<Point>] {
    let Some(Board::Cells { sides, .. }) = &layout.board else { panic!("no cells") };
    sides
}

#[test]
fn coordinates_keep_their_shape_in_any_unit() {
    for unit in [1e-300, 0.25, 64.0, 1e300] {
        let points = path_at(&[(0.0, 0.0), (unit, 0.0), (unit, unit)]).points;
        assert_eq!(points, [(0.0, 1.0), (1.0, 1.0), (1.0, 0.0)]);
    }
}

#[test]
fn a_close_pair_is_parted_without_a_huge_picture() {
    let layout = path_at(&[(0.0, 0.0), (1e-4, 0.0), (1.0, 1.0), (2.0, 1.0), (2.0, 2.0)]);
    assert!(closest(&layout) > 0.75 && (3.0..6.0).contains(&layout.size.1));
}

#[test]
fn useless_coordinates_leave_the_usual_layout() {
    for last in [(0.0, 1.0), (f64::NAN, 2.0), (0.0, f64::INFINITY), (1e12, 0.0)] {
        assert_eq!(path_at(&[(0.0, 0.0), (0.0, 1.0), last]).size, (2.0, 0.0));
    }
}

#[test]
fn a_name_that_is_another_graphs_is_ignored() {
    let mut problem = Problem::named("path:3").unwrap();
    problem.name = "mobius:9".into();
    assert_eq!(Layout::of(&problem).size, (2.0, 0.0));
}

#[test]
fn a_wheel_has_its_hub_in_the_middle() {
    let layout = parsed("graph { 0 -- {1 2 3 4 5}; 1 -- 3 -- 5 -- 2 -- 4 -- 1 }");
    let spokes = layout.points[1..].iter().map(|&point| distance(point, layout.points[0]));
    assert!(spokes.tuple_windows().all(|(a, b)| (a - b).abs() < 1e-9));
}

#[test]
fn games_have_their_boards() {
    for (name, size) in [
        ("kinarow:3x4,3", (3.0, 2.0)),
        ("kinarow:2x28,3", (27.0, 1.0)),
        ("progressions:9,3", (8.0, 0.0)),
    ] {
        assert_eq!((named(name).size, sides(&named(name)).len()), (size, 0), "{name}");
    }
    let hex = named("hex:3");
    let touching = |v: &usize| (distance(hex.points[4], hex.points[*v]) - 1.0).abs() < 1e-9;
    assert_eq!((0..9).filter(touching).collect_vec(), [1, 2, 3, 5, 6, 7]);
    assert!(sides(&hex)[0].iter().all(|point| point.1 < 0.0));
}

#[test]
fn a_file_is_hex_only_if_its_sets_connect_two_sides() {
    let game = |wins| parsed(&format!("#positions\na1 a2 b1 b2 c1 c2\n#blackwins\n{wins}\n"));
    assert_eq!(sides(&game("a1 a2\nb1 a2\nb1 b2")).len(), 2);
    assert!(sides(&game("a1 b1 c1\na2 b1 c1"))[0].iter().all(|point| point.0 < 0.6));
    assert_eq!(sides(&game("a1 a2\na1 b1")).len(), 0);
}

#[test]
fn the_vertices_of_the_clique_game_lie_on_their_edges() {
    for order in 2..=9 {
        let problem = Problem::named(&format!("cliques:{order},3")).unwrap();
        let layout = Layout::of(&problem);
        let Some(Board::Edges { corners, ends }) = &layout.board else { panic!("no edges") };
        for ((&(a, b), &point), label) in
            ends.iter().zip(&layout.points).zip(problem.graph.labels())
        {
            assert_eq!(*label, format!("{}-{}", a + 1, b + 1));
            let through = distance(corners[a], point) + distance(point, corners[b]);
            assert!(through - distance(corners[a], corners[b]) < 1e-9);
        }
        assert!(closest(&layout) > 0.69);
    }
}

/// The factor, and the width and height in points, of each picture.
fn pictures(name: &str, panels: usize) -> Vec<(f64, f64, f64)> {
    let problem = Problem::named(name).unwrap();
    let (start, notation) = (problem.start().unwrap(), Notation::new(problem));
    let panel = |_| {
        let mut panel = Panel::of_state(&notation, &start, &[]);
        panel.caption.push("A caption that is too long for one line of a narrow panel.".into());
        panel
    };
    let tikz = Figure::new(&notation, (0..panels).map(panel).collect()).tikz();
    let picture = |text: &str| {
        let number = |before, after| -> f64 {
            text.split_once(before).unwrap().1.split_once(after).unwrap().0.parse().unwrap()
        };
        let (scale, width) = (number(r"\ifdim", r"\width"), number("rectangle (", ","));
        let height = number(&format!("rectangle ({width:.1},"), ")");
        (scale, 0.6 * scale * width, 0.6 * scale * height)
    };
    tikz.split(r"\resizebox").skip(1).map(picture).collect()
}

#[test]
fn every_picture_fits_a_page() {
    let names = "path:1 path:256 cycle:200 star:60 petersen:5,2 grid:16x16 ladder:13 hex:5 \
                 cliques:9,3 progressions:200,9 copies(9,ladder:3)";
    for (name, panels) in names.split(' ').cartesian_product([1, 2, 4, 9]) {
        for (_, width, height) in pictures(name, panels) {
            assert!(width < 345.0 && height < 500.0, "{name}, {panels}: {width} by {height}");
        }
    }
}

#[test]
fn panels_move_and_break_before_they_shrink() {
    for (name, panels, pieces) in
        [("petersen:5,2", 4, 1), ("ladder:13", 4, 1), ("path:39", 2, 1), ("petersen:5,2", 20, 10)]
    {
        let scales = pictures(name, panels).into_iter().map(|picture| picture.0).collect_vec();
        assert_eq!(scales, vec![1.0; pieces], "{name}");
    }
}
