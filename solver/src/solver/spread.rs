//! The solver's side of spreading one position over many machines.
//!
//! One machine calls [`Solver::seed`] and [`Solver::split`]. Others [`Solver::attempt`] the tasks, each
//! from a copy of its table. Their tables are merged back, and it splits again until the bounds meet.

use mbd_certificate::{Lemma, Rule as Step};
use mbd_core::{Control, Count, Error, Player, Position, Rules};
use parking_lot::Mutex;

use super::job::{Job, Pen};
use super::winner::Way;
use super::{Query, Solver};
use crate::direct::{Share, with_direct};
use crate::hypergraph::{is_over, is_wide, with_board};
use crate::proof::{Lemmas, Prover, first_of};
use crate::pruning::Switches;
use crate::range::{INF, Range, narrow};
use crate::split::{self, Split, Task};
use crate::turn::{Costs, Turn};

/// A unit's budget in the direct search's first round. No question gets a round before the planner
/// has spent one budget on it.
const FIRST_BUDGET: u64 = 1 << 17;
/// Each round's budget is so many times the last. With more, the last rounds would be long
/// beside the work that is left for them; with less, the rounds would be many.
const GROWTH: f64 = 1.1;
/// Under Staller's count one unit in so many asks who wins, until that is known.
const WINNER_SHARE: u64 = 4;
/// An outline has about so many gaps for each unit.
const GAPS: u64 = 4;

impl Solver {
    /// Solves the smaller boards within a thin position, until they are done or `control` is stopped.
    pub fn seed(&self, position: &Position, rules: Rules, first: Player, control: &Control) {
        let (query, turn) = (Query { position, rules, mover: first }, Turn::first(first, rules));
        if let Way::Main = self.way_to_split(query, control) {
            with_board!(position, |board| {
                self.broadcast(board, rules, Switches::ALL, control, |worker| {
                    split::seed(worker, turn)
                })
            });
        }
    }

    fn way_to_split(&self, query: Query, control: &Control) -> Way {
        match self.may_choose(query) {
            true => self.way_as_whole(query, control, FIRST_BUDGET),
            false => self.way(query, Job::unheard(control)),
        }
    }

    /// Closes the branches that the table now decides above the `earlier` tasks, and splits what is
    /// left into about `wanted` tasks if there are that many.
    ///
    /// # Errors
    /// If the position has over 256 sets, or two proven bounds contradict each other.
    pub fn split(
        &self,
        position: &Position,
        rules: Rules,
        first: Player,
        earlier: &[Task],
        wanted: usize,
        control: &Control,
    ) -> Result<Split, Error> {
        self.admit_sets(position, rules)?;
        let (query, turn) = (Query { position, rules, mover: first }, Turn::first(first, rules));
        // A split goes on with the search that it began with.
        let way = match earlier.first() {
            Some(Task { budget: None, .. }) => Way::Main,
            Some(_) => Way::Direct(
                self.passed_on(query, control).unwrap_or_else(|| self.glance(query, 0, control)),
            ),
            None => self.way_to_split(query, control),
        };
        let (range, tasks) = match way {
            Way::Win(win) => (Range::exactly(rules.won_by(win.hero)), Vec::new()),
            Way::Direct(known) => {
                self.split_directly(query, known, earlier, wanted.max(1) as u64, control)
            }
            Way::Main | Way::Sum(_) => self.on_one_thread(control, |thread| {
                with_board!(position, |board| {
                    self.with_worker(board, rules, Switches::ALL, thread, |worker| {
                        split::split(worker, turn, earlier, wanted)
                    })
                })
            }),
        };
        self.consistent(range).map(|()| Split { bounds: range.into(), tasks })
    }

    /// Raises the lower bound while the facts allow, and shares out the question that is left.
    fn split_directly(
        &self,
        query: Query,
        mut range: Range,
        earlier: &[Task],
        units: u64,
        control: &Control,
    ) -> (Range, Vec<Task>) {
        // A plan of format 1 may have come with far smaller budgets, which would take many rounds to grow.
        let least = |task: &Task| if task.share.is_some() { 0 } else { FIRST_BUDGET };
        let last = earlier.first().and_then(|task| Some(task.budget?.max(least(task))));
        let budget = last.map_or(FIRST_BUDGET, |last| (last as f64 * GROWTH).ceil() as u64);
        let is_new = |k| !earlier.iter().any(|task| task.share.is_some_and(|share| share.0 == k));
        let (setting, turn) = self.setting(query);
        let tasks = self.on_one_thread(control, |thread| {
            with_direct!(setting, thread, |direct| loop {
                let is_open = query.rules.count == Count::Staller && range.upper == INF;
                let on_winner = if is_open { units / WINNER_SHARE } else { 0 };
                let questions = [(range.lower, units - on_winner), (INF, on_winner)];
                let questions =
                    questions.into_iter().filter(|&(_, of)| of > 0 && !range.is_exact());
                match questions.clone().find_map(|(k, of)| {
                    direct.gather(turn, k, of, if is_new(k) { budget } else { 0 })
                }) {
                    Some(bound) => range = range.meet(bound),
                    None => {
                        let task =
                            |k, of| move |index| Task::sharing(k, Share { index, of }, budget);
                        break questions.flat_map(|(k, of)| (0..of).map(task(k, of))).collect();
                    }
                }
            })
        });
        (range, tasks)
    }

    /// Decides a task, and leaves the answer in the table. Returns `false` if it came out against the
    /// split's expectation, or `None` if `control` was stopped first. A task of the direct search
    /// only adds to the table until its budget is spent.
    ///
    /// # Errors
    /// If the position has over 256 sets, or two proven bounds contradict each other.
    pub fn attempt(
        &self,
        position: &Position,
        rules: Rules,
        first: Player,
        task: &Task,
        control: &Control,
    ) -> Result<Option<bool>, Error> {
        self.admit_sets(position, rules)?;
        if let Some(budget) = task.budget {
            let (setting, turn) = self.setting(Query { position, rules, mover: first });
            self.on_every_thread(control, |thread| {
                let ((k, share), budget) = (task.share?, budget.div_ceil(thread.size as u64));
                with_direct!(setting, thread, |direct| direct.work_share(turn, k, share, budget));
                Some(())
            });
            self.consistent(Range::UNKNOWN)?;
            return Ok((!control.is_stopped()).then_some(true));
        }
        admit(position)?;
        let winners = with_board!(position, |board| {
            self.broadcast(board, rules, Switches::ALL, control, |worker| task.decide(worker)?.1)
        });
        self.consistent(Range::UNKNOWN)?;
        Ok(winners.into_iter().flatten().next().map(|winner| winner == task.goal))
    }

    /// Gives `sink` the lemmas that prove a task's answer, as [`Solver::prove`] does for a value. A task
    /// of the direct search gives none: its proof is spread by [`Solver::outline`].
    ///
    /// # Errors
    /// If the position has over 256 sets, or two proven bounds contradict each other.
    pub fn prove_task(
        &self,
        position: &Position,
        rules: Rules,
        task: &Task,
        lemmas: &Lemmas,
        control: &Control,
        sink: &mut (dyn FnMut(Lemma) + Send),
    ) -> Result<Option<()>, Error> {
        if task.budget.is_some() {
            return Ok(Some(()));
        }
        admit(position)?;
        let sink = &Mutex::new(sink);
        first_of(with_board!(position, |board| {
            self.broadcast(board, rules, Switches::ALL, control, |worker| {
                Prover { worker, lemmas, sink }.task(task)
            })
        }))
    }

    /// Gives `sink` an *outline* of the direct search's proof of a value that the table knows. Its *gaps*
    /// are lemmas with no proof, a few for each of so many `units`. Gives nothing for another search.
    ///
    /// # Errors
    /// If two proven bounds contradict each other.
    pub fn outline(
        &self,
        query: Query,
        units: usize,
        lemmas: &Lemmas,
        control: &Control,
        sink: &mut (dyn FnMut(Lemma) + Send),
    ) -> Result<Option<()>, Error> {
        let way = self.way_to_split(query, control);
        let job = Job::unheard(control);
        let range = match &way {
            Way::Main | Way::Sum(_) => return Ok(Some(())),
            Way::Direct(known) => self.narrow_directly(query, *known, job, u64::MAX),
            Way::Win(win) => Range::exactly(query.rules.won_by(win.hero)),
        };
        if !range.is_exact() {
            return Ok(None);
        }
        let pen = Pen { lemmas, sink: &Mutex::new(sink), control, gaps: Some(GAPS * units as u64) };
        first_of(vec![self.prove_value(query, range.lower, &way, pen).map(drop)])
    }

    /// Gives `sink` the lemmas that fill a gap of an outline under these `rules`, and last that lemma itself.
    ///
    /// # Errors
    /// If the lemma is malformed or false.
    pub fn fill_gap(
        &self,
        (gap, rules): (Lemma, Rules),
        lemmas: &Lemmas,
        control: &Control,
        sink: &mut (dyn FnMut(Lemma) + Send),
    ) -> Result<Option<()>, Error> {
        let Lemma { mover, taken, hero, .. } = gap;
        let sets = gap.sets.iter().map(|set| set.0.iter().copied().map(usize::from));
        let (position, sink) = (Position::new(256, sets)?, &Mutex::new(sink));
        let bound = narrow(gap.bound.into());
        if is_over(&position)
            || taken >= rules.bias.of(mover)
            || (bound == 0 && hero != rules.minimiser())
        {
            return Err(Error::ForeignLemma);
        }
        let pen = Pen { lemmas, sink, control, gaps: None };
        let query = Query { position: &position, rules, mover };
        let proved = self.prove_directly(query, taken, (hero, bound), rules.count, pen);
        let fill = |known| {
            lemmas.append(Lemma { proof: vec![Step::Use(vec![known])], ..gap }, *sink.lock())
        };
        first_of(vec![proved.map(fill).map(drop)])
    }
}

/// A task of the main search may be damaged, or from another plan.
fn admit(position: &Position) -> Result<(), Error> {
    if is_wide(position) { Err(Error::Wide("a task of the main search")) } else { Ok(()) }
}
