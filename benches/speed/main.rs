//! Measures the release `mbd` against its targets, and prints a Markdown table.
//!
//! Times are given in T, the time of a textbook search in the same run, so that they carry over
//! between machines. `cargo bench --bench speed -- ladder` runs the cases with `ladder` in their name.

mod cases;
mod process;
mod textbook;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use serde_json::Value;

use cases::{
    Arguments, BASELINE_COLUMNS, CASES, FEWER_GENG, FEWER_GRAPHS, GENG, GRAPHS, Measure, SPEEDUP,
    THREADS,
};
use process::medians;

/// Measures the release build of mbd against its targets.
#[derive(Parser)]
struct Options {
    /// Run only the cases whose name holds one of these
    filters: Vec<String>,
    /// Set by `cargo bench`, and not by `cargo test --all-targets`
    #[arg(long, hide = true)]
    bench: bool,
    /// Be the baseline. It gets a process of its own, as a child inherits its parent's memory peak
    #[arg(long, hide = true)]
    textbook: bool,
}

fn main() -> Result<()> {
    let Options { filters, bench, textbook } = Options::parse();
    if textbook {
        println!("{}", textbook::value(std::hint::black_box(BASELINE_COLUMNS)));
    }
    if !bench {
        return Ok(());
    }
    let wanted = |name: &str| filters.is_empty() || filters.iter().any(|part| name.contains(part));
    let cases: Vec<_> = CASES.iter().filter(|(name, _)| wanted(name)).collect();
    let names: Vec<_> = CASES.iter().map(|&(name, _)| name).collect();
    ensure!(!cases.is_empty(), "no case matches; the cases are {}", names.join(", "));

    let mbd = process::build_mbd()?;
    let timed = cases.iter().any(|(_, measure)| matches!(measure, Measure::Time { .. }));
    let t = timed.then(baseline).transpose()?;
    line(["case", "measured", "target", "verdict", "command"]);
    line(["---"; 5]);
    cases.into_iter().try_for_each(|(name, measure)| report(name, measure, &mbd, t))
}

/// Measures T, in seconds.
fn baseline() -> Result<f64> {
    eprintln!("Measuring T, the textbook search of ladder:{BASELINE_COLUMNS}");
    let mut command = Command::new(std::env::current_exe()?);
    command.arg("--textbook");
    let [run] = medians([command])?;
    let cores = std::thread::available_parallelism()?;
    println!("T = {:.2} s, on a machine with {cores} cores\n", run.seconds);
    Ok(run.seconds)
}

fn report(name: &str, measure: &Measure, mbd: &Path, t: Option<f64>) -> Result<()> {
    let command = |arguments: Arguments| {
        let mut command = Command::new(mbd);
        command.args(arguments.join(" ").split(' ')).args(["--format", "json"]);
        command
    };
    let on = |arguments: Arguments, threads: &str| {
        let mut command = command(arguments);
        command.args(["--threads", threads]);
        command
    };
    let print = |arguments: &[&str], measured: &str, target: &str, met: Option<bool>| {
        let verdict = met.map_or("", |met| if met { "met" } else { "MISSED" });
        line([name, measured, target, verdict, &format!("mbd {}", arguments.join(" "))]);
    };
    match *measure {
        Measure::Time { run: arguments, divisor, mebibytes } => {
            let t = t.context("T was not measured")?;
            let [run] = medians([command(arguments)])?;
            let time = format!("{} ({:.3} s)", in_t(run.seconds / t), run.seconds);
            let target = format!("<= {}", in_t(1.0 / divisor));
            print(arguments, &time, &target, Some(run.seconds <= t / divisor));
            let (peak, target) =
                (format!("{:.1} MiB", run.mebibytes), format!("<= {mebibytes} MiB"));
            print(arguments, &peak, &target, Some(run.mebibytes <= mebibytes));
        }
        Measure::Overhead { without, with, percent } => {
            let [before, after] = medians([without, with].map(command))?.map(|run| run.seconds);
            let overhead = 100.0 * (after / before - 1.0);
            let measured = format!("{overhead:+.1}% ({before:.2} s to {after:.2} s)");
            print(with, &measured, &format!("<= {percent}%"), Some(overhead <= percent));
        }
        Measure::Speedup { run } => {
            let [one, two] = medians([on(run, "1"), on(run, "2")])?.map(|run| run.seconds);
            let measured = format!("{:.2}x ({one:.2} s to {two:.2} s)", one / two);
            let fast = [run, &["--threads 2"]].concat();
            print(&fast, &measured, &format!(">= {SPEEDUP}x"), Some(one / two >= SPEEDUP));
        }
        Measure::Size { run: arguments, bytes } => {
            let [run] = medians([command(arguments)])?;
            let size = run.certificate_bytes.context("no certificate was written")?;
            print(arguments, &format!("{size} bytes"), &format!("< {bytes}"), Some(size < bytes));
        }
        Measure::Census { run: arguments, factor } => {
            let mut geng = Command::new(GENG[0]);
            geng.args(&GENG[1..]).arg(GRAPHS);
            let runs = medians([geng, command(arguments)]).context("cannot time a census")?;
            let [written, solved] = runs.map(|run| run.seconds);
            let measured = format!("{:.2}x geng ({solved:.2} s, {written:.2} s)", solved / written);
            print(arguments, &measured, &format!("<= {factor}x"), Some(solved <= factor * written));
        }
        Measure::Condition { run, condition, factor } => {
            let (mut geng, mut filtered) = (Command::new(FEWER_GENG[0]), command(run));
            geng.args(&FEWER_GENG[1..]).arg(FEWER_GRAPHS);
            filtered.arg(condition);
            let runs = medians([geng, command(run), filtered]).context("cannot time a census")?;
            let [_, all, some] = runs.map(|run| run.cpu_seconds);
            let measured = format!("{:.2}x CPU ({all:.2} s to {some:.2} s)", some / all);
            let met = Some(some <= factor * all);
            print(&[run, &[condition]].concat(), &measured, &format!("<= {factor}x"), met);
        }
        Measure::Growth { run: arguments, from, factor } => {
            let [run] = medians([command(arguments)])?;
            let columns = |row: &Value| row["params"][0].as_u64().unwrap_or(0);
            let last = run.rows.iter().map(columns).max().unwrap_or(0);
            let before = nodes(run.rows.iter().filter(|row| columns(row) <= from))?;
            let growth = (nodes(&run.rows)? / before).powf(1.0 / (last - from) as f64);
            let measured = format!("{growth:.3}x from {from} to {last}");
            print(arguments, &measured, &format!("<= {factor}x"), Some(growth <= factor));
        }
        Measure::ExtraNodes { run: arguments } => {
            let runs = medians(THREADS.map(|threads| on(arguments, threads)))?;
            for (threads, run) in THREADS.iter().zip(&runs).skip(1) {
                let extra = 100.0 * (nodes(&run.rows)? / nodes(&runs[0].rows)? - 1.0);
                print(arguments, &format!("{extra:+.0}% with {threads} threads"), "", None);
            }
        }
        Measure::Known { run: arguments, lower, exact } => {
            let [run] = medians([command(arguments)])?;
            let row = run.rows.first().context("no row was printed")?;
            let right = row["lower"] == lower && (row["upper"] == lower) == exact;
            ensure!(right, "{name} should give {lower}, and gave {row}");
            let bound = format!("{}{lower}", if exact { "" } else { ">= " });
            print(arguments, &format!("{bound} ({:.2} s)", run.seconds), &bound, Some(true));
        }
        Measure::Signature { run: arguments } => {
            let [run] = medians([command(arguments)])?;
            print(arguments, &format!("{} nodes", nodes(&run.rows)?), "", None);
        }
    }
    Ok(())
}

fn nodes<'a>(rows: impl IntoIterator<Item = &'a Value>) -> Result<f64> {
    rows.into_iter().map(|row| row["nodes"].as_f64().context("a row has no nodes")).sum()
}

/// A multiple of T, as in `T/120.0` or `1.5 T`.
fn in_t(ratio: f64) -> String {
    if ratio < 1.0 { format!("T/{:.1}", 1.0 / ratio) } else { format!("{ratio:.2} T") }
}

fn line([case, measured, target, verdict, command]: [&str; 5]) {
    println!("| {case:<18} | {measured:<28} | {target:<11} | {verdict:<7} | {command} |");
}
