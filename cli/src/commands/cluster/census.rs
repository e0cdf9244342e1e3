//! A census on a cluster: its plan, a unit's rows, and the rows or summary of all units.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mbd_prose::phrases::count;
use mbd_report::census_rows::Rows;
use mbd_report::census_summary;
use mbd_report::format::Format;
use mbd_runner::census::{Event, Found, NO_GRAPH, Shard, Wanted};
use mbd_runner::cluster::{CensusUnits, Cluster, Finished, Source};
use mbd_runner::{Error, Settings, Work};

use super::format::{format_of, planned_format};
use crate::commands::census::{CensusArgs, conclude, graph_width, request, tell};
use crate::exit::Exit;
use crate::message::say;
use crate::options::input::{is_stdin, stream};

pub fn plan(
    dir: &Path,
    units: usize,
    generator: Option<String>,
    args: &CensusArgs,
    settings: &Settings,
) -> Result<Cluster, Error> {
    let refuse = |why: &str| Err(Error::Input(why.into()));
    let (output, (census, show)) = (format_of(&args.run, &args.store)?.name(), request(args)?);
    if args.certificate.is_some() {
        let why = "--certificate is no part of a plan: with --verify, each unit keeps its own";
        return refuse(why);
    }
    if census.shard != Shard::WHOLE {
        return refuse("--shard is no part of a plan: the units are its shards");
    }
    if census.wanted == Wanted::Summary && census.max_matches.is_some() {
        return refuse("--summary with --max-matches cannot be split into units");
    }
    let source = match generator {
        Some(_) if !is_stdin(&args.file) => return refuse("give --generator or a file, not both"),
        Some(_) if args.input.undirected => return refuse("--undirected needs a file"),
        Some(command) if command.trim().is_empty() => return refuse("--generator is empty"),
        Some(command) => Source::Generator(command),
        None => {
            let lines = stream(&args.file, args.input)?;
            Source::Lines(Box::new(UntilStopped(lines, settings.interrupt.clone())))
        }
    };
    let census = (census, args.condition.clone());
    Cluster::create_census(dir, units, &output, census, (&show, args.verify), source)
}

/// Input that fails once the flag is set. Ctrl-C also ends the program that feeds it, and what has
/// come by then must not be taken for all the graphs.
struct UntilStopped<R>(R, Arc<AtomicBool>);

impl<R: Read> Read for UntilStopped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.read(buffer);
        if self.1.load(Relaxed) { Err(io::Error::other("stopped")) } else { read }
    }
}

pub fn work(
    units: &CensusUnits,
    (cluster, unit, dir): (&Cluster, usize, &Path),
    settings: &Settings,
) -> Result<Option<Work>, Error> {
    let (census, show) = (units.request()?, units.show()?);
    let rows = Rows::new(planned_format(cluster), &census, &show);
    let render = |found: &Found, out: &mut Vec<u8>| rows.render(found, out);
    let mut observe = |event: Event| tell(format_args!("unit {unit}"), event);
    units.solve((cluster, unit, dir), settings, &render, &mut observe)
}

/// Prints the summary in any format, or the rows as the units wrote them.
pub fn print(
    units: &CensusUnits,
    (finished, are_all): (&[Finished], bool),
    (format, planned): (Format, Format),
) -> Result<Exit, Error> {
    let (census, show) = (units.request()?, units.show()?);
    let (report, files) = units.collect(finished)?;
    if are_all && report.graphs + report.bad == 0 {
        return Err(Error::about("in every unit", NO_GRAPH));
    }
    if census.wanted == Wanted::Summary {
        crate::message::show(census_summary::written(format, (&census, &show), &report))?;
    } else if format != planned {
        let why = format!("this census's rows were written as {}, as planned", planned.name());
        return Err(Error::about("--format", why));
    } else {
        let per_graph = if census.wanted == Wanted::Rows { census.firsts.len() as u64 } else { 1 };
        let most = census.max_matches.unwrap_or(u64::MAX).saturating_mul(per_graph);
        let tables = files.iter().filter(|_| format == Format::Text);
        let width = tables.filter_map(|path| graph_width(path)).max().unwrap_or(0);
        let output = BufWriter::new(io::stdout().lock());
        Rows::new(format, &census, &show)
            .print((output, width), |output| copy(&files, most, output))?;
    }
    match units.certificates(finished).as_deref() {
        Some([]) => say("No match was certified."),
        Some(paths @ [first, ..]) => {
            let (files, first) = (count(paths.len(), "file"), first.display());
            say(format_args!("The matches' values are certified in {files}, such as {first}."));
        }
        None => {}
    }
    Ok(conclude(&report, true))
}

/// Writes the first `left` lines of these files, each in one piece.
fn copy(files: &[PathBuf], mut left: u64, output: &mut dyn Write) -> Result<(), Error> {
    for path in files {
        let unreadable = |cause| Error::about(path.display(), cause);
        let lines = BufReader::new(File::open(path).map_err(unreadable)?).lines();
        for line in lines.take(usize::try_from(left).unwrap_or(usize::MAX)) {
            output.write_all((line.map_err(unreadable)? + "\n").as_bytes())?;
            left -= 1;
        }
    }
    Ok(())
}
