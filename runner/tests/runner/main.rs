//! Tests that need made-up rows: those of other releases, faulty ones, and odd series. And
//! bias thresholds, against a plain minimax.

mod biases;
mod faults;
mod records;
mod thresholds;
