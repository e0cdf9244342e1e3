//! One run of the prover, with the files that it is to write.

use std::path::Path;

use indicatif::HumanCount;
use mbd_engine::{Limits, Player, Progress, Strip, StripProblem, Theorems, Variant};
use mbd_prose::Statement;
use mbd_runner::keeping::Tell;
use mbd_runner::theorems::Proved;
use mbd_runner::{Destination, Error, Marks, Settings};

use crate::write_up::WriteUpFile;

pub struct Proving<'a> {
    problem: StripProblem,
    certificate: Option<Destination<'a>>,
    write_up: Option<WriteUpFile<'a>>,
    settings: Settings,
    pub limits: Limits,
}

impl<'a> Proving<'a> {
    /// Refuses files that cannot be written, and starts the clock. `both` is what the user calls the
    /// two files.
    pub fn new(
        problem: StripProblem,
        settings: &Settings,
        [certificate, write_up_path]: [Option<&'a Path>; 2],
        both: &str,
    ) -> Result<Self, Error> {
        let certificate = certificate.map(Destination::of_certificate).transpose()?;
        let write_up = write_up_path.map(WriteUpFile::new).transpose()?;
        if let Some((certificate, path)) = certificate.as_ref().zip(write_up_path)
            && certificate.replaces(path)
        {
            return Err(Error::unwritable(path, format!("{both} name the same file")));
        }

        let (limits, settings) = (settings.limits(), settings.clone());
        Ok(Self { problem, certificate, write_up, settings, limits })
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
        let both = found.theorems.iter().zip(&found.conjectures);
        let statements =
            both.map(|(theorem, guess)| Statement::new(theorem, count, guess.as_ref())).collect();
        Ok((proved, statements))
    }

    /// Tries each file whatever becomes of the other. If nothing is proved, neither is written.
    pub fn write(
        &self,
        found: &Theorems,
        statements: &[Statement],
        tell: Tell,
    ) -> Result<(), Error> {
        let Some(bytes) = &found.certificate else { return Ok(()) };
        let Self { problem, certificate, write_up, .. } = self;
        let certified = certificate.as_ref().map_or(Ok(()), |file| file.write(bytes, tell));
        let written =
            write_up.as_ref().map_or(Ok(()), |file| file.write(problem, found, statements, tell));
        certified.and(written)
    }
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
