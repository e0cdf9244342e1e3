//! `percolation polluted` and `percolation animals`: their rows.

use crate::harness::{WorkDir, column};

#[test]
fn animals_have_a_row_for_each_size() {
    let rows = WorkDir::new().json(0, "percolation animals 4");
    assert_eq!(column(&rows, "fixed"), "2 6 22 88");
    assert_eq!(column(&rows, "free"), "1 2 5 16");
    assert_eq!(column(&rows, "violations"), "0 0 0 0");
}

#[test]
fn a_closed_board_has_radius_0_and_an_open_one_is_undecided() {
    let (dir, polluted) = (WorkDir::new(), "percolation polluted --trials 0 --max-radius 9");
    assert_eq!(dir.column(&format!("{polluted} --p 0 --boards 2"), "radius"), "0 0");
    dir.run(0, &format!("{polluted} --p 1")).prints("undecided at radius 9");
}
