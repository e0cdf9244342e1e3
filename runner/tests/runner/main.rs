//! Tests that need made-up rows: those of other releases, faulty ones, and odd series.

mod faults;
mod records;
mod thresholds;
