//! Theorems for every n.

pub mod examples;
mod families;
mod forged;
mod good;
mod logarithms;
mod mutations;
mod stallers_count;
mod strategies;
mod strips;
mod unrolling;
