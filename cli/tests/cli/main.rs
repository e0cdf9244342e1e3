//! End-to-end tests: each runs the real `mbd` in a folder of its own.

mod bad_input;
mod bundles;
mod certificates;
mod chart;
mod export;
mod families;
mod harness;
mod reproduce;
mod stopping;
mod sweeps;
mod values;
