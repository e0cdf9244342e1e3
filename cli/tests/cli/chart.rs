//! `export`'s charts.

use crate::harness::WorkDir;

/// The coordinate `name` of the text `label`.
fn place(svg: &str, label: &str, name: &str) -> f64 {
    let line = svg.lines().find(|line| line.contains(&format!(">{label}</text>"))).expect(label);
    line.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap().parse().unwrap()
}

/// The height of each marker's centre; the legend's come after each series' own.
fn heights(svg: &str) -> Vec<f64> {
    let centre = |line: &str| {
        let corners = line.strip_prefix("<polygon points=\"")?.split('"').next()?.split(' ');
        let ys: Vec<f64> = corners.map(|c| c.split_once(',').unwrap().1.parse().unwrap()).collect();
        Some(ys.iter().sum::<f64>() / ys.len() as f64)
    };
    svg.lines().filter_map(centre).collect()
}

#[test]
fn markers_and_thresholds_lie_at_their_ticks() {
    let dir = WorkDir::after("sweep ladder:2..6 --first dominator");
    let svg = dir.run(0, "export --format svg").out;
    assert!(svg.contains(">ladder:n, Dominator first<") && svg.ends_with("</svg>\n"));
    let heights = heights(&svg);
    assert_eq!(heights.len(), 6);
    for (height, tick) in heights.iter().zip(["0", "0", "0", "−1", "−1"]) {
        assert!((height - place(&svg, tick, "y")).abs() < 0.2, "{svg}");
    }
    let x = |label| place(&svg, label, "x");
    assert!(x("4") < x("4/5") && x("4/5") < x("5"));
}

#[test]
fn a_loss_is_marked_at_infinity_and_a_bounded_row_gets_no_marker() {
    let dir = WorkDir::after("sweep Y:4 --first staller");
    dir.run(3, "sweep ladder:120 --first staller --time-limit 0s");
    let svg = dir.run(3, "export --format svg").out;
    let heights = heights(&svg);
    assert_eq!(heights.len(), 3, "one row, and two in the legend");
    assert_eq!(heights.iter().filter(|&y| (y - place(&svg, "∞", "y")).abs() < 6.0).count(), 1);
    assert!(svg.contains("interval of an unsolved row"));
}

#[test]
fn pgfplots_has_the_true_coordinates() {
    let dir = WorkDir::after("sweep ladder:2..6 --first dominator");
    let tex = dir.run(0, "export --format tikz").out;
    assert!(tex.contains("coordinates {(2,0) (3,0) (4,0) (5,-1) (6,-1)};"), "{tex}");
    assert!(tex.contains("coordinates {(2,0) (4.5,0) (4.5,-1) (6,-1)};"), "{tex}");
    assert!(tex.contains("{ladder:n, Dominator first}") && tex.contains("node[above] {4/5}"));
    dir.run(0, "percolation solve --bias 1:4 --store mbd-store");
    let tex = dir.run(0, "export percolation --format pgfplots").out;
    assert!(tex.contains("{percolation 1:4}") && tex.contains(r"\addplot"), "{tex}");
}

#[test]
fn nothing_to_draw_is_an_error() {
    let dir = WorkDir::with_file("g2.edges", "a b\n");
    dir.run(0, "sweep g2.edges");
    for format in ["svg", "tikz"] {
        let cases =
            [("", "number n"), ("percolation", "no such rows"), ("--bias 2:1", "no such rows")];
        dir.refuses(&format!("export --format {format}"), &cases);
        assert_eq!(dir.run(3, &format!("export ladder:2..3 --format {format}")).out, "");
    }
}
