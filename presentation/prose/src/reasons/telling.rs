//! An argument in words: a paragraph for each line of play, numbered by its cases and parts.

use std::collections::BTreeSet;

use itertools::Itertools;
use mbd_drawing::Notation;
use mbd_engine::{Count, Game, Player, Skip, State, Turn, Value};

use crate::phrases::{self, claims, count, listed, series};
use crate::reasons::finding::{Argument, Case, Goal, Part, Reply, Step};

pub const CLAIMS: &str = "*Claims.* The solver has found that these hold. A greater --depth gives \
    their reasons, unless a bias allows too many turns to list.";

/// A line of play, and what follows from it.
#[derive(Clone, Default)]
pub struct Paragraph {
    /// Such as `[2, 1]` for the first case within the second; empty for the opening paragraph.
    pub number: Vec<usize>,
    /// What the last of those numbers counts: `Case` or `Part`.
    pub noun: &'static str,
    pub text: String,
    /// The turns since the start. Of several with one answer, it has the first.
    pub turns: Vec<(Player, Turn)>,
    /// The pairs, or the free vertices of the sets or parts, that the text ends with.
    pub groups: Vec<Vec<usize>>,
    /// The counted turns so far, in the game or the part.
    spent: usize,
    is_in_part: bool,
}

pub struct Telling {
    /// What is shown, as a sentence.
    pub statement: String,
    pub paragraphs: Vec<Paragraph>,
    /// The rules of inference that it uses, in markup.
    pub rules: Vec<String>,
}

pub fn tell(notation: &Notation, start: &State, argument: &Argument) -> Telling {
    let (sets, paragraphs, rules) = (set_names(notation, start), Vec::new(), Vec::new());
    let mut teller = Teller { notation, start, sets, paragraphs, rules };
    teller.line(argument, Paragraph::default(), Vec::new());
    let statement = format!("Why {}", teller.outcome(argument.goal, ""));
    Telling { statement, paragraphs: teller.paragraphs, rules: teller.rules }
}

struct Teller<'a> {
    notation: &'a Notation,
    start: &'a State,
    sets: Vec<String>,
    paragraphs: Vec<Paragraph>,
    rules: Vec<String>,
}

/// Every clause begins with a word of ours, a brace, `N` or `R`, and never with a label.
fn capitalised(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}

impl Teller<'_> {
    /// Tells the moves up to the next step of another kind, after the `clauses` that led to them.
    fn line(&mut self, mut argument: &Argument, mut at: Paragraph, mut clauses: Vec<String>) {
        // Whether the clauses are only the `If` of a case.
        let mut is_condition = !clauses.is_empty();
        loop {
            let (mover, index) = (argument.goal.mover, clauses.len());
            let (name, notation) = (self.name(mover), self.notation);
            let (turn, clause, then) = match &argument.step {
                Step::Move(turn, then) => {
                    (turn.clone(), claims(name, &notation.turn(turn), false, index), then)
                }
                &Step::Forced { vertex, set, ref then } => {
                    let clause = claims(name, &notation.turn(&[vertex]), true, index);
                    (vec![vertex], format!("{clause} to save {}", self.sets[set]), then)
                }
                Step::Replies { cases, inferior } if cases.len() == 1 => {
                    let Case { replies, then } = &cases[0];
                    let others = self.others(mover, cases, inferior);
                    let turns = self.alternatives(replies);
                    if !clauses.is_empty() {
                        at.text += &format!("{}. ", std::mem::take(&mut clauses).join(", "));
                    }
                    let clause = claims(name, &turns, false, 0);
                    at.text += &format!("We may assume that {clause}{others}. ");
                    self.play(&mut at, mover, replies[0].turn.clone());
                    (argument, is_condition) = (then, false);
                    continue;
                }
                _ => break,
            };
            self.play(&mut at, mover, turn);
            clauses.push(clause);
            (argument, is_condition) = (then, false);
        }
        let (goal, name) = (argument.goal, self.name(argument.goal.mover));
        let ending = match &argument.step {
            Step::Replies { cases, inferior } => {
                let others = self.others(goal.mover, cases, inferior);
                format!("there are {} cases for {name}'s turn{others}", cases.len())
            }
            Step::Parts(parts) => self.before_parts(goal, parts, &mut at),
            step => self.ending(goal, step, &mut at),
        };
        at.text += &match clauses.is_empty() {
            true => format!("{}.", capitalised(&ending)),
            false if is_condition => format!("{}, then {ending}.", clauses[0]),
            false => format!("{}. Then {ending}.", clauses.join(", ")),
        };
        self.paragraphs.push(at.clone());
        let inner = |noun, index: usize| {
            let number = [&at.number[..], &[index + 1]].concat();
            Paragraph { number, noun, text: String::new(), groups: Vec::new(), ..at.clone() }
        };
        match &argument.step {
            Step::Replies { cases, .. } => {
                for (index, Case { replies, then }) in cases.iter().enumerate() {
                    let turns = self.alternatives(replies);
                    let mut at = inner("Case", index);
                    self.play(&mut at, goal.mover, replies[0].turn.clone());
                    let opening = format!("If {}", claims(name, &turns, false, 0));
                    self.line(then, at, vec![opening]);
                }
            }
            Step::Parts(parts) => {
                for (index, Part { vertices, argument, .. }) in parts.iter().enumerate() {
                    let (on, first) =
                        (braced(self.notation, vertices), self.name(argument.goal.mover));
                    let outcome = self.outcome(argument.goal, "");
                    let text = format!("On {on}, with {first} to move, {outcome}. ");
                    let at = Paragraph { text, spent: 0, is_in_part: true, ..inner("Part", index) };
                    self.line(argument, at, Vec::new());
                }
            }
            _ => {}
        }
    }

    fn name(&self, player: Player) -> &'static str {
        self.notation.name(player)
    }

    fn play(&self, at: &mut Paragraph, mover: Player, turn: Turn) {
        at.spent += usize::from(mover == self.notation.rules().minimiser());
        at.turns.push((mover, turn));
    }

    /// Such as `u1, u2 or v4`.
    fn alternatives(&self, replies: &[Reply]) -> String {
        series(replies.iter().map(|reply| self.notation.turn(&reply.turn)), "or")
    }

    /// Such as `3 more moves`.
    fn turns(&self, number: usize, more: &str) -> String {
        let noun = if self.notation.rules().is_unbiased() { "move" } else { "turn" };
        count(number, &format!("{more}{noun}"))
    }

    /// A goal as a clause, such as `Dominator needs at least 3 more moves`.
    fn outcome(&self, Goal { hero, bound, .. }: Goal, more: &str) -> String {
        let rules = self.notation.rules();
        match bound {
            Value::Finite(turns) if rules.count != Count::None => {
                let verb = if hero == rules.minimiser() { "wins within" } else { "needs at least" };
                format!(
                    "{} {verb} {}",
                    self.name(rules.minimiser()),
                    self.turns(turns as usize, more)
                )
            }
            _ => format!("{} wins", self.name(hero)),
        }
    }

    /// The same at the end of a line, with the turns on the way added.
    fn conclusion(&self, goal: Goal, at: &Paragraph) -> String {
        match goal.bound {
            Value::Finite(turns) if at.spent > 0 && self.notation.rules().count != Count::None => {
                format!("{}, {} in all", self.outcome(goal, "more "), at.spent + turns as usize)
            }
            _ => self.outcome(goal, ""),
        }
    }

    /// What the sets that are left are called.
    fn every_set(&self, at: &Paragraph) -> &'static str {
        match (at.is_in_part, self.notation.has_domination()) {
            (true, _) => "every set left in this part",
            (_, false) => "every set that is left",
            (_, true) => "every undominated vertex's neighbourhood",
        }
    }

    fn ending(&mut self, goal: Goal, step: &Step, at: &mut Paragraph) -> String {
        let (rules, every_set) = (self.notation.rules(), self.every_set(at));
        let [him, her] = [Player::Dominator, Player::Staller].map(|player| self.name(player));
        let (so, mover) = (self.conclusion(goal, at), self.name(goal.mover));
        let (text, rule) = match step {
            Step::Won => {
                let place = if at.is_in_part { " in this part" } else { "" };
                (format!("{} has won{place}", self.name(goal.hero)), None)
            }
            Step::Reached => {
                let made = self.turns(at.spent, "");
                (format!("{} has made {made}", self.name(rules.minimiser())), None)
            }
            Step::Pairing(groups) => return self.pairing(goal, groups, at),
            Step::Packing(sets) => match &self.mark(sets, at) {
                one if sets.len() == 1 => (format!("{one} is still to be hit, so {so}"), None),
                all => {
                    let text = match sets.len() {
                        2 => format!("{all} share no free vertex, so {so}"),
                        _ => format!("no two of {all} share a free vertex, so {so}"),
                    };
                    (text, Some(phrases::PACKING))
                }
            },
            Step::Traps(sets) => {
                let (all, most) = (self.mark(sets, at), rules.bias.dominator);
                let text = format!(
                    "{all} are disjoint traps. {him} can save only {most} of them, and {her} fills another"
                );
                (text, Some(phrases::TRAPS))
            }
            Step::Transversal(size) => {
                let task = match self.notation.graph().hyperedges() {
                    None if !at.is_in_part => match self.notation.variant().game {
                        Game::Total => "totally dominate the undominated ones".to_owned(),
                        Game::Domination => "dominate the undominated ones".to_owned(),
                        Game::Resolving => "resolve the unresolved pairs".to_owned(),
                    },
                    _ => format!("hit {every_set}"),
                };
                (format!("it takes at least {size} free vertices to {task}, so {so}"), None)
            }
            Step::Smallest(size) => {
                let vertices = if *size == 1 { "vertex" } else { "vertices" };
                (format!("{every_set} has at least {size} free {vertices}, so {so}"), None)
            }
            Step::Potential(sizes) => {
                let term = |(times, size): (usize, &usize)| format!("{times}/2^{size}");
                let sum = sizes.iter().dedup_with_count().map(term).join(" + ");
                let limit = if goal.mover == Player::Dominator { "1" } else { "1/2" };
                let text =
                    format!("the sets weigh {sum} < {limit}, so {him} wins by Erdős–Selfridge");
                (text, Some(phrases::POTENTIAL))
            }
            _ => (format!("we claim that, with {mover} to move, {so}"), Some(CLAIMS)),
        };
        self.rules.extend(rule.map(str::to_owned));
        text
    }

    fn pairing(&mut self, goal: Goal, groups: &[Vec<usize>], at: &mut Paragraph) -> String {
        let (graph, rules) = (&self.notation.graph(), self.notation.rules());
        let is_edge = |group: &Vec<usize>| graph.neighbours(group[0]).contains(&group[1]);
        let (kind, unit, rule) = match groups[0].len() {
            3.. => ("groups", "a group", phrases::GROUPS),
            _ if !groups.iter().all(is_edge) => ("pairing", "a pair", phrases::PAIRING),
            _ if 2 * groups.len() < graph.order() => ("matching", "a pair", phrases::PAIRING),
            _ => ("perfect matching", "a pair", phrases::PAIRING),
        };
        let bound = match rules.count {
            Count::Dominator => {
                Value::Finite((groups.len() as u32).div_ceil(rules.bias.dominator.get().into()))
            }
            _ => Value::Infinite,
        };
        self.rules.push(rule.to_owned());
        at.groups = groups.to_vec();
        let (him, every_set) = (self.name(Player::Dominator), self.every_set(at));
        let groups = groups.iter().map(|group| braced(self.notation, group)).join(", ");
        let so = self.conclusion(Goal { bound, ..goal }, at).replacen(him, "he", 1);
        format!("{him} plays by the {kind} {groups}: {every_set} holds {unit}, so {so}")
    }

    /// Notes the free vertices of these sets for a picture, and returns their names.
    fn mark(&self, sets: &[usize], at: &mut Paragraph) -> String {
        let is_free = |vertex: &usize| at.turns.iter().all(|(_, turn)| !turn.contains(vertex));
        let all = self.start.position().sets();
        at.groups =
            sets.iter().map(|&set| all[set].iter().copied().filter(is_free).collect()).collect();
        listed(sets.iter().map(|&set| self.sets[set].clone()))
    }

    /// Why the mover's other turns need no case, in brackets, and by which symmetries.
    fn others(&mut self, mover: Player, cases: &[Case], inferior: &[(usize, usize)]) -> String {
        let may_pass = matches!(
            (self.notation.rules().skip, mover),
            (Skip::Dominator, Player::Dominator) | (Skip::Staller, Player::Staller)
        );
        self.rules.extend(may_pass.then(|| phrases::PASSES.to_owned()));
        let notation = self.notation;
        let like = |(turns, model): (&[Turn], &Turn)| {
            let turns = listed(turns.iter().map(|turn| notation.turn(turn)));
            format!("{turns} to {}", notation.turn(model))
        };
        let replies = cases.iter().flat_map(|case| &case.replies).collect_vec();
        let orbits = replies.iter().filter(|reply| !reply.symmetric.is_empty());
        let symmetric = orbits.map(|reply| like((&reply.symmetric, &reply.turn))).join("; ");
        let worse = inferior.iter().map(|&(vertex, better)| (vec![better], vec![vertex]));
        let worse = worse.into_group_map().into_iter().sorted();
        let worse = worse.map(|(better, turns)| like((&turns, &better))).join("; ");
        let mut notes = Vec::new();
        if !symmetric.is_empty() {
            self.rules.push(phrases::SYMMETRY.to_owned());
            let is_transitive = replies.len() == 1 && inferior.is_empty();
            let listing = format!("symmetric: {symmetric}");
            notes.push(if is_transitive { "by symmetry".into() } else { listing });
        }
        if !worse.is_empty() {
            self.rules.push(phrases::INFERIOR.to_owned());
            notes.push(format!("inferior: {worse}"));
        }
        let cycle = |cycle: &Vec<usize>| format!("({})", notation.labels(cycle).iter().join(", "));
        let maps = generators(&replies).into_iter().map(|map| map.iter().map(cycle).join(""));
        let meant = match &maps.collect_vec()[..] {
            [] => String::new(),
            [one] => format!(". The symmetry is {one}"),
            all => format!(". The symmetries are {}", listed(all.to_vec())),
        };
        notes.iter().map(|note| format!(" ({note})")).join("") + &meant
    }

    fn before_parts(&mut self, goal: Goal, parts: &[Part], at: &mut Paragraph) -> String {
        at.groups = parts.iter().map(|part| part.vertices.clone()).collect();
        if parts.len() == 1 {
            return format!(
                "the game falls into parts, and {} needs only one",
                self.name(goal.hero)
            );
        }
        let count = self.notation.rules().count;
        self.rules.push(match count {
            Count::Staller => format!("{} So Staller has to win within one part.", phrases::SUMS),
            _ => phrases::sums(count == Count::Dominator),
        });
        let bounds = parts.iter().map(|part| part.argument.goal.bound);
        let (goal, sum) = match count {
            Count::Dominator => {
                let turns = |bound| if let Value::Finite(turns) = bound { turns } else { 0 };
                let bound = Value::Finite(bounds.clone().map(turns).sum());
                (Goal { bound, ..goal }, format!(", worth {}", bounds.format(" + ")))
            }
            _ => (goal, String::new()),
        };
        format!("the game falls into {} parts{sum}, so {}", parts.len(), self.conclusion(goal, at))
    }
}

/// Some of the replies' symmetries, whose products take each reply to all of its images.
fn generators<'a>(replies: &[&'a Reply]) -> Vec<&'a [Vec<usize>]> {
    let moved = |cycles: &[Vec<usize>], vertex: usize| {
        let mut steps = cycles.iter().flat_map(|cycle| cycle.iter().circular_tuple_windows());
        steps.find(|&(&from, _)| from == vertex).map_or(vertex, |(_, &to)| to)
    };
    let mut chosen: Vec<&[Vec<usize>]> = Vec::new();
    for Reply { turn, symmetric, symmetries } in replies {
        let mut orbit = BTreeSet::new();
        let mut waiting = vec![BTreeSet::from_iter(turn.iter().copied())];
        for (image, symmetry) in symmetric.iter().zip(symmetries) {
            while let Some(turn) = waiting.pop() {
                if orbit.insert(turn.clone()) {
                    waiting.extend(
                        chosen.iter().map(|map| turn.iter().map(|&v| moved(map, v)).collect()),
                    );
                }
            }
            if !orbit.contains(&BTreeSet::from_iter(image.iter().copied())) {
                chosen.push(symmetry);
                waiting.extend(std::mem::take(&mut orbit));
            }
        }
    }
    chosen
}

/// The name of each set of `start`: `N[v]`, `N(v)` in the total game, `R{x, y}` in the resolving
/// game, or a hypergraph's `{a, b}`.
pub fn set_names(notation: &Notation, start: &State) -> Vec<String> {
    let graph = notation.graph();
    let is_open = |set: &[usize]| !set.iter().any(|v| graph.dominator().contains(v));
    if let Some(sets) = graph.hyperedges() {
        return sets.iter().filter(|set| is_open(set)).map(|set| braced(notation, set)).collect();
    } else if notation.variant().game == Game::Resolving {
        let open = graph.resolvers().filter(|(_, set)| is_open(set));
        return open.map(|(pair, _)| format!("R{}", braced(notation, &pair))).collect();
    }
    let [left, right] = if notation.variant().game.is_closed() { ['[', ']'] } else { ['(', ')'] };
    (graph.labels().iter().zip(notation.statuses(start)))
        .filter(|(_, status)| !status.dominated)
        .map(|(label, _)| format!("N{left}{label}{right}"))
        .collect()
}

/// Such as `{u1, v1}`.
fn braced(notation: &Notation, vertices: &[usize]) -> String {
    format!("{{{}}}", notation.labels(vertices).iter().join(", "))
}
