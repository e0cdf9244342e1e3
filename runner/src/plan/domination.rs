//! From a sweep of the domination game to the checked list of positions that it means.

use std::collections::HashMap;
use std::num::NonZeroU8;

use itertools::Itertools;
use mbd_engine::{Bounds, Count, Method, Player, Problem, Skip, Variant};
use mbd_graphs::{Files, Pattern, Spec};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::rows::{Answer, BiasRow, BiasThreshold, Board, Marks, Question, Row, Variants};

/// A request for every combination of some graphs, rules and first players.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sweep {
    /// Graphs, whose numbers may be ranges.
    pub graphs: Vec<String>,
    /// Who starts.
    pub firsts: Vec<Player>,
    /// The games and rules.
    #[serde(flatten)]
    pub variants: Variants,
    /// The marks to add to every graph. Each string may list several labels.
    pub marks: Marks,
    /// How to solve the rows.
    pub method: Method,
    /// Whether every row needs a checked certificate.
    #[serde(default)]
    pub verify: bool,
    /// If given, a row need only tell whether its value is at most this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_most: Option<u32>,
    /// If any are given, these bias thresholds are sought in place of the values.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub show: Vec<BiasThreshold>,
    /// If a graph comes from a file, a snapshot of each of `graphs` with what its files held. A plan
    /// fills this in where it is empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub frozen: Vec<String>,
}

impl Sweep {
    /// The graphs. A recorded sweep opens no file.
    pub(crate) fn patterns(&self) -> Result<Vec<Pattern>, Error> {
        let read = |text: &String| Ok(Pattern::parse_in(text, &mut Files::on_disk(None))?);
        match self.frozen.is_empty() {
            true => self.graphs.iter().map(read).collect(),
            false => self.frozen.iter().map(|text| Ok(Pattern::thaw(text)?)).collect(),
        }
    }

    /// The rules and first players of each graph's rows. Under `show`, a line has one row: the game
    /// with which the search for its thresholds begins.
    fn rows(&self) -> Result<(Variants, Vec<Player>), Error> {
        let Some(threshold) = self.show.first() else {
            return Ok((self.variants.clone(), self.firsts.clone()));
        };
        let Variants { games, counts, biases, skips } = self.variants.clone().normal();
        let faults = [
            (self.firsts.len() == 1, "--first cannot go with it; _s in a word lets Staller start"),
            (!biases.is_empty(), "--bias cannot go with it; a word gives the other player's bias"),
            (!counts.is_empty(), "--count cannot go with it; a bias threshold counts no moves"),
            (
                self.at_most.is_some(),
                "--at-most cannot go with it; a bias threshold counts no moves",
            ),
            (skips.contains(&Skip::Must), "--skip must cannot go with a bias"),
        ];
        if let Some((_, why)) = faults.into_iter().find(|&(is_met, _)| is_met) {
            return Err(Error::about("--show", why));
        }
        let (counts, biases) = (vec![Count::None], vec![threshold.bias(NonZeroU8::MIN)]);
        Ok((Variants { games, counts, biases, skips }, vec![threshold.first]))
    }
}

/// The rows of one position under one set of rules: a line of a table.
#[derive(Debug)]
pub(crate) struct Instance {
    spec: Spec,
    marks: Marks,
    pub(crate) questions: Vec<Question>,
    pub(crate) method: Method,
    pub(crate) verify: bool,
    pub(crate) at_most: Option<u32>,
    /// It comes from a range without an end, so it is wanted only if the limits allow.
    pub(crate) open: bool,
}

impl Instance {
    /// Whether a row with this answer needs no more work.
    pub(crate) fn is_settled_by(&self, answer: &Answer) -> bool {
        self.is_answered_by(answer) && (answer.proof.is_some() || !self.verify)
    }

    /// Whether a row with this answer needs no more search.
    pub(crate) fn is_answered_by(&self, answer: &Answer) -> bool {
        answer.satisfies(self.method) || self.is_decided_by(answer.bounds)
    }

    /// Whether only a yes or no is wanted, and these bounds give it.
    pub(crate) fn is_decided_by(&self, bounds: Bounds) -> bool {
        self.at_most.and_then(|k| bounds.is_at_most(k)).is_some()
    }

    /// The problem of its first row; the others differ in who starts. It is built when it is needed,
    /// since a range may stand for far more graphs than will be reached.
    pub(crate) fn problem(&self) -> Result<Problem, Error> {
        let question = &self.questions[0];
        let mut problem = Problem::new(Board::new(&self.spec, &self.marks, question.game)?.graph);
        (problem.name, problem.variant) = (question.certified_name(), question.played());
        problem.first = question.first;
        Ok(problem)
    }

    /// The line that has this question alone, about the same position.
    pub(crate) fn only(&self, question: Question) -> Self {
        let (spec, marks) = (self.spec.clone(), self.marks.clone());
        Self { spec, marks, questions: vec![question], ..*self }
    }

    /// The bias thresholds of its position, from the row that `game` gives for each question.
    pub(crate) fn bias_row(
        &self,
        show: &[BiasThreshold],
        mut game: impl FnMut(Question) -> Result<Option<Row>, Error>,
    ) -> Result<BiasRow, Error> {
        let question = &self.questions[0];
        let (board, mut rules) =
            (Board::new(&self.spec, &self.marks, question.game)?, question.rules);
        BiasRow::find(question, show, |bias, first| {
            rules.bias = bias;
            game(board.question(rules, first))
        })
    }
}

/// Checked positions, in the order in which to solve them.
#[derive(Debug, Default)]
pub struct Plan {
    pub(crate) instances: Vec<Instance>,
    /// The request to record in the store.
    pub(crate) request: Option<Sweep>,
    /// Whether to solve again what a cross-check has already confirmed.
    pub(crate) recheck: bool,
    /// The bias thresholds that each line is asked for, in place of its values.
    pub show: Vec<BiasThreshold>,
}

impl Plan {
    /// Expands the ranges of a sweep, and builds every graph.
    ///
    /// # Errors
    /// If a graph or a mark is wrong or past a limit, or no combination of the rules makes a game.
    pub fn sweep(sweep: Sweep) -> Result<Self, Error> {
        Self::of(&sweep.patterns()?, sweep)
    }

    /// As [`Plan::sweep`], for graphs that have no ranges.
    pub fn single(sweep: Sweep) -> Result<Self, Error> {
        let patterns = sweep.patterns()?;
        patterns.iter().try_for_each(|pattern| pattern.only().map(drop))?;
        Self::of(&patterns, sweep)
    }

    fn of(patterns: &[Pattern], mut sweep: Sweep) -> Result<Self, Error> {
        sweep.show = sweep.show.into_iter().unique().collect();
        let (variants, firsts) = sweep.rows()?;
        let mut variants = variants.around(Variant::default());
        let first = variants[0];
        variants.retain(|variant| variant.rules.validate().is_ok());
        if variants.is_empty() {
            first.rules.validate()?;
        }
        if sweep.at_most.is_some() && variants.iter().any(|v| v.rules.count == Count::None) {
            return Err(Error::about("--at-most", "--count none counts no moves"));
        }
        let mut plan = Self { recheck: true, show: sweep.show.clone(), ..Self::default() };
        for pattern in patterns {
            let open = pattern.is_open();
            for spec in pattern.specs() {
                for &Variant { game, rules } in &variants {
                    let board = Board::new(&spec, &sweep.marks, game)?;
                    if spec.reads_file() {
                        board.position()?;
                    }
                    let questions = firsts.iter().map(|&first| board.question(rules, first));
                    plan.instances.push(Instance {
                        questions: questions.collect(),
                        spec: board.spec,
                        marks: sweep.marks.clone(),
                        method: sweep.method,
                        verify: sweep.verify,
                        at_most: sweep.at_most,
                        open,
                    });
                }
            }
        }
        if plan.instances.iter().any(|instance| instance.spec.reads_file()) {
            sweep.frozen = patterns.iter().map(Pattern::frozen).collect();
        }
        let variants = sweep.variants.normal();
        plan.request = Some(Sweep { variants, ..sweep });
        Ok(plan.tidied())
    }

    /// One plan that finishes all of these.
    pub(crate) fn resuming(plans: Vec<Self>) -> Self {
        let instances = plans.into_iter().flat_map(|plan| plan.instances).collect();
        Self { instances, ..Self::default() }.tidied()
    }

    /// Solves every row by `method`, whichever was asked for at first.
    #[must_use]
    pub fn with_method(mut self, method: Method) -> Self {
        self.instances.iter_mut().for_each(|instance| instance.method = method);
        self.tidied()
    }

    /// The rows to come, in order.
    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        self.instances.iter().flat_map(|instance| &instance.questions)
    }

    /// For each of the rows to come, the number that its value is only to be compared with.
    pub fn at_most(&self) -> impl Iterator<Item = Option<u32>> {
        self.instances.iter().flat_map(|line| line.questions.iter().map(|_| line.at_most))
    }

    /// The number of rows, unless a range has no end.
    pub fn total(&self) -> Option<usize> {
        self.instances.iter().all(|instance| !instance.open).then(|| self.questions().count())
    }

    /// Drops repeats. Ranges without an end go last and advance together, smallest graphs first,
    /// since any one of them would starve whatever came after it.
    fn tidied(mut self) -> Self {
        self.instances.sort_by_key(|instance| {
            instance.questions.first().filter(|_| instance.open).map(|q| q.order)
        });
        // A repeat stays if it asks for a certificate and the earlier row did not.
        let mut seen = HashMap::new();
        for instance in &mut self.instances {
            instance.questions.retain(|q| {
                let row = (q.id.clone(), q.graph.clone(), instance.method, instance.at_most);
                let earlier = seen.entry(row).or_insert(None);
                let is_new = *earlier < Some(instance.verify);
                *earlier = Some(instance.verify).max(*earlier);
                is_new
            });
        }
        self.instances.retain(|instance| !instance.questions.is_empty());
        self
    }
}
