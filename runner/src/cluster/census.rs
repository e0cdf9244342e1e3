//! A census's units: each reads its part of a generator's output, or a shard of a file that the
//! plan keeps, and leaves its rows and its counts in its folder.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use mbd_engine::{Game, Limits, Method, Player, Rules};
use mbd_storage::durable;
use serde::{Deserialize, Serialize};

use super::{Cluster, Finished, Kind, load, save};
use crate::census::{self, Census, Class, Event, Found, Render, Report, Show, Shown, Wanted};
use crate::error::Error;
use crate::keeping::fingerprint;
use crate::rows::Work;
use crate::settings::Settings;

const INPUT: &str = "input.g6";
const ROWS: &str = "rows";
const CERTIFICATE: &str = "matches.cert";
const COUNTS: &str = "counts.json";

/// Where a census's graphs come from.
pub enum Source {
    /// A shell command, in which `{i}` is the unit and `{n}` their number. Without `{i}`, each unit
    /// takes a shard of its output.
    Generator(String),
    /// Lines of graph6 or sparse6, of which the plan keeps a copy.
    Lines(Box<dyn Read + Send>),
}

/// A census, cut into units.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CensusUnits {
    game: Game,
    rules: Rules,
    firsts: Vec<Player>,
    method: Method,
    filter: Option<String>,
    wanted: Wanted,
    max_matches: Option<u64>,
    input: Input,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    show: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    verify: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Input {
    Generator(String),
    Fingerprint(String),
}

#[derive(Serialize, Deserialize)]
struct Counts {
    graphs: u64,
    matches: u64,
    undefined: u64,
    bad: u64,
    summary: Vec<(Class, u64)>,
    #[serde(default)]
    by_shown: Vec<((Class, Vec<Shown>), u64)>,
}

impl Cluster {
    /// As [`Cluster::create`], for a census whose filter was written as `filter`, with values to
    /// `show`. If `verify` is set, each unit leaves a certificate of its matches.
    pub fn create_census(
        dir: &Path,
        units: usize,
        output: &str,
        (census, filter): (Census, Option<String>),
        (show, verify): (&Show, bool),
        source: Source,
    ) -> Result<Self, Error> {
        census.validate(show)?;
        let show = show.to_string();
        let Census { game, rules, firsts, method, wanted, max_matches, .. } = census;
        let create = |input| {
            let plan = CensusUnits {
                game,
                rules,
                firsts,
                method,
                filter,
                wanted,
                max_matches,
                input,
                show,
                verify,
            };
            Self::create(dir, units, output, Kind::Census(plan))
        };
        let mut lines = match source {
            Source::Generator(command) => return create(Input::Generator(command)),
            Source::Lines(lines) => lines,
        };
        let mut copy = || {
            fs::create_dir_all(dir)?;
            let mut file = durable::draft(dir)?;
            let bytes = io::copy(&mut lines, &mut file)?;
            io::Result::Ok((bytes, fingerprint(file.path())?, file))
        };
        let (bytes, hash, file) =
            copy().map_err(|cause| Error::about("cannot copy the graphs", cause))?;
        if bytes == 0 {
            return Err(Error::Input(census::NO_GRAPH.into()));
        }
        let cluster = create(Input::Fingerprint(hash))?;
        durable::publish(file, &dir.join(INPUT)).map_err(|cause| Error::unwritable(dir, cause))?;
        Ok(cluster)
    }
}

impl CensusUnits {
    /// The whole census.
    pub fn request(&self) -> Result<Census, Error> {
        let Self { game, rules, method, wanted, max_matches, .. } = *self;
        let filter = self.filter.as_deref().map(str::parse).transpose()?;
        let (firsts, shard) = (self.firsts.clone(), census::Shard::WHOLE);
        Ok(Census { game, rules, firsts, method, filter, wanted, shard, max_matches })
    }

    /// What is shown beside each graph.
    pub fn show(&self) -> Result<Show, Error> {
        self.show.parse()
    }

    /// The certificates that these units have left, if the plan asks for any.
    pub fn certificates(&self, finished: &[Finished]) -> Option<Vec<PathBuf>> {
        let paths = finished.iter().map(|unit| unit.dir.join(CERTIFICATE));
        self.verify.then(|| paths.filter(|path| path.exists()).collect())
    }

    /// Runs a unit in its folder `dir`. Gives `None` if a limit or a signal came first.
    ///
    /// # Errors
    /// As [`census::run`], and if the generator fails or prints anything but graphs.
    pub fn solve(
        &self,
        (cluster, unit, dir): (&Cluster, usize, &Path),
        settings: &Settings,
        render: &Render,
        tell: &mut dyn FnMut(Event),
    ) -> Result<Option<Work>, Error> {
        let (began, limits, mut request) = (Instant::now(), settings.limits(), self.request()?);
        let is_own = matches!(&self.input, Input::Generator(command) if command.contains("{i}"));
        if !is_own {
            request.shard = census::Shard { index: unit as u64, of: cluster.units as u64 };
        }
        let unwritable = |cause| Error::unwritable(dir, cause);
        let mut rows = BufWriter::new(File::create(dir.join(ROWS)).map_err(unwritable)?);
        let (input, generator) = self.open(cluster, unit)?;
        let nodes = AtomicU64::new(0);
        let counting = |found: &Found, out: &mut Vec<u8>| {
            let works = self.firsts.iter().filter_map(|&first| found.game(first)?.0.work.as_ref());
            nodes.fetch_add(works.map(|work| work.nodes).sum(), Relaxed);
            render(found, out);
        };
        let certificate = self.verify.then(|| dir.join(CERTIFICATE));
        let (settings, show) = (&Settings { certificate, ..settings.clone() }, self.show()?);
        let report =
            census::run_part((&request, &show), settings, input, &counting, &mut rows, tell)?;
        let (is_empty, report) = (report.is_none(), report.unwrap_or_default());
        if report.stop.is_some() || report.unfinished > 0 {
            return Ok(None);
        }
        if let Some(mut generator) = generator {
            let is_cut_short = Some(report.matches) == self.max_matches;
            if !is_cut_short && !generator.succeeds(&limits)? {
                return Ok(None);
            }
            if report.bad > 0 {
                return Err(generator.failure("it printed lines that are no graphs"));
            }
        }
        // A generator that splits its own output may have none for this unit.
        if is_empty && !is_own {
            return Err(Error::Input(census::NO_GRAPH.into()));
        }
        let file = rows.into_inner().map_err(io::IntoInnerError::into_error);
        file.and_then(|file| durable::sync(&file)).map_err(unwritable)?;
        let Report { graphs, matches, undefined, bad, summary, by_shown, .. } = report;
        let (summary, by_shown) = (Vec::from_iter(summary), Vec::from_iter(by_shown));
        save(&dir.join(COUNTS), &Counts { graphs, matches, undefined, bad, summary, by_shown })?;
        Ok(Some(Work { nodes: nodes.into_inner(), seconds: began.elapsed().as_secs_f64() }))
    }

    fn open(
        &self,
        cluster: &Cluster,
        unit: usize,
    ) -> Result<(Box<dyn Read + Send>, Option<Generator>), Error> {
        match &self.input {
            Input::Generator(command) => {
                let command = command.replace("{i}", &unit.to_string());
                let mut generator =
                    Generator::start(command.replace("{n}", &cluster.units.to_string()))?;
                let output = generator.child.stdout.take().expect("it is piped");
                Ok((Box::new(output), Some(generator)))
            }
            Input::Fingerprint(hash) => {
                let path = cluster.dir.join(INPUT);
                let unreadable = |cause| Error::about(path.display(), cause);
                if fingerprint(&path).map_err(unreadable)? != *hash {
                    let why = "it has changed since it was planned";
                    return Err(Error::about(path.display(), why));
                }
                Ok((Box::new(File::open(&path).map_err(unreadable)?), None))
            }
        }
    }

    /// The sum of the units' counts, and the files that hold their rows.
    pub fn collect(&self, finished: &[Finished]) -> Result<(Report, Vec<PathBuf>), Error> {
        let mut report = Report::default();
        for path in finished.iter().map(|unit| unit.dir.join(COUNTS)) {
            let counts: Counts =
                load(&path).map_err(|cause| Error::about(path.display(), cause))?;
            report.graphs += counts.graphs;
            report.matches += counts.matches;
            report.undefined += counts.undefined;
            report.bad += counts.bad;
            for (class, graphs) in counts.summary {
                *report.summary.entry(class).or_default() += graphs;
            }
            for (line, graphs) in counts.by_shown {
                *report.by_shown.entry(line).or_default() += graphs;
            }
        }
        Ok((report, finished.iter().map(|unit| unit.dir.join(ROWS)).collect()))
    }
}

/// A running generator, which is killed when this is dropped.
struct Generator {
    command: String,
    child: Child,
}

impl Generator {
    /// With `pipefail`, so that a failure anywhere in a pipeline is seen.
    fn start(command: String) -> Result<Self, Error> {
        let mut shell = Command::new("bash");
        shell.args(["-e", "-o", "pipefail", "-c", "--", &command]);
        let child = shell.stdin(Stdio::null()).stdout(Stdio::piped()).spawn();
        Ok(Self { child: child.map_err(|cause| Error::about("cannot run bash", cause))?, command })
    }

    /// Waits for its end. Gives `false` if a limit comes first, as when one signal hit us both.
    fn succeeds(&mut self, limits: &Limits) -> Result<bool, Error> {
        loop {
            match self.child.try_wait().map_err(|cause| self.failure(cause))? {
                Some(status) if status.success() => return Ok(true),
                _ if limits.reached().is_some() => return Ok(false),
                Some(status) => return Err(self.failure(status)),
                None => std::thread::sleep(Duration::from_millis(5)),
            }
        }
    }

    fn failure(&self, why: impl std::fmt::Display) -> Error {
        Error::about(format_args!("the generator `{}` failed", self.command), why)
    }
}

impl Drop for Generator {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
