//! graph6 and sparse6 against nauty's own programs, under Debian's names for them.

use std::io::{ErrorKind, Seek, Write};
use std::process::Command;

use mbd_graphs::graph6::{Decoder, Parsed};

use crate::read;

fn run(command: &str, input: &[u8]) -> Vec<u8> {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).unwrap();
    file.rewind().unwrap();
    let (program, options) = command.split_once(' ').unwrap();
    let mut nauty = Command::new(format!("nauty-{program}"));
    let output = nauty.args(options.split(' ')).stdin(file).output().unwrap();
    assert!(output.status.success(), "{command}: {}", output.stderr.escape_ascii());
    output.stdout
}

/// All small graphs, and random ones on each side of the formats' thresholds.
fn graphs() -> Option<Vec<u8>> {
    let probe = Command::new("nauty-copyg").arg("-help").output();
    if probe.is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        assert!(std::env::var_os("CI").is_none(), "CI needs nauty");
        eprintln!("skipped: nauty is not installed");
        return None;
    }
    let small = (1..=6).map(|order| format!("geng -q {order}"));
    let random = [2, 4, 8, 16, 17, 32, 62, 63, 64, 65, 129, 256].into_iter().flat_map(|order| {
        let count = if order <= 16 { 60 } else { 2 };
        [2, 2 * order].map(|odds| format!("genrang -q -g -S1 -P1/{odds} {order} {count}"))
    });
    Some(small.chain(random).flat_map(|command| run(&command, b"")).collect())
}

#[test]
fn every_form_that_copyg_writes_encodes_back_to_its_graph6() {
    let Some(graphs) = graphs() else { return };
    for form in ["-g", "-g -h", "-s", "-s -h", "-i"] {
        let (mut decoder, mut encoded) = (Decoder::default(), Vec::new());
        for line in run(&format!("copyg -q {form}"), &graphs).split(|&byte| byte == b'\n') {
            if decoder.decode(line).unwrap() == Parsed::Graph {
                decoder.encode(&mut encoded);
                encoded.push(b'\n');
            }
        }
        assert!(encoded == graphs, "copyg {form}");
    }
}

#[test]
fn the_edges_are_those_that_listg_prints() {
    let Some(graphs) = graphs() else { return };
    let decoded = read("all.g6", &graphs).unwrap();
    assert!(decoded.len() > 500);
    for (name, listg) in [("all.lst", "listg -l78"), ("all.mat", "listg -a")] {
        assert!(read(name, run(listg, &graphs)).unwrap() == decoded, "{listg}");
    }
}
