//! Pictures of results, beside the figures of `mbd_drawing`. `terminal` draws a board with
//! characters, `chart`, `rounds` and `polluted` plot results as SVG, `pgfplots` does so for LaTeX,
//! and `lattice` draws a percolation game.

pub mod chart;
pub mod lattice;
pub mod pgfplots;
pub mod polluted;
pub mod rounds;
pub mod terminal;
