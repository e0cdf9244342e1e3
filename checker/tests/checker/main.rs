//! Good, forged and damaged certificates, put to both checkers.

mod files;
mod forged;
mod good;
mod harness;
mod lattice;
mod limited;
mod many_sets;
mod minimax;
mod mutations;
mod names;
mod percolation;
mod resolving;
mod script;
mod soundness;
mod theorems;
mod variants;
mod writing;
mod zones;
