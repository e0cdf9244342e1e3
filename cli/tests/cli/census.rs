//! `census`: its counts, its order, its options and its store.

use std::io::{BufRead, BufReader, Write};
use std::process::Command;

use crate::harness::{Signal, WorkDir, column, columns, finish, is_installed, send};

/// The graph6 line of the graph whose edges `a < b` satisfy `joined`.
fn graph6(order: usize, joined: impl Fn(usize, usize) -> bool) -> String {
    let bits: Vec<_> = (0..order).flat_map(|b| (0..b).map(move |a| (a, b))).collect();
    let digit = |pairs: &[(usize, usize)]| {
        pairs.iter().enumerate().map(|(i, &(a, b))| usize::from(joined(a, b)) << (5 - i)).sum()
    };
    let head = if order < 63 { vec![order] } else { vec![63, 0, order / 64, order % 64] };
    let digits = head.into_iter().chain(bits.chunks(6).map(digit));
    digits.map(|digit| char::from(digit as u8 + 63)).chain(['\n']).collect()
}

fn cycle(order: usize) -> String {
    graph6(order, |a, b| b - a == 1 || b - a == order - 1)
}

/// A graph that no test will see solved: the ladder with 120 columns.
fn endless() -> String {
    graph6(240, |a, b| b - a == 2 || (b - a == 1 && a % 2 == 0))
}

/// All the labelled graphs on six vertices.
fn sixes() -> String {
    (0..1 << 15).map(|bits| graph6(6, |a, b| bits >> (b * (b - 1) / 2 + a) & 1 == 1)).collect()
}

#[test]
fn the_connected_graphs_have_the_known_counts() {
    if !is_installed("nauty-geng") {
        return;
    }
    let graphs = ["8", "7"].map(|n| finish(0, Command::new("nauty-geng").args(["-cq", n])).out);
    let summary =
        WorkDir::with_file("in", graphs.concat()).run(0, "census in --summary --format csv").out;
    assert!(summary.lines().eq(include_str!("census.csv").lines()), "{summary}");
}

#[test]
fn rows_agree_with_solve() {
    let graphs = [cycle(7), cycle(17), "C\\\n".into(), "@\n".into(), "Cs\n".into()];
    let dir = WorkDir::with_file("in", graphs.concat());
    for rules in ["", "--game total", "--count staller", "--count none", "--skip must"] {
        let rows = dir.json(0, &format!("census in {rules}"));
        assert_eq!(rows.len(), 2 * graphs.len());
        let solve = |graph: &String| dir.json(0, &format!("solve g6:{graph} {rules}"));
        for (row, mut known) in rows.iter().zip(graphs.iter().flat_map(solve)) {
            assert_eq!(known["graph"], format!("g6:{}", row["graph"].as_str().unwrap()));
            assert_eq!(known["best_move"].is_null(), row["best_move"].is_null());
            for free in ["graph", "best_move", "nodes", "new_nodes", "seconds"] {
                known[free] = row[free].clone();
            }
            assert_eq!(row.to_string(), known.to_string(), "{rules}");
        }
    }
    let table = dir.run(0, "census in --format csv --first staller").out;
    let rows: Vec<_> = csv::Reader::from_reader(table.as_bytes()).into_records().collect();
    let row = rows[0].as_ref().unwrap();
    assert_eq!((rows.len(), &row[11], &row[14]), (5, "staller", "3"));
    assert_eq!(serde_json::from_str::<Vec<String>>(&row[18]).unwrap().len(), 1);
}

#[test]
fn the_methods_agree() {
    let dir = WorkDir::with_file("in", (3..10).map(cycle).collect::<String>());
    let table = |method| dir.run(0, &format!("census in --method {method} --memory 64M")).out;
    assert_eq!([table("plain"), table("retrograde")], [table("auto"), table("auto")]);
}

#[test]
fn order_is_kept_on_any_threads_and_in_shards() {
    let graphs = cycle(19) + &sixes();
    let dir = WorkDir::with_file("in", &graphs);
    for threads in [1, 2, 8] {
        let table = dir.run(0, &format!("census in --threads {threads}")).out;
        assert!(table.lines().skip(1).flat_map(|l| l.split(' ').next()).eq(graphs.lines()));
    }
    let shard = dir.run(0, "census in --shard 2/3 --format graph6").out;
    assert!(shard.lines().eq(graphs.lines().skip(2).step_by(3)));
    dir.run(2, "census in --shard 3/3");
}

#[test]
fn conditions_choose_graphs() {
    let dir = WorkDir::with_file("in", (3..=21).map(cycle).collect::<String>() + &endless());
    let kept = |options: &str| dir.run(0, &format!("census in --format graph6 {options}")).out;
    assert_eq!(kept("--where n<99&&gamma==ceil(n/3)&&m==n&&mindeg==maxdeg").lines().count(), 19);
    assert_eq!(kept("--where n<99&&gmb>gamma --max-matches 2"), cycle(6) + &cycle(8));
    assert_eq!(kept("--where n<9&&(finite(gsmb)||finite(gsmb_s)||gmb_s<2)"), cycle(3));
    dir.run(0, "census in --where n/0>1").says("20 graphs left out");
    dir.run(2, "census in --where n>gama").says("column 3");
    let winners = dir.run(0, "census in --where n==4 --count none --summary --format csv").out;
    assert!(winners.ends_with("graphs\n4,dominator,dominator,1\n"), "{winners}");
}

#[test]
fn bad_lines_are_reported_and_the_others_solved() {
    let text = format!("\u{feff}>>graph6<<Bw\r\n\nC\n{}\n:Bc\n;\n1 2\nA_", "~".repeat(2 << 20));
    let done = WorkDir::with_file("in", &text).run(2, "census in --format graph6");
    assert_eq!(done.out, "Bw\nBo\nBo\nA_\n");
    for line in ["in, line 3:", "in, line 4: the line is too long", "in, line 7:", "3 bad lines"] {
        assert!(done.err.contains(line), "{}", done.err);
    }
    WorkDir::new().run(2, "census /dev/zero").says("line 1: the line is too long");
}

#[test]
fn limits_leave_bounded_rows() {
    let dir = WorkDir::with_file("in", cycle(4) + &endless() + &cycle(5));
    let statuses = |limit| {
        column(&dir.json(3, &format!("census in --first dominator --threads 1 {limit}")), "status")
    };
    assert_eq!(statuses("--row-limit 50ms"), "solved bounded solved");
    assert!(statuses("--time-limit 1s").starts_with("solved"));
}

#[test]
fn a_store_skips_only_the_same_graphs_under_the_same_rules() {
    let dir = WorkDir::with_file("in", (3..19).map(cycle).collect::<String>());
    let mut first = dir.json(0, "census in --store s");
    assert!(first.iter().any(|row| row["new_nodes"] != 0));
    first.iter_mut().for_each(|row| row["new_nodes"] = 0.into());
    assert_eq!(dir.json(0, "census in --store s --threads 3"), first);
    dir.write("other", (3..19).rev().map(cycle).collect::<String>());
    for command in ["census other", "census in --game total", "census in --count staller"] {
        assert_eq!(dir.run(0, &format!("{command} --store s")).out, dir.run(0, command).out);
    }
    dir.run(0, "status --store s");
    assert!(dir.json(0, "export --store s").is_empty());
}

#[test]
fn a_slow_stream_is_answered_at_once_until_a_signal_or_a_closed_pipe() {
    for (signal, code) in [(true, 3), (false, 0)] {
        let dir = WorkDir::new();
        let mut child = dir.piped("census --format graph6");
        let mut input = child.stdin.take().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..5 {
            input.write_all(b"Bw\n").unwrap();
            assert_eq!(lines.next().unwrap().unwrap(), "Bw");
        }
        if signal {
            send(&child, Signal::INT);
        } else {
            drop(lines);
            input.write_all(b"Bw\n").unwrap();
        }
        assert_eq!(child.wait().unwrap().code(), Some(code));
    }
}

#[test]
fn the_graph_of_one_vertex_is_no_formula() {
    let csv =
        WorkDir::with_file("in", "@\n").run(0, "census in --format csv --first dominator").out;
    assert!(csv.lines().nth(1).unwrap().starts_with("'@,g6,"), "{csv}");
}

#[test]
fn shown_values_are_columns_in_every_format() {
    let dir = WorkDir::with_file("in", cycle(5) + &cycle(6) + "Cs\n");
    let done = dir.run(0, "census in --where gmb>=gamma&&(bipartite||gsmb_s>n)&&girth<inf");
    let words: Vec<_> = done.out.lines().map(|l| Vec::from_iter(l.split_whitespace())).collect();
    assert_eq!(words[0][5..], ["gamma", "bipartite", "gsmb_s", "n", "girth"]);
    assert_eq!(words[2][3..], ["2", "true", "inf", "6", "6"]);
    assert!(done.err.contains("3 graphs read, 2 matched."), "{}", done.err);

    let show = "--first dominator --show alpha,gamma_t,max(leaves,diameter),-n/2,log2(n),girth,1/0";
    let rows = dir.json(0, &format!("census in {show}"));
    let expected = ["2 3 3", "3 4 2", "2 3 3", "-2.5 -3 -2", "2.321928 2.584963 2", "5 6 inf"];
    let titles = ["alpha", "gamma_t", "max(leaves,diameter)", "-n/2", "log2(n)", "girth"];
    assert_eq!(titles.map(|title| column(&rows, title)), expected);
    let csv = dir.run(0, &format!("census in {show} --format csv")).out;
    assert!(csv.contains(",version,alpha,gamma_t,\"max(leaves,diameter)\",'-n/2,"), "{csv}");
    assert!(csv.ends_with(",3,2,3,-2,2,inf,\n"), "{csv}");
    let fresh = dir.run(0, &format!("census in {show}")).out;
    for _ in 0..2 {
        assert_eq!(dir.run(0, &format!("census in {show} --store s")).out, fresh);
    }
    let cases = [("--show n --format graph6", "no place"), ("--show n,", "--show, column 3")];
    dir.refuses("census in", &cases);
}

#[test]
fn a_summary_and_a_plan_count_by_shown_values() {
    let dir = WorkDir::with_file("in", sixes());
    let options = "--where m==5 --summary --show connected --count none --format csv";
    let whole = dir.run(0, &format!("census in {options}")).out;
    let trees = whole.lines().filter_map(|line| line.strip_suffix(",true")?.rsplit(',').next());
    assert_eq!(trees.map(|graphs| graphs.parse::<u32>().unwrap()).sum::<u32>(), 6_u32.pow(4));
    dir.run(0, &format!("cluster plan job --units 2 -- census in {options}"));
    dir.run(0, "cluster work job 0-1");
    assert_eq!(dir.run(0, "cluster collect job").out, whole);
}

#[test]
fn text_stays_under_its_heading_as_the_order_grows() {
    let graphs: String = (3..18).map(cycle).collect();
    let dir = WorkDir::with_file("in", &graphs);
    let table = dir.run(0, "census in --show girth").out;
    assert!(table.lines().all(|line| line.len() == table.find('\n').unwrap()), "{table}");
    let mut child = dir.piped("census --show 3^n");
    child.stdin.take().unwrap().write_all(graphs.as_bytes()).unwrap();
    let (table, mut width) = (child.wait_with_output().unwrap().stdout, 0);
    for line in table.lines().map(Result::unwrap) {
        width = if line.starts_with("graph ") { line.len() } else { width };
        assert_eq!(line.len(), width, "{line}");
    }
    assert!(width > 0);
}

#[test]
fn the_matches_are_certified_with_the_values_that_chose_them() {
    let dir = WorkDir::with_file("in", (3..15).map(cycle).collect::<String>());
    let census = "census in --where gmb>gamma&&!finite(gsmb_s) --first staller --verify";
    let rows = dir.json(0, &format!("{census} --max-matches 2"));
    assert_eq!(column(&rows, "verified"), "certificate certificate");
    let claims = dir.json(0, "check census.cert");
    assert_eq!(column(&claims, "order"), "6 6 6 8 8 8");
    assert_eq!(column(&claims, "value"), "3 3 inf 4 4 inf");
    let again = dir.run(0, &format!("{census} --max-matches 2 --method plain --format graph6"));
    again.says("census-2.cert").says("6 graphs read, 2 matched");
    dir.run(0, "census in --where n>99 --verify");
    assert!(!dir.path("census-3.cert").exists());
    dir.refuses("census in", &[("--certificate in", "not a certificate")]);

    dir.run(0, &format!("cluster plan job --units 1 -- {census}"));
    dir.run(0, "cluster work job 0");
    let collected = dir.run(0, "cluster collect job");
    assert_eq!(collected.out, dir.run(0, census).out);
    assert!(collected.err.contains("job/results/0/matches.cert"), "{}", collected.err);
    dir.run(0, "check job/results/0/matches.cert");
}

#[test]
fn derived_graphs_and_other_games_are_stored_apart_and_certified() {
    let dir = WorkDir::with_file("in", [4, 5, 13, 14].map(cycle).concat());
    let words = "gmb gmbt gmbr_s min_edge(gmb) max_vertex(gmb) min_dominated(gmb) \
                 min_dominated(gamma) min_dominated(min_dominated(gamma)) staller_bias(1)";
    for word in words.split(' ') {
        let census = format!("census in --show {word}");
        let (plain, stored) = (dir.run(0, &census).out, format!("{census} --store s"));
        assert_eq!(dir.run(0, &stored).out, plain);
        assert_eq!(dir.run(0, &format!("{stored} --row-limit 0s")).out, plain);
    }

    dir.write("square", cycle(4));
    let condition = "min_vertex(gmb)<gmbt&&max_dominated(gmb)>0&&staller_bias(1)==3";
    let census = format!("census square --first dominator --where {condition}");
    dir.run(0, &format!("cluster plan job --units 1 -- {census} --verify"));
    dir.run(0, "cluster work job 0");
    assert_eq!(dir.run(0, "cluster collect job").out, dir.run(0, &census).out);
    let claims = dir.json(0, "check job/results/0/matches.cert");
    assert_eq!(column(&claims, "order"), "3 3 3 4 4 4 4 4 4 4 4");
    assert_eq!(column(&claims[3..7], "bias"), "1:1 1:2 1:3 1:1");
    assert_eq!(claims[6]["game"], "total");
    assert!(claims[7..].iter().all(|claim| claim["dominated"][0].is_string()));

    let cases = [
        ("--where min_dominated(min_edge(gmbr))>1", "no dominated vertices"),
        ("--show max_dominated(gmb) --game resolving", "no dominated vertices"),
        ("--where staller_bias(1)>1 --skip must", "skip must"),
    ];
    dir.refuses("census in", &cases);
}

#[test]
fn one_derived_graph_settles_a_comparison_and_a_limit_ends_a_long_range() {
    let dir = WorkDir::with_file("in", graph6(12, |_, _| true));
    let deep = format!("{}m{}", "min_edge(".repeat(20), ")".repeat(20));
    dir.run(0, &format!("census in --format graph6 --where {deep}<50")).says("1 matched");
    dir.run(3, &format!("census in --format graph6 --where {deep}>0 --time-limit 200ms"));
}

#[test]
fn limits_stop_the_hard_invariants_and_leave_a_whole_certificate() {
    let mut random = fastrand::Rng::with_seed(1);
    let edges: Vec<_> = (0..1 << 16).map(|_| random.u8(..20) == 0).collect();
    let dir = WorkDir::with_file("in", cycle(4) + &graph6(256, |a, b| edges[256 * a + b]));
    for name in ["alpha", "gamma_t"] {
        let census = format!("census in --where {name}>0 --format graph6");
        let kept = dir.run(3, &format!("{census} --row-limit 300ms --certificate c")).out;
        assert_eq!(kept, cycle(4));
        assert_eq!(dir.json(0, "check c").len(), 2);
        dir.run(3, &format!("{census} --time-limit 300ms"));
    }
}

#[test]
fn a_match_whose_proof_is_cut_short_is_printed_as_not_certified() {
    let dir = WorkDir::with_file("in", cycle(6));
    dir.json(0, "census in --store s");
    let done = dir.run(3, "census in --store s --certificate c --row-limit 0s --format json");
    assert_eq!(columns(&done.rows(), "value verified"), ["3 3", "null null"]);
    assert!(done.err.contains("line 1: not certified"), "{}", done.err);
}

#[test]
fn empty_input_is_an_error_but_an_empty_share_is_not() {
    let dir = WorkDir::with_file("one.g6", "Bw\n").and_file("none.g6", "");
    dir.write("header.g6", ">>graph6<<\n\n");
    let inputs = ["", "--summary", "--verify", "none.g6", "header.g6 --shard 1/2"];
    dir.refuses("census", &inputs.map(|input| (input, "no graph")));
    dir.run(0, "census one.g6 --shard 1/2").says("0 graphs read");
    dir.refuses("cluster plan p --units 2 -- census", &[("none.g6", "no graph")]);

    let plans = [
        ("file", None, [0, 0]),
        ("uneven", Some("[ {i} = 0 ] || cat one.g6"), [0, 0]),
        ("empty-parts", Some("true {i}"), [0, 2]),
        ("empty", Some("true"), [2, 3]),
        ("failed", Some("false {i} | cat"), [2, 3]),
    ];
    for (plan, generator, [work, collect]) in plans {
        let mut command = dir.command(&format!("cluster plan {plan} --units 2"));
        match generator {
            Some(generator) => command.args(["--generator", generator, "--", "census"]),
            None => command.args(["--", "census", "one.g6"]),
        };
        finish(0, &mut command);
        dir.run(work, &format!("cluster work {plan} 0,1"));
        dir.run(collect, &format!("cluster collect {plan}"));
    }
}
