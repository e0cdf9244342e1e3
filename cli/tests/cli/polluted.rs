//! `percolation polluted` and `percolation animals`: their rows and refusals.

use crate::harness::{Desk, column};

#[test]
fn animals_have_a_row_for_each_size() {
    let rows = Desk::new().json(0, "percolation animals 4");
    assert_eq!(column(&rows, "fixed"), "2 6 22 88");
    assert_eq!(column(&rows, "free"), "1 2 5 16");
    assert_eq!(column(&rows, "violations"), "0 0 0 0");
}

#[test]
fn a_closed_board_has_radius_0_and_an_open_one_is_undecided() {
    let (desk, polluted) = (Desk::new(), "percolation polluted --trials 0 --max-radius 9");
    assert_eq!(column(&desk.json(0, &format!("{polluted} --p 0 --boards 2")), "radius"), "0 0");
    assert!(desk.run(0, &format!("{polluted} --p 1")).out.contains("undecided at radius 9"));
}

#[test]
fn bad_parameters_are_refused_before_any_row() {
    for (arguments, cause) in [
        ("polluted --p -0.1", "from 0 to 1"),
        ("polluted --p 0.5 --trials 5", "2000 to 1000000"),
        ("animals 14", "1 to 13 edges"),
    ] {
        let done = Desk::new().run(2, &format!("percolation {arguments}"));
        assert!(done.out.is_empty() && done.err.contains(cause), "{}", done.err);
    }
}
