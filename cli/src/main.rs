//! The `mbd` program.

fn main() {}
