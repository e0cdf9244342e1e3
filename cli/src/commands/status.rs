//! `status`: what a store holds, and what is being done to it.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use indicatif::{HumanBytes, HumanCount};
use mbd_engine::Method;
use mbd_report::data::Data;
use mbd_report::fields::limits;
use mbd_report::format::Format;
use mbd_report::notation::describe;
use mbd_runner::{Error, Progress, Sweep, SweepStatus};
use serde_json::{Value, json};

use crate::exit::Exit;
use crate::message::{printable, show};
use crate::options::{DEFAULT_STORE, basic_formats, read_store};
use crate::stopping::TimeLimit;

#[derive(Args)]
pub struct StatusArgs {
    /// The store to read
    #[arg(long, value_name = "DIR", default_value = DEFAULT_STORE)]
    store: PathBuf,
    /// How to print the status
    #[arg(long, default_value = "text", value_parser = basic_formats())]
    format: Format,
    #[command(flatten)]
    _time_limit: TimeLimit,
}

pub fn status(args: &StatusArgs) -> Result<Exit, Error> {
    let archive = read_store(&args.store)?;
    let sweeps = archive.sweeps()?.into_iter().map(|status| spelled(status, arguments));
    let requests =
        archive.game_requests()?.into_iter().map(|status| spelled(status, ToString::to_string));
    let sweeps: Vec<_> = sweeps.chain(requests).collect();
    let solved = archive.rows().filter(|row| row.value().is_some()).count()
        + archive.games().filter(|row| row.value().is_some()).count();
    let bounded = archive.rows().count() + archive.games().count() - solved;
    if args.format != Format::Text {
        let status = json!({
            "store": args.store.to_string_lossy(),
            "running": archive.running.is_some(),
            "solved": solved,
            "bounded": bounded,
            "bounds": archive.bounds,
            "bytes": archive.bytes,
            "heartbeat_seconds": archive.heartbeat.map(|age| age.as_secs()),
            "current": archive.running.as_ref().map(current),
            "sweeps": sweeps.iter().map(sweep).collect::<Vec<_>>(),
        });
        show(Data::new(args.format).object(&status))?;
        return Ok(Exit::Done);
    }

    let mut out = io::stdout().lock();
    let (bytes, bounds) = (HumanBytes(archive.bytes), HumanCount(archive.bounds));
    writeln!(out, "store    {} ({bytes}, {bounds} proven bounds)", args.store.display())?;
    writeln!(out, "rows     {solved} solved, {bounded} bounded")?;
    for status in &sweeps {
        let total = status.total.map(|total| format!(" of {total}")).unwrap_or_default();
        let end = if status.finished { "finished" } else { "unfinished" };
        writeln!(out, "sweep    {}: {}{total} rows, {end}", printable(&status.sweep), status.done)?;
    }
    match &archive.running {
        Some(progress) if progress.row.is_empty() => writeln!(out, "running  starting")?,
        Some(progress) => writeln!(out, "running  {}", describe(progress))?,
        None if sweeps.iter().all(|sweep| sweep.finished) => writeln!(out, "idle     all done")?,
        None => writeln!(out, "idle     `mbd resume` continues")?,
    }
    Ok(Exit::Done)
}

fn current(progress: &Progress) -> Value {
    let (lower, upper) = progress.bounds.map(limits).unwrap_or_default();
    let Progress { row, nodes, seconds, .. } = progress;
    json!({ "row": row, "lower": lower, "upper": upper, "nodes": nodes, "seconds": seconds })
}

fn spelled<T>(status: SweepStatus<T>, words: fn(&T) -> String) -> SweepStatus<String> {
    let SweepStatus { sweep, done, total, finished } = status;
    SweepStatus { sweep: words(&sweep), done, total, finished }
}

fn sweep(status: &SweepStatus<String>) -> Value {
    let SweepStatus { sweep, done, total, finished } = status;
    json!({ "arguments": sweep, "done": done, "total": total, "finished": finished })
}

/// A sweep as its user would have typed it.
fn arguments(sweep: &Sweep) -> String {
    let mut words = sweep.graphs.clone();
    if let [first] = sweep.firsts[..] {
        words.push(format!("--first {first}"));
    }
    words.extend(sweep.variants.options());
    for (name, lists) in sweep.marks.named() {
        words.extend(lists.iter().map(|list| format!("--{name} {list}")));
    }
    if sweep.method != Method::Auto {
        words.push(format!("--method {}", sweep.method));
    }
    words.extend(sweep.at_most.map(|k| format!("--at-most {k}")));
    let show: Vec<_> = sweep.show.iter().map(ToString::to_string).collect();
    words.extend((!show.is_empty()).then(|| format!("--show '{}'", show.join(","))));
    words.extend(sweep.verify.then(|| "--verify".to_owned()));
    words.join(" ")
}
