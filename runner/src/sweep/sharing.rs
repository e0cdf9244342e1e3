//! Sharing a time limit among the rows of several lines.
//!
//! First the rows get the bounds that need no search. Then they are taken in order. The first one that
//! is not finished may use half of the time that is left, since in a range it is the likeliest to be
//! solved, and those after it share the rest evenly. What they leave goes round again. The table keeps
//! what an interrupted search has proved, so little is done twice.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use mbd_engine::Control;

use super::domination::Runner;
use crate::error::Error;
use crate::plan::Instance;
use crate::rows::{Answer, Question, Row};

/// The bounds that need no search get at most one part in so many of the time.
const SURVEY_SHARE: u32 = 10;

/// A row that the observer has not been given yet.
struct Waiting<'a> {
    /// The number of its line.
    line: usize,
    instance: &'a Instance,
    question: &'a Question,
    /// What this run has spent on it.
    time: Duration,
    nodes: u64,
    stage: Stage,
}

enum Stage {
    Open,
    /// The row limit has ended its work.
    Abandoned,
    Finished(Box<Row>),
}

impl Waiting<'_> {
    fn is_open(&self) -> bool {
        matches!(self.stage, Stage::Open)
    }
}

impl Runner<'_> {
    /// Solves these lines, from the plan's `first` on, within the time limit, and tells each row once
    /// those before it are told. After a stop, that is every line of which anything is known.
    pub(super) fn share_time(&mut self, first: usize, lines: &[Instance]) -> Result<(), Error> {
        let (mut reached, held) = self.survey(lines)?;
        let rows = lines[..held].iter().enumerate().flat_map(|(line, instance)| {
            let wait = move |question| {
                let (time, stage) = (Duration::ZERO, Stage::Open);
                Waiting { line, instance, question, time, nodes: 0, stage }
            };
            instance.questions.iter().map(wait)
        });
        let mut waiting: VecDeque<_> = rows.collect();
        // Even after a stop, a line is completed with whatever bounds are at hand.
        let mut current = 0;
        while !waiting.is_empty() {
            let (mut index, mut open) = (0, waiting.iter().filter(|row| row.is_open()).count());
            while let Some(row) = waiting.get_mut(index) {
                if row.line != current && self.session.stop().is_some() {
                    break;
                }
                current = row.line;
                if row.is_open() {
                    if row.time.is_zero() {
                        self.run_ahead(first + row.line, open)?;
                    }
                    let sharers = if index == 0 { open.min(2) } else { open };
                    if !self.attempt(row, index, sharers)? {
                        waiting.retain(|row| row.line < current);
                        break;
                    }
                    (open, reached) = (open - 1, reached.max(current + 1));
                }
                if index == 0 && !row.is_open() {
                    self.tell_all(waiting.pop_front())?;
                } else {
                    index += 1;
                }
            }
            if self.session.stop().is_some() {
                break;
            }
        }
        let reached = reached.max(self.begun.saturating_sub(first));
        self.tell_all(waiting.into_iter().take_while(|row| row.line < reached))
    }

    /// Records the bounds that need no search, for the lines after the first, which is about to be
    /// searched. Returns the number of lines that it reached, and the number before any is refused.
    fn survey(&mut self, lines: &[Instance]) -> Result<(usize, usize), Error> {
        let (began, time) = (Instant::now(), self.session.limits.time_left().unwrap_or_default());
        let (mut reached, mut held, mut records) = (1, lines.len(), Vec::new());
        for instance in &lines[1..] {
            if began.elapsed() >= time / SURVEY_SHARE || self.session.stop().is_some() {
                break;
            }
            let Some((engine, mut problem)) = self.pose(instance)? else {
                held = reached;
                break;
            };
            for question in &instance.questions {
                let mut answer = self.known(instance, question)?;
                if !instance.is_answered_by(&answer) {
                    let control = Control::default();
                    control.stop();
                    problem.first = question.first;
                    let bounds = engine.solve(&problem, &control)?.bounds;
                    answer.merge(Answer { bounds, ..Answer::default() }, question)?;
                }
                records.extend(self.news(question, &answer));
            }
            reached += 1;
        }
        self.session.record(records).map(|()| (reached, held))
    }

    /// Works on the row that is `index` places from the front, for its part of the time that it has
    /// in common with so many `sharers`. Returns `false` if its line is refused.
    fn attempt(&mut self, row: &mut Waiting, index: usize, sharers: usize) -> Result<bool, Error> {
        let Some((engine, mut problem)) = self.pose(row.instance)? else { return Ok(false) };
        problem.first = row.question.first;
        let start = self.game.head_starts.remove(&row.question.id).unwrap_or_default();
        (row.time, row.nodes) = (row.time + start.time, row.nodes + start.nodes);
        let began = Instant::now();
        let share = self.session.limits.time_left().unwrap_or_default();
        let share = share / u32::try_from(sharers).unwrap_or(u32::MAX);
        self.session.begin_row(self.report.rows.len() + index, self.total);
        self.session.shorten_row(share.min(self.session.row_time_left(row.time).unwrap_or(share)));
        let (found, finished) = self.row(&engine, row.instance, row.question, &problem)?;
        (row.time, row.nodes) = (row.time + began.elapsed(), row.nodes + found.new_nodes);
        if finished {
            row.stage = Stage::Finished(Box::new(Row { new_nodes: row.nodes, ..found }));
        } else if self.session.row_time_left(row.time) == Some(Duration::ZERO) {
            row.stage = Stage::Abandoned;
        }
        Ok(true)
    }

    /// Tells these rows as they stand now, which the store hears first.
    fn tell_all<'a>(&mut self, rows: impl IntoIterator<Item = Waiting<'a>>) -> Result<(), Error> {
        let (mut told, mut records) = (Vec::new(), Vec::new());
        for Waiting { instance, question, nodes, stage, .. } in rows {
            if let Stage::Finished(row) = stage {
                told.push((*row, true));
                continue;
            }
            let mut answer = self.known(instance, question)?;
            records.extend(self.news(question, &answer));
            let lacks_proof = self.lacks_proof(instance, &answer);
            let finished = instance.is_answered_by(&answer) && !lacks_proof;
            answer.proof.take_if(|_| lacks_proof);
            let new_nodes =
                nodes + self.game.head_starts.remove(&question.id).unwrap_or_default().nodes;
            let question = question.clone();
            told.push((Row { question, answer, new_nodes, lacks_proof }, finished));
        }
        self.session.record(records)?;
        told.into_iter().try_for_each(|(row, finished)| self.tell(row, finished))
    }
}
