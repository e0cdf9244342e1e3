//! Good, forged and damaged certificates, put to both checkers.

mod files;
mod forged;
mod good;
mod harness;
mod minimax;
mod mutations;
mod soundness;
mod variants;
mod writing;
