//! Giving each thread a line of its own, where lines do not teach each other.
//!
//! This is done in short rounds. In one, the threads take the next lines in order, until its time is up
//! or a thread finds no line to take. What they found is recorded with one sync. The first row that
//! they did not finish then gets all the threads, and finds their work in the tables. So a long row has
//! the same threads and checkpoints as ever, and no thread waits for another's last row.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use mbd_engine::{Control, Engine, Limits, Method, Problem};
use mbd_solver::Solver;
use parking_lot::Mutex;

use super::domination::{Runner, asking, search};
use crate::error::Error;
use crate::plan::Instance;
use crate::rows::{Answer, Question, Work};

/// The longest round. It is less than the time to a row's first checkpoint.
const ROUND: Duration = Duration::from_millis(500);
/// A round takes at most one part in so many of the run's time that is left, and a row in it of its limit.
const SHARE: u32 = 8;
/// The most lines in one.
const LINES: usize = 1024;

/// One round's lines, and how far the threads have come.
struct Round<'a> {
    lines: &'a [Instance],
    /// For each line, the rows that need a search.
    wanted: Vec<Vec<&'a Question>>,
    /// The most time for one row.
    row_time: Option<Duration>,
    next: AtomicUsize,
    /// The searches that have been begun, unless the round is over.
    searches: Mutex<Option<Vec<Arc<Control>>>>,
}

/// What a thread found for a row of the line with this number.
type Found<'a> = (usize, &'a Question, Answer);

impl<'a> Runner<'a> {
    /// Plays a round from the line with this number on, if two or more can be searched at once.
    /// So many `sharers` have the run's time in common.
    pub(super) fn run_ahead(&mut self, first: usize, sharers: usize) -> Result<(), Error> {
        let lines = &self.game.plan.instances[first..];
        let is_tuned = |line: &&Instance| line.method == Method::Auto;
        if first < self.begun || lines.iter().take(2).filter(is_tuned).count() < 2 {
            return Ok(());
        }
        let engine = self.session.engine(Method::Auto)?;
        let threads = engine.solver().threads();
        if threads == 1 || self.session.stop().is_some() || self.wanted(&lines[0])?.is_empty() {
            return Ok(());
        }
        if independent(&engine, lines, 1).is_none() {
            return Ok(());
        }
        // A range without an end is wanted only once the others are done.
        let lines_of_round = lines.iter().take(LINES).take_while(is_tuned);
        let lines_of_round = lines_of_round.take_while(|line| line.open == lines[0].open);
        let wanted = lines_of_round.map(|line| self.wanted(line)).collect::<Result<_, _>>()?;
        let left = self.session.limits.time_left();
        let share = left.map(|time| time / u32::try_from(sharers).unwrap_or(u32::MAX));
        let limit = self.session.row_time_left(Duration::ZERO).map(|time| time / SHARE);
        let (row_time, searches) = (share.into_iter().chain(limit).min(), Some(Vec::new()).into());
        let round = Round { lines, wanted, row_time, next: 0.into(), searches };

        let time = left.map_or(ROUND, |time| ROUND.min(time / SHARE));
        self.session.begin_rows(self.report.rows.len(), self.total, Some(time));
        let limits = self.session.row_limits();
        let play = |all: &Control| {
            engine.solver().on_each_thread(|solver| {
                let found = round.take_lines(&solver.into(), &limits, all);
                round.end();
                found
            })
        };
        let title = lines[0].questions[0].to_string();
        let found = self.session.watch(title, &mut Work::default(), play, |_, _, _| Ok(None))?;

        let mut found = found.into_iter().collect::<Result<Vec<_>, _>>()?.concat();
        found.sort_by_key(|&(line, ..)| line);
        let mut records = Vec::new();
        for (line, question, mut found) in found {
            let start = self.game.head_starts.entry(question.id.clone()).or_default();
            start.nodes += found.nodes;
            start.time += Duration::from_secs_f64(found.seconds / threads as f64);
            let mut answer = self.known(&lines[line], question)?;
            found.nodes += answer.nodes;
            found.seconds += answer.seconds;
            answer.merge(found, question)?;
            records.extend(self.news(question, &answer));
            self.begun = first + line + 1;
        }
        self.session.record(records)
    }

    fn wanted(&self, line: &'a Instance) -> Result<Vec<&'a Question>, Error> {
        let mut wanted = Vec::new();
        for question in &line.questions {
            if !line.is_answered_by(&self.known(line, question)?) {
                wanted.push(question);
            }
        }
        Ok(wanted)
    }
}

impl<'a> Round<'a> {
    /// One thread's part. It counts its nodes in `all`.
    fn take_lines(
        &self,
        engine: &Engine,
        limits: &Limits,
        all: &Control,
    ) -> Result<Vec<Found<'a>>, Error> {
        let mut found = Vec::new();
        loop {
            let index = self.next.fetch_add(1, Relaxed);
            let line = match self.wanted.get(index) {
                Some(wanted) if wanted.is_empty() => continue,
                Some(wanted) => independent(engine, self.lines, index).zip(Some(wanted)),
                None => None,
            };
            let Some((mut problem, wanted)) = line else { return Ok(found) };
            for &question in wanted {
                let instance = &self.lines[index];
                let limits = limits.clone().with_time(self.row_time);
                let control = Arc::new(asking(instance, Control::within(limits)));
                match &mut *self.searches.lock() {
                    Some(searches) if !all.is_stopped() => searches.push(control.clone()),
                    _ => return Ok(found),
                }
                problem.first = question.first;
                let began = Instant::now();
                let (answer, finished) = search(engine, instance, &problem, &control)?;
                all.add_nodes(answer.nodes);
                let seconds = began.elapsed().as_secs_f64();
                found.push((index, question, Answer { seconds, ..answer }));
                if !finished {
                    return Ok(found);
                }
            }
        }
    }

    fn end(&self) {
        self.searches.lock().take().into_iter().flatten().for_each(|search| search.stop());
    }
}

/// The problem of a line, unless it is refused or had better wait for one before it: one of the
/// same family and rules, whose pieces and order of moves its search would use.
fn independent(engine: &Engine, lines: &[Instance], index: usize) -> Option<Problem> {
    let problem = lines[index].problem().ok().filter(|problem| engine.admit(problem).is_ok())?;
    let own = &lines[index].questions[0];
    let is_kin = |line: &Instance| {
        let other = &line.questions[0];
        (&other.family, other.game, other.rules) == (&own.family, own.game, own.rules)
    };
    let waits = !own.params.is_empty()
        && lines[..index].iter().any(is_kin)
        && Solver::learns(&problem.position().ok()?, problem.variant.rules);
    (!waits).then_some(problem)
}
