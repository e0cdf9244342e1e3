//! One module to a command, with its arguments and its help.

pub mod census;
pub mod check;
pub mod cluster;
pub mod explain;
pub mod export;
pub mod help;
pub mod percolation;
pub mod play;
pub mod prove;
pub mod reproduce;
pub mod resume;
pub mod solve;
pub mod status;
pub mod store;
pub mod sweep;
pub mod unroll;
