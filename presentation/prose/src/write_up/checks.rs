//! Reasons for statements about single positions, as `explain --why` finds and tells them.

use std::cell::Cell;
use std::collections::HashMap;

use itertools::Itertools;
use mbd_core::{Control, Player, Position, Rules, Value};
use mbd_drawing::Notation;
use mbd_engine::{Engine, Graph, Problem};

use super::document::{Prose, Span};
use crate::reasons::finding::{Argument, Goal, MAX_SETS, Oracle, Step, argue};
use crate::reasons::{self, Telling};

/// No reason is sought for a larger position, and none with cases for one above the second number.
const MOST_VERTICES: [usize; 2] = [32, 16];
/// The most case distinctions within one another.
const DEPTH: usize = 2;
/// The longest reason that is short, in the measure of an argument's length.
const LONGEST: usize = 100;
/// The steps of the search for one reason, and for all of a write-up.
const STEPS: [usize; 2] = [1000, 200_000];
/// What the first look at a position counts for.
const FIRST_LOOK: usize = 50;
/// It stands around a vertex's number, where the vertex is to be named.
const MARK: char = '#';

/// Some sets, and what is to be shown of them.
type Question = (Vec<Vec<usize>>, Goal);

/// A reason in words.
#[derive(Clone, PartialEq)]
pub struct Reason {
    pub text: Prose,
    /// Whether it names every set that it needs.
    pub is_self_contained: bool,
}

/// Finds reasons, and keeps account of them.
pub struct Checks {
    solver: Solver,
    /// The steps that are left for all reasons.
    steps: usize,
    known: HashMap<Question, Option<(String, bool)>>,
    /// The rules of inference that the reasons use, in markup.
    pub rules: Vec<String>,
    /// The checks that are mentioned without a reason.
    pub unshown: usize,
    /// The finite parts that have been given a name.
    pub parts: usize,
}

struct Solver {
    engine: Engine,
    rules: Rules,
    steps: Cell<usize>,
}

impl Oracle for Solver {
    fn solve(&mut self, position: Position, mover: Player) -> Option<(Value, Vec<usize>)> {
        let control = &Control::default();
        let found = self.engine.solver().solve(&position, self.rules, mover, control).ok()?;
        found.bounds.exact().zip(found.best_move)
    }

    fn is_stopped(&self) -> bool {
        self.steps.replace(self.steps.get().saturating_sub(1)) == 0
    }
}

impl Checks {
    pub fn new(rules: Rules) -> Self {
        let solver = Solver { engine: Engine::new(4 << 20), rules, steps: Cell::new(0) };
        Self {
            solver,
            steps: STEPS[1],
            known: HashMap::new(),
            rules: Vec::new(),
            unshown: 0,
            parts: 0,
        }
    }

    /// A short and complete reason for a goal that holds, if one is found.
    pub fn reason<V: Ord>(
        &mut self,
        sets: &[Vec<V>],
        goal: Goal,
        name: impl Fn(&V) -> Span,
    ) -> Option<Reason> {
        let vertices = sets.iter().flatten().sorted().dedup().collect_vec();
        let number = |vertex: &V| vertices.partition_point(|other| *other < vertex);
        let sets = sets.iter().map(|set| set.iter().map(number).sorted().collect_vec());
        let key = (sets.sorted().collect_vec(), goal);
        if !self.known.contains_key(&key) {
            let found = self.find(vertices.len(), &key.0, goal);
            self.known.insert(key.clone(), found);
        }
        let (text, is_self_contained) = self.known[&key].as_ref()?;
        let span = |(index, piece): (usize, &str)| match piece.parse::<usize>() {
            Ok(number) if index % 2 == 1 => name(vertices[number]),
            _ => Span::Text(piece.to_owned()),
        };
        let text = Prose(text.split(MARK).enumerate().map(span).collect());
        Some(Reason { text, is_self_contained: *is_self_contained })
    }

    fn find(&mut self, order: usize, sets: &[Vec<usize>], goal: Goal) -> Option<(String, bool)> {
        if order > MOST_VERTICES[0] || sets.len() > MAX_SETS {
            return None;
        }
        self.steps = self.steps.checked_sub(FIRST_LOOK)?;
        let labels = (0..order).map(|v| format!("{MARK}{v}{MARK}"));
        let mut problem = Problem::new(Graph::from_sets(labels, sets.to_vec()).ok()?);
        (problem.variant.rules, problem.first) = (self.solver.rules, goal.mover);
        let (start, depth) =
            (problem.start().ok()?, if order > MOST_VERTICES[1] { 0 } else { DEPTH });
        self.solver.steps.set(STEPS[0]);
        let argument = argue((start.position(), &[]), start.rules(), goal, depth, &mut self.solver);
        self.steps = self.steps.saturating_sub(STEPS[0] - self.solver.steps.get());
        if !argument.is_complete() || argument.length() > LONGEST {
            return None;
        }
        let Telling { paragraphs, rules, .. } =
            reasons::tell(&Notation::new(problem), &start, &argument);
        self.rules.extend(rules);
        let text = paragraphs.iter().map(|part| reasons::numbering(part) + &part.text).join(" ");
        Some((text, names_its_sets(&argument)))
    }
}

/// Whether it is a line of threats, which holds whatever the other sets are.
fn names_its_sets(argument: &Argument) -> bool {
    match &argument.step {
        Step::Move(_, then) | Step::Forced { then, .. } => names_its_sets(then),
        step => matches!(step, Step::Traps(_) | Step::Packing(_)),
    }
}
