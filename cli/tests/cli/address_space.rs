//! The limits that login nodes set with `ulimit`.

use crate::harness::{WorkDir, finish, output};

#[test]
fn every_command_fits_in_a_limited_address_space() {
    let commands = [
        "solve ladder:8 --certificate c",
        "solve ladder:8 --certificate c --threads 128 --memory 64G",
        "sweep ladder:2..6 --verify --threads 64",
        "census g.g6 --certificate c --store s --threads 64",
        "prove path:n --certificate c --threads 64",
        "percolation solve --bias 1:3 --certificate c --threads 64",
        "percolation polluted --p 0.3 --boards 1 --trials 4000",
    ];
    for limit in ["-v 1000000", "-v 400000", "-d 400000"] {
        let dir = WorkDir::with_file("g.g6", "Bw\nDQc\n");
        let setup = format!("ulimit {limit}; export RAYON_NUM_THREADS=128");
        for command in commands {
            finish(0, &mut dir.command_after(&setup, command));
        }
        finish(0, &mut dir.command_after(&setup, "check c"));
    }
}

#[test]
fn a_thread_that_cannot_start_is_an_error() {
    let dir = WorkDir::with_file("g.g6", "Bw\n");
    let commands = ["solve ladder:3", "census g.g6", "prove path:n"];
    for command in commands.map(|command| format!("{command} --certificate c")) {
        // Each thread without a size of its own takes 1 GiB, so they fail one after another.
        for threads in 0..4 {
            let limit = (threads << 20) + 900_000;
            let setup = format!("ulimit -v {limit}; export RUST_MIN_STACK={}", 1 << 30);
            let arguments = format!("{command} --threads 1 --memory 16M");
            let done = output(&mut dir.command_after(&setup, &arguments));
            let is_refused = done.code == Some(2) && done.err.contains("cannot start the worker");
            assert!(is_refused || (threads > 0 && done.code == Some(0)), "{command}: {}", done.err);
        }
    }
}
