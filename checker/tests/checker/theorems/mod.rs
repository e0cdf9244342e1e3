//! Version 2: theorems for every n.

pub mod examples;
mod families;
mod forged;
mod good;
mod mutations;
mod strategies;
mod unrolling;
