//! Copying from a store's certificates just what some rows need.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use mbd_certificate::{Claim, Line, Reader, Writer, each_use};
use mbd_percolation::Game;

use super::claims::{as_stated, check_input};
use crate::error::Error;
use crate::rows::percolation::{self, Row as GameRow, name};
use crate::rows::{Certified, Row};

/// Writes `1.cert`, `2.cert` and so on into `folder`, with a claim for each certified row under
/// that row's own name, and checks them.
pub fn copy_certificates(store: &Path, rows: &[Row], folder: &Path) -> Result<(), Error> {
    let mut sources: Vec<Source> = Vec::new();
    for row in rows {
        let Some(proof @ Certified { bytes, .. }) = &row.answer.proof else { continue };
        let path = proof.path(store);
        match sources.iter_mut().find(|source| source.path == path) {
            Some(source) => {
                source.bytes = source.bytes.max(*bytes);
                source.rows.push(row);
            }
            None => sources.push(Source { path, bytes: *bytes, rows: vec![row] }),
        }
    }
    for (number, source) in (1..).zip(sources) {
        let target = folder.join(format!("{number}.cert"));
        source.copy(&target)?;
        super::check(&target).map_err(|cause| match cause {
            Error::Rejected(why) => source.damaged(why),
            other => other,
        })?;
    }
    Ok(())
}

/// Copies each certified percolation row's proof from `store` into `folder`, and checks it.
pub fn copy_game_certificates(store: &Path, rows: &[GameRow], folder: &Path) -> Result<(), Error> {
    for (row, proof) in rows.iter().filter_map(|row| Some((row, row.proof.as_ref()?))) {
        let Game { kind, maker, breaker, boost } = row.game;
        let target =
            folder.join(format!("{}-{maker}-{breaker}-{boost}.cert", percolation::kind(kind)));
        let source = proof.path(store);
        let file = File::open(&source).map_err(|cause| Error::about(source.display(), cause))?;
        File::create(&target)
            .and_then(|mut copy| io::copy(&mut file.take(proof.bytes), &mut copy))
            .map_err(|cause| Error::unwritable(&target, cause))?;
        let copy = File::open(&target).map_err(|cause| Error::unwritable(&target, cause))?;
        let (proved, _) = check_input(copy, &source)?;
        if !proved.games.iter().any(|claim| claim.states(row)) {
            return Err(Error::rejected(source.display(), format!("it lacks {}", name(row.game))));
        }
    }
    Ok(())
}

/// One of the store's files, and the rows that are wanted from it.
struct Source<'a> {
    path: PathBuf,
    bytes: u64,
    rows: Vec<&'a Row>,
}

impl Source<'_> {
    fn damaged(&self, why: impl std::fmt::Display) -> Error {
        let advice = "delete it, and `mbd sweep --verify` proves its rows again";
        Error::rejected(self.path.display(), format_args!("{why}; {advice}"))
    }

    fn lines(&self) -> Result<impl Iterator<Item = Result<Line, Error>>, Error> {
        let file = File::open(&self.path).map_err(|cause| self.damaged(cause))?;
        let reader = Reader::new(file.take(self.bytes)).map_err(|why| self.damaged(why))?;
        Ok(reader.map(|line| line.map_err(|why| self.damaged(why))))
    }

    /// The rows' claims, and for each lemma whether they rest on it.
    fn survey(&self) -> Result<(Vec<Claim>, Vec<bool>), Error> {
        // The lemmas that lemma i uses are `used[starts[i]..starts[i + 1]]`.
        let (mut used, mut starts, mut by_id) = (Vec::new(), vec![0], HashMap::new());
        for line in self.lines()? {
            match line? {
                Line::Lemma(mut lemma) => {
                    each_use(&mut lemma.proof, &mut |number| used.push(*number));
                    starts.push(used.len());
                }
                Line::Claim(claim) => {
                    by_id.insert(as_stated(&claim).map_err(|why| self.damaged(why))?.id, claim);
                }
                _ => {}
            }
        }
        let (mut claims, mut pending) = (Vec::new(), Vec::new());
        for row in &self.rows {
            let Row { question, .. } = row;
            let found = by_id.get(&question.id).filter(|c| row.value() == Some(c.value.into()));
            let found = found.ok_or_else(|| self.damaged(format!("it lacks {question}")))?;
            // Rows with one identity differ only in their names.
            let labels = (0..question.order).filter_map(|vertex| question.label(vertex));
            let (graph, labels) = (question.certified_name(), labels.map(str::to_owned).collect());
            let mut claim = Claim { graph, labels, ..Claim::clone(found) };
            each_use(&mut claim.upper, &mut |number| pending.push(*number));
            each_use(&mut claim.lower, &mut |number| pending.push(*number));
            claims.push(claim);
        }
        let mut needed = vec![false; starts.len() - 1];
        while let Some(number) = pending.pop() {
            let index = usize::try_from(number).ok().filter(|&index| index < needed.len());
            let index = index.ok_or_else(|| self.damaged(format!("it lacks lemma {number}")))?;
            if !std::mem::replace(&mut needed[index], true) {
                pending.extend(&used[starts[index]..starts[index + 1]]);
            }
        }
        Ok((claims, needed))
    }

    fn copy(&self, target: &Path) -> Result<(), Error> {
        let (claims, needed) = self.survey()?;
        let next = |kept: &mut u64, &keep| Some(std::mem::replace(kept, *kept + u64::from(keep)));
        let numbers: Vec<u64> = needed.iter().scan(0, next).collect();
        let mut renumber = |number: &mut u64| *number = numbers[*number as usize];

        let unwritable = |cause| Error::unwritable(target, cause);
        let mut writer = Writer::new(File::create(target).map_err(unwritable)?);
        let mut needed = needed.into_iter();
        for line in self.lines()? {
            if let Line::Lemma(mut lemma) = line?
                && needed.next() == Some(true)
            {
                each_use(&mut lemma.proof, &mut renumber);
                writer.write(&Line::Lemma(lemma)).map_err(unwritable)?;
            }
        }
        for mut claim in claims {
            each_use(&mut claim.upper, &mut renumber);
            each_use(&mut claim.lower, &mut renumber);
            writer.write(&Line::Claim(Box::new(claim))).map_err(unwritable)?;
        }
        writer.end_member().map(drop).map_err(unwritable)
    }
}
