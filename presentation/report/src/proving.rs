//! One run of the prover, with the files that it is to write.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use indicatif::HumanCount;
use mbd_certificate::{Vertices, theorem};
use mbd_core::Logarithmic;
use mbd_engine::{Limits, Player, Progress, Strip, StripProblem, Theorems, Variant};
use mbd_graphs::FileContent;
use mbd_prose::{Statement, WriteUp};
use mbd_runner::keeping::Tell;
use mbd_runner::theorems::Proved;
use mbd_runner::{Destination, Error, Marks, Settings};

use crate::{bundle, lean};

/// A format of write-ups.
type Render = fn(&WriteUp) -> String;

pub struct Proving<'a> {
    problem: StripProblem,
    certificate: Option<Destination<'a>>,
    write_up: Option<(Destination<'a>, Render)>,
    bundle: Option<bundle::Folder<'a>>,
    lean: Option<lean::Folder<'a>>,
    settings: Settings,
    pub limits: Limits,
}

impl<'a> Proving<'a> {
    /// Refuses paths that cannot be written, and starts the clock. `both` is what the user calls the
    /// certificate and the write-up.
    pub fn new(
        problem: StripProblem,
        settings: &Settings,
        [certificate, write_up_path, bundle, lean]: [Option<&'a Path>; 4],
        both: &str,
    ) -> Result<Self, Error> {
        let others = [certificate, write_up_path, settings.store.as_deref(), bundle];
        let lean = lean.map(|dir| lean::Folder::new(dir, problem.variant, &others)).transpose()?;
        let bundle = bundle.map(|dir| bundle::Folder::new(dir, &others[..3])).transpose()?;
        let certificate = certificate.map(Destination::of_certificate).transpose()?;
        let write_up = write_up_path.map(write_up_file).transpose()?;
        if let Some((certificate, path)) = certificate.as_ref().zip(write_up_path)
            && certificate.replaces(path)
        {
            return Err(Error::unwritable(path, format!("{both} name the same file")));
        }

        let (limits, settings) = (settings.limits(), settings.clone());
        Ok(Self { problem, certificate, write_up, bundle, lean, settings, limits })
    }

    /// What is proved, and its statement for each first player.
    pub fn prove(
        &self,
        report: &(dyn Fn(Progress) + Sync),
        warn: Tell,
    ) -> Result<(Proved, Vec<Statement>), Error> {
        let proved =
            mbd_runner::theorems::prove(&self.problem, &self.settings, &self.limits, report, warn)?;
        let found = &proved.found;
        let count = self.problem.variant.rules.count;
        let all = itertools::izip!(&found.theorems, &found.conjectures, &found.logarithms);
        let statements = all.map(|(theorem, linear, logarithm)| {
            let conjecture = logarithm.as_ref().map(Logarithmic::formula).or(linear.as_ref());
            let mut statement = Statement::new(theorem, count, conjecture);
            statement.files = files(&self.problem.strip);
            statement
        });
        let statements = statements.collect();
        Ok((proved, statements))
    }

    /// Tries each path whatever becomes of the others. If nothing is proved, none is written.
    pub fn write(
        &self,
        found: &Theorems,
        statements: &[Statement],
        tell: Tell,
    ) -> Result<(), Error> {
        let Some(bytes) = &found.certificate else { return Ok(()) };
        let Self { problem, certificate, write_up, bundle, lean, .. } = self;
        let certified = certificate.as_ref().map_or(Ok(()), |file| file.write(bytes, tell));
        let written = write_up.as_ref().map_or(Ok(()), |(file, render)| {
            file.write(render(&WriteUp::new(problem, found, statements)?).as_bytes(), tell)
        });
        let bundled = bundle.as_ref().map_or(Ok(()), |folder| {
            let write_up = WriteUp::new(problem, found, statements);
            folder.write(bytes, write_up.as_ref().ok(), tell)?;
            write_up.map(drop).map_err(Error::from)
        });
        let is_kept =
            certificate.is_some() && certified.is_ok() || bundle.is_some() && bundled.is_ok();
        let formalised = lean.as_ref().map_or(Ok(()), |folder| folder.write(bytes, is_kept, tell));
        certified.and(written).and(bundled).and(formalised)
    }
}

/// What the files in a strip's name hold, unless that would leave out a fixed part.
fn files(strip: &Strip) -> Vec<theorem::File> {
    let lists = |pairs: Vec<(usize, usize)>| {
        pairs.into_iter().map(|(a, b)| Vertices(vec![a as u8, b as u8])).collect()
    };
    let file = |FileContent { name, labels, edges, links }| theorem::File {
        name,
        labels,
        edges: lists(edges),
        links: lists(links),
    };
    let is_whole = strip.fixed_in_files().next().is_none();
    strip.files().into_iter().filter(|_| is_whole).map(file).collect()
}

/// Finds out at once whether there can be a write-up at `path`, and in which format.
fn write_up_file(path: &Path) -> Result<(Destination<'_>, Render), Error> {
    let render = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("tex") => WriteUp::latex,
        Some("md") => WriteUp::markdown,
        _ => {
            let why = "a write-up's name ends in .tex for LaTeX, or in .md for Markdown";
            return Err(Error::unwritable(path, why));
        }
    };
    Ok((Destination::new(path, "write-up", has_mark)?, render))
}

/// Only a file that has it gives way. A user may have put some lines above it.
fn has_mark(file: File) -> bool {
    let mut start = Vec::new();
    file.take(4096).read_to_end(&mut start).is_ok()
        && String::from_utf8_lossy(&start).contains(WriteUp::MARK)
}

/// What the prover is doing, in a few words.
pub fn describe(progress: Progress) -> String {
    match progress {
        Progress::Sweeping { n } => format!("solving n = {n}"),
        Progress::Certifying { n } => format!("proving the case n = {n}"),
        Progress::Searching { hero, period, claims } => {
            let (player, claims) = (hero.title(), HumanCount(claims as u64));
            format!("seeking an induction for {player} with period {period}, {claims} claims")
        }
        Progress::Tiling { hero, columns } => {
            format!("seeking a tile of length {columns} for {}", hero.title())
        }
        Progress::Checking => "checking the proof".to_owned(),
        _ => "working".to_owned(),
    }
}

/// A strip with its marks and rules, if the prover takes them.
pub fn pose(
    mut strip: Strip,
    marks: &Marks,
    variant: Variant,
    firsts: Vec<Player>,
) -> Result<StripProblem, Error> {
    for (kind, list) in marks.each() {
        strip.mark(kind, list).map_err(|cause| Error::about(&strip, cause))?;
    }
    let mut problem = StripProblem::new(strip);
    (problem.variant, problem.firsts) = (variant, firsts);
    problem.admit()?;
    Ok(problem)
}
