//! A figure's statement and proof in words, with a table for the opponent's moves.

use std::collections::BTreeMap;

use itertools::Itertools;
use mbd_certificate::Bound;
use mbd_certificate::theorem::Shape;
use mbd_core::{Count, Player, Value};

use super::document::{Block, Kind, Prose, congruence, paragraph, prose};
use super::figure::{Figure, Run};
use super::linear::{Fraction, Linear};
use super::lines::{self, CUT, Condition, End, Library, Line, Move, Parts, Used};
use super::outline::Outline;
use super::symmetry;
use crate::phrases::{claims, listed};

/// A finite part with more vertices is not spelt out.
const SPELT_OUT: usize = 6;

/// A table with more rows keeps only the moves in the middle of a run. The appendix has the rest.
const IN_PLACE: usize = 6;

/// The lengths that a figure is about, such as `$k ≥ 5$, $k$ odd`.
pub fn hypothesis(figure: &Figure) -> String {
    let period = figure.shape.period.into();
    listed(figure.runs.iter().map(|run| {
        let (variable, least) = (run.variable, figure.least[&run.variable] as u64);
        let range = format!("${variable} ≥ {least}$");
        match congruence(variable, &[least % period], period) {
            Some(_) if period == 2 => format!("{} {range}", ["even", "odd"][least as usize % 2]),
            Some(residue) => format!("{range} with {residue}"),
            None => range,
        }
    }))
}

/// Such as `the value is at least $k-1$`.
pub fn conclusion(figure: &Figure) -> String {
    let Shape { hero, bound, .. } = *figure.shape;
    let is_win = (bound == Bound::Infinite) == (hero == Player::Staller);
    match figure.own_bound() {
        Some(bound) if figure.motif.count != Count::None => {
            format!("the value is {} ${bound}$", side(hero))
        }
        _ if is_win => format!("{} wins", hero.title()),
        _ => "nothing is claimed".to_owned(),
    }
}

fn side(hero: Player) -> &'static str {
    if hero == Player::Dominator { "at most" } else { "at least" }
}

/// The bound that a line gives, with Dominator's moves in it; unless that is infinite.
pub fn total(library: &Library, moves: &[Move], parts: &Parts) -> Option<Fraction> {
    let finite = match parts.finite.as_ref().map_or(Value::Finite(0), |part| part.0) {
        Value::Finite(bound) => Linear::number(i64::from(bound) + spent(moves) as i64),
        Value::Infinite => return None,
    };
    parts.shapes.iter().try_fold(Fraction::new(finite, 1), |sum, used| {
        Some(sum.plus(library.figures[&used.shape].bound(&used.lengths)?))
    })
}

fn spent(moves: &[Move]) -> usize {
    moves.iter().filter(|made| made.player == Player::Dominator).count()
}

pub struct Argument<'a> {
    pub library: &'a Library<'a>,
    pub figure: &'a Figure<'a>,
    pub outline: &'a mut Outline,
}

impl Argument<'_> {
    pub fn proof(&mut self) -> Vec<Block> {
        let lines = lines::of(self.library, self.figure);
        let (short, long): (Vec<_>, Vec<_>) = lines.into_iter().partition(Line::is_finite_check);
        let mut text = match short.len() {
            0 => String::new(),
            1 => format!("The case {} is a finite check. ", self.lengths(&short)),
            _ => format!("The cases {} are finite checks. ", self.lengths(&short)),
        };
        let is_given = |run: &Run| Condition::NotNegative(run.length.clone() + -run.shortest);
        let given = self.figure.runs.iter().map(is_given).collect_vec();
        let mut blocks = Vec::new();
        for mut line in long {
            let is_merged = !self.outline.follows_file;
            let symmetry = is_merged.then(|| symmetry::merge(self.figure, &mut line)).flatten();
            let line = &line;
            let conditions = self.conditions(line, &given);
            if !conditions.is_empty() {
                text += &format!("Let {}. ", listed(conditions));
            }
            text += &played(&line.moves);
            text += &match &line.end {
                End::Over => format!("Then {}.", self.over()),
                End::Parts(parts) => self.comparison(&line.moves, parts),
                End::Replies(replies) => self.before_table(replies, symmetry),
            };
            blocks.push(paragraph(std::mem::take(&mut text)));
            if let End::Replies(replies) = &line.end {
                blocks.extend(self.tables(line, replies));
            }
        }
        blocks
    }

    /// The lengths in some short cases, such as `$k = 4, 5$`.
    fn lengths(&self, lines: &[Line]) -> String {
        let variables = self.figure.runs.iter().map(|run| run.variable).collect_vec();
        let tuple = |text: String| if variables.len() > 1 { format!("({text})") } else { text };
        let values = |line: &Line| variables.iter().map(|name| line.least[name]).collect_vec();
        let mut cases = lines.iter().map(values).sorted().map(|case| tuple(case.iter().join(", ")));
        format!("${} = {}$", tuple(variables.iter().join(", ")), cases.join("$, $"))
    }

    /// Those of a line's conditions that are not given.
    fn conditions(&self, line: &Line, given: &[Condition]) -> Vec<String> {
        let (mut said, mut around) = (Vec::new(), [None, None]);
        for condition in line.conditions.iter().filter(|condition| !given.contains(condition)) {
            let (Condition::Zero(excess) | Condition::NotNegative(excess)) = condition;
            let sign = excess.coefficient(CUT);
            let (subject, bound) = match sign {
                0 => (excess.clone() + -excess.constant, Linear::number(-excess.constant)),
                _ => (Linear::variable(CUT), Linear::variable(CUT) - &(excess.clone() * sign)),
            };
            match (condition, sign) {
                (Condition::Zero(_), _) => said.push(format!("${subject} = {bound}$")),
                (_, 0) => said.push(format!("${subject} ≥ {bound}$")),
                _ => around[usize::from(sign < 0)] = Some(bound),
            }
        }
        said.sort();
        said.extend(match &around {
            [Some(low), Some(high)] => Some(format!("${low} ≤ {CUT} ≤ {high}$")),
            [Some(low), None] => Some(format!("${CUT} ≥ {low}$")),
            [None, Some(high)] => Some(format!("${CUT} ≤ {high}$")),
            [None, None] => None,
        });
        if around.iter().all(Option::is_some) {
            let period = self.figure.shape.period.into();
            said.extend(congruence(CUT, &[line.least[&CUT] as u64 % period], period));
        }
        said
    }

    /// Why a line with runs may simply end.
    fn over(&self) -> &'static str {
        let shape = self.figure.shape;
        let has_won = shape.rise > 0 || self.figure.own_bound().is_none();
        if shape.hero == Player::Staller && has_won {
            "Staller has won"
        } else {
            "the bound is met"
        }
    }

    fn comparison(&mut self, moves: &[Move], parts: &Parts) -> String {
        let (hero, total) = (self.figure.shape.hero, total(self.library, moves, parts));
        let total = total.filter(|_| self.figure.motif.count != Count::None);
        let mut terms = Vec::new();
        for used @ Used { lengths, corners, .. } in &parts.shapes {
            let run = |(length, [left, right]): (_, &[_; 2])| {
                format!("the ${length}$ columns from ${left}$ to ${right}$")
            };
            let runs = listed(lengths.iter().zip(corners).map(run));
            terms.push(format!("@{}@ on {runs}", self.outline.cite(used)));
        }
        if let Some((bound, vertices)) = &parts.finite {
            let which = match vertices.len() {
                ..=SPELT_OUT => format!("on ${}$", vertices.iter().join("$, $")),
                many => format!("of {many} vertices"),
            };
            let bound = total.as_ref().map(|_| format!("${bound}$ for ")).unwrap_or_default();
            terms.push(format!("{bound}a finite part {which}"));
        }
        let subject = if moves.is_empty() { "The position" } else { "What is left" };
        let Some(total) = total else {
            let (player, terms) = (hero.title(), terms.join(", together with "));
            return format!("{subject} is won for {player} by {terms}.");
        };
        let is_plain = moves.is_empty() && terms.len() == 1;
        let sum = if terms.is_empty() { "$0$".to_owned() } else { terms.join(", plus ") };
        let conclusion = match spent(moves) {
            0 if is_plain && self.figure.own_bound().as_ref() == Some(&total) => String::new(),
            0 => format!(" That makes ${total}$."),
            1 => format!(" With Dominator's move, that makes ${total}$."),
            spent => format!(" With Dominator's {spent} moves, that makes ${total}$."),
        };
        format!("{subject} is worth {} {sum}.{conclusion}", side(hero))
    }

    fn before_table(&self, replies: &[Line], symmetry: Option<String>) -> String {
        let opponent = self.figure.shape.hero.opponent().title();
        let short = replies.iter().filter(|line| line.is_finite_check()).collect_vec();
        let most = |run: &Run| {
            let most = short.iter().map(|line| line.least[&run.variable]).max()?;
            Some(format!("${} ≤ {most}$", run.variable))
        };
        let limits = listed(self.figure.runs.iter().filter_map(most));
        let but = match short.is_empty() {
            true => String::new(),
            false => format!(", but for finite checks with {limits}"),
        };
        let opening = symmetry.map_or("We".to_owned(), |why| why + "Up to that symmetry, we");
        format!("{opening} answer each move of {opponent} that is not inferior{but}.")
    }

    /// The table of the replies, or what stays of it if it is long.
    fn tables(&mut self, before: &Line, replies: &[Line]) -> Vec<Block> {
        let replies = replies.iter().filter(|line| !line.is_finite_check()).collect_vec();
        let rows = self.table(before, &replies);
        if rows.len() <= 1 + IN_PLACE || self.outline.proving.is_none() {
            return Vec::from_iter((!replies.is_empty()).then_some(Block::Table(rows)));
        }
        let (middle, ends): (Vec<_>, Vec<_>) =
            replies.into_iter().partition(|line| line.moves[0].vertex.column.coefficient(CUT) != 0);
        if middle.is_empty() || ends.is_empty() {
            return vec![Block::Table(rows)];
        }
        let routine = Block::Table(self.table(before, &ends));
        self.outline.routine.push(routine);
        let note = "These are the moves in the middle of a run. The others are in the appendix.";
        vec![paragraph(note), Block::Table(self.table(before, &middle))]
    }

    fn table(&mut self, before: &Line, replies: &[&Line]) -> Vec<[Prose; 3]> {
        let mut groups = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
        for line in replies {
            let when = self.conditions(line, &before.conditions).join(", ");
            let play = format!("${}$", line.moves.iter().map(|made| &made.vertex).join(" "));
            let place = (line.moves[0].vertex.column.at(&line.least), line.moves[0].vertex.row);
            let cases = groups.entry(self.outcome(line)).or_default();
            cases.entry((when.len(), when)).or_default().push((place, play));
        }
        let play = format!("play, {} first", self.figure.shape.hero.opponent().title());
        let mut rows = vec![["what is left", "if", &play].map(prose)];
        for ((_, mut outcome), cases) in groups {
            for ((_, when), plays) in cases {
                let plays = plays.into_iter().sorted().map(|(_, play)| play).join("; ");
                rows.push([std::mem::take(&mut outcome), when, plays].map(prose));
            }
        }
        rows
    }

    /// The lemmas that a line leads to, and its end in brief.
    fn outcome(&mut self, line: &Line) -> (Vec<usize>, String) {
        let End::Parts(Parts { shapes, finite }) = &line.end else {
            return (vec![usize::MAX], self.over().to_owned());
        };
        let used = shapes.iter().map(|used| (self.outline.cite(used), &used.lengths));
        let (mut numbers, mut terms) = (Vec::new(), Vec::new());
        for (number, lengths) in used.sorted() {
            numbers.push(number);
            terms.push(format!("@{number}@ $({})$", lengths.iter().join(", ")));
        }
        terms.extend(finite.as_ref().map(|(bound, vertices)| match bound {
            Value::Infinite if (1..=SPELT_OUT).contains(&vertices.len()) => {
                format!("a finite part that Staller wins, on ${}$", vertices.iter().join("$, $"))
            }
            Value::Infinite => "a finite part that Staller wins".to_owned(),
            _ if self.figure.motif.count == Count::None => "a finite part".to_owned(),
            _ => format!("${bound}$"),
        }));
        if numbers.is_empty() {
            numbers.push(usize::MAX);
        }
        (numbers, if terms.is_empty() { self.over().to_owned() } else { terms.join(" $+$ ") })
    }
}

/// Such as `Staller claims $b_{2}$, Dominator must answer $a_{1}$. `
fn played(moves: &[Move]) -> String {
    let clause = |(index, Move { player, vertex, is_forced }): (usize, &Move)| {
        claims(player.title(), &format!("${vertex}$"), *is_forced, index)
    };
    let clauses = moves.iter().enumerate().map(clause).join(", ");
    if moves.is_empty() { clauses } else { clauses + ". " }
}

/// A figure's statement, with its picture.
pub fn claim((kind, number): (Kind, usize), position: &str, figure: &Figure) -> Block {
    let (lengths, mover) = (hypothesis(figure), figure.shape.mover.title());
    let text =
        format!("For {lengths}, with {mover} to move in {position}, {}.", conclusion(figure));
    Block::Claim(kind, number, vec![paragraph(text), Block::Picture(figure.picture())])
}
