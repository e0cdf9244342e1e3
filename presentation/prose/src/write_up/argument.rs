//! A figure's proof in words, with a table for the opponent's moves.

use std::collections::BTreeMap;

use itertools::Itertools;
use mbd_core::{Count, Player, Value};

use super::checks::Checks;
use super::claim::{self, conditions, side, spent, total};
use super::document::{Block, Prose, Span, paragraph, prose};
use super::figure::{Figure, Run, Sets, minimal};
use super::lines::{CUTS, Condition, End, Finite, Library, Line, Move, Parts, Symmetry, Used};
use super::outline::Outline;
use super::picture::braced;

use crate::phrases::{claims, count, listed};
use crate::reasons::finding::Goal;

/// A finite part of at most so many disjoint sets is named by them.
const SPELT_OUT: usize = 3;
/// The sets of a finite part are listed if there are at most so many.
const LISTED: usize = 32;
/// A table with more rows keeps only the moves in the middle of a run. The appendix has the rest.
const IN_PLACE: usize = 8;

pub struct Argument<'a> {
    library: &'a Library<'a>,
    figure: &'a Figure<'a>,
    lines: &'a [Line],
    outline: &'a Outline,
    /// Without them the certificate is shown as it is, with nothing merged, moved or explained.
    checks: Option<&'a mut Checks>,
    /// The name of each finite part, by what is said of it.
    names: Vec<(Prose, String)>,
    /// What is said of those that have been named since the last paragraph or table.
    notes: Vec<Prose>,
    /// The tables that this proof leaves to the appendix.
    pub routine: Vec<Block>,
}

impl<'a> Argument<'a> {
    pub fn new(
        library: &'a Library<'a>,
        outline: &'a Outline,
        figure: usize,
        checks: Option<&'a mut Checks>,
    ) -> Self {
        let (figure, lines) = (&library.figures[&figure], &outline.proofs[&figure]);
        let (names, notes, routine) = Default::default();
        Self { library, figure, lines, outline, checks, names, notes, routine }
    }

    /// The first paragraph begins with `text`.
    pub fn proof(&mut self, mut text: String) -> Vec<Block> {
        let (short, long): (Vec<_>, Vec<_>) =
            self.lines.iter().partition(|line| line.is_finite_check());
        let lengths = claim::lengths(self.figure, short.iter().copied());
        text += &match short.len() {
            0 => String::new(),
            1 => format!("The case {lengths} is a finite check. "),
            _ => format!("The cases {lengths} are finite checks. "),
        };
        let is_given = |run: &Run| Condition::NotNegative(run.length.clone() + -run.shortest);
        let given = self.figure.runs.iter().map(is_given).collect_vec();
        let mut blocks = Vec::new();
        for line in long {
            let conditions = conditions(self.figure, line, &given);
            if !conditions.is_empty() {
                text += &format!("Let {}. ", listed(conditions));
            }
            text += &played(&line.moves);
            text += &match &line.end {
                End::Over => format!("Then {}.", claim::over(self.figure, line, &line.moves)),
                End::Parts(parts) => self.comparison(&line.moves, parts),
                End::Replies(replies) => self.before_table(replies, line.symmetry.as_ref()),
            };
            blocks.push(paragraph(std::mem::take(&mut text)));
            blocks.extend(self.notes());
            if let End::Replies(replies) = &line.end {
                blocks.extend(self.tables(line, replies));
            }
        }
        blocks.extend((!text.is_empty()).then(|| paragraph(text)));
        blocks
    }

    fn notes(&mut self) -> Option<Block> {
        (!self.notes.is_empty()).then(|| Block::List(std::mem::take(&mut self.notes)))
    }

    fn comparison(&mut self, moves: &[Move], parts: &Parts) -> String {
        let (figure, hero) = (self.figure, self.figure.shape.hero);
        let mut terms = Vec::new();
        for Used { shape, lengths, runs, is_twisted, .. } in &parts.shapes {
            let run = |(length, columns): (_, &Vec<Vec<_>>)| {
                let [left, right] = [0, columns.len() - 1].map(|end| &columns[end][0]);
                format!("the ${length}$ columns from ${left}$ to ${right}$")
            };
            let runs = listed(lengths.iter().zip(runs).map(run));
            let noun = if *is_twisted { "a twisted copy" } else { "the position" };
            terms.push(format!("{noun} of {} on {runs}", self.outline.cite(*shape)));
        }
        terms.extend(parts.finite.as_ref().map(|part| match (self.name(part), self.worth(part)) {
            (name, Some(bound)) => format!("{name}, worth {} ${bound}$", side(figure)),
            (name, None) => format!("{name}, where {} wins", hero.title()),
        }));
        let (subject, player) =
            (if moves.is_empty() { "The position" } else { "What is left" }, hero.title());
        let compared = match &terms[..] {
            [] if figure.motif.count == Count::Staller => {
                "No set that is left is too small. ".to_owned()
            }
            [] => String::new(),
            _ => format!(
                "{subject} is at least as good for {player} as {}. ",
                terms.join(", together with ")
            ),
        };
        let is_plain = moves.is_empty() && terms.len() == 1;
        let Some(own) = figure.own_bound().filter(|_| figure.motif.count != Count::None) else {
            return if is_plain {
                compared.trim_end().to_owned()
            } else {
                format!("{compared}So {player} wins.")
            };
        };
        let counted = figure.rules().minimiser().title();
        let opening = match spent(figure, moves) as usize {
            0 => "So".to_owned(),
            1 => format!("With {counted}'s move,"),
            spent => format!("With {counted}'s {},", count(spent, "move")),
        };
        // Under her count he may leave out large sets, so his parts may promise too much.
        let may_leave = (figure.motif.count, hero) == (Count::Staller, Player::Dominator);
        let side = side(figure);

        match self.total(moves, parts) {
            Some(total) if is_plain && total == own.to_string() => compared.trim_end().to_owned(),
            Some(total) if total != own.to_string() && (may_leave || !own.logs.is_empty()) => {
                format!("{compared}{opening} we get ${total}$, which is {side} ${own}$.")
            }
            Some(total) => format!("{compared}{opening} the value is {side} ${total}$."),
            None if may_leave => format!("{compared}{opening} the value is {side} ${own}$."),
            None => format!("{compared}So {player} wins."),
        }
    }

    /// The bound that a line gives, unless it is infinite.
    fn total(&self, moves: &[Move], parts: &Parts) -> Option<String> {
        match &total(self.library, self.figure, moves, parts)[..] {
            [] => None,
            [one] => Some(one.to_string()),
            all => Some(format!("min({})", all.iter().join(", "))),
        }
    }

    /// The bound on a finite part, unless it says only that the hero wins there.
    fn worth(&self, part: &Finite) -> Option<Value> {
        Some(part.bound)
            .filter(|&bound| bound != Value::Infinite && self.figure.motif.count != Count::None)
    }

    /// What a finite part is called. Unless its bound is plain to see, a note gives the reason.
    fn name(&mut self, part: &Finite) -> String {
        let sets = minimal(part.sets.clone());
        let all = sets.iter().map(|set| format!("${}$", braced(set))).join(", ");
        if (1..=SPELT_OUT).contains(&sets.len()) && sets.iter().flatten().all_unique() {
            return format!("the {} {all}", if sets.len() == 1 { "set" } else { "sets" });
        }
        let (worth, hero) = (self.worth(part), self.figure.shape.hero);
        let order = sets.iter().flatten().unique().count();
        let Some(checks) = &mut self.checks else {
            return format!("a finite part of {order} vertices");
        };
        let mover = if part.is_opened { hero } else { hero.opponent() };
        let goal = Goal { hero, bound: part.bound, mover };
        let reason = checks.reason(&sets, goal, |vertex| Span::Math(vertex.to_string()));
        let consists = match &reason {
            Some(reason) if reason.is_self_contained => String::new(),
            _ if sets.len() <= LISTED => format!(" has the sets {all}"),
            _ => format!(
                " has {} sets on {order} vertices, in the columns {}",
                sets.len(),
                columns(&sets)
            ),
        };
        let outcome = match worth {
            Some(bound) => format!("its value is {} ${bound}$", side(self.figure)),
            None => format!("{} wins it", hero.title()),
        };
        let mut note = prose(format!("{consists}. With {} to move, {outcome}. ", mover.title()));
        let is_shown = reason.is_some();
        note.0.extend(reason.map_or(prose("That is checked in the certificate."), |it| it.text).0);
        if let Some((_, name)) = self.names.iter().find(|known| known.0 == note) {
            return name.clone();
        }
        checks.unshown += usize::from(!is_shown);
        checks.parts += 1;
        let name = format!("$F_{{{}}}$", checks.parts);
        self.notes.push(Prose([prose(&name).0, note.0.clone()].concat()));
        self.names.push((note, name.clone()));
        name
    }

    fn before_table(&self, replies: &[Line], symmetry: Option<&Symmetry>) -> String {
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
        let why = symmetry.map(|symmetry| match symmetry {
            Symmetry::Rotation(column) => format!(
                "The position is a ring, and a rotation takes any move to column ${column}$."
            ),
            Symmetry::Reflection(sum) => {
                format!("The reflection that takes column $j$ to ${sum}-j$ preserves the position.")
            }
        });
        let opening = why.map_or("We".to_owned(), |why| why + " Up to that symmetry, we");
        format!("{opening} answer each move of {opponent} that is not inferior{but}.")
    }

    /// The table of the replies, or what stays of it if it is long.
    fn tables(&mut self, before: &Line, replies: &[Line]) -> Vec<Block> {
        let replies = replies.iter().filter(|line| !line.is_finite_check()).collect_vec();
        let is_in_middle = |line: &&Line| {
            let is_new = |cut: &char| !before.least.contains_key(cut);
            CUTS.into_iter()
                .filter(is_new)
                .any(|cut| line.moves[0].vertex.column.coefficient(cut) != 0)
        };
        let (middle, ends): (Vec<_>, Vec<_>) = replies.iter().copied().partition(is_in_middle);
        if self.checks.is_none() || middle.is_empty() || ends.len() <= IN_PLACE {
            return self.table(before, &replies);
        }
        let note = "These are the moves in the middle of a run. The others are in the appendix.";
        let blocks = [paragraph(note)].into_iter().chain(self.table(before, &middle)).collect();
        let routine = self.table(before, &ends);
        if !before.moves.is_empty() || before.is_short_case() {
            let conditions = listed(conditions(self.figure, before, &[]));
            self.routine.push(paragraph(format!("Let {conditions}. {}", played(&before.moves))));
        }
        self.routine.extend(routine);
        blocks
    }

    fn table(&mut self, before: &Line, replies: &[&Line]) -> Vec<Block> {
        let mut groups = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
        for line in replies {
            let when = conditions(self.figure, line, &before.conditions).join(", ");
            let play = format!("${}$", line.moves.iter().map(|made| &made.vertex).join(" "));
            let cases = groups.entry(self.outcome(before, line)).or_default();
            let place = line.moves[0].vertex.at(&line.least);
            cases.entry((when.len(), when)).or_default().push((place, play));
        }
        let play = format!("play, {} first", self.figure.shape.hero.opponent().title());
        let mut rows = vec![["what is left", "if", &play].map(prose)];
        for ((.., mut outcome), cases) in groups {
            for ((_, when), plays) in cases {
                let plays = plays.into_iter().sorted().map(|(_, play)| play).join("; ");
                rows.push([std::mem::take(&mut outcome), when, plays].map(prose));
            }
        }
        (rows.len() > 1).then_some(Block::Table(rows)).into_iter().chain(self.notes()).collect()
    }

    /// The end of a line in brief, after what sorts it: whether it needs no lemma, and else which.
    fn outcome(
        &mut self,
        before: &Line,
        line: &Line,
    ) -> (bool, Vec<(usize, Option<char>)>, String) {
        let moves = [&before.moves[..], &line.moves].concat();
        let End::Parts(parts @ Parts { shapes, finite }) = &line.end else {
            return (true, Vec::new(), claim::over(self.figure, line, &moves));
        };
        let (mut places, mut terms) = (Vec::new(), Vec::new());
        for used in
            shapes.iter().sorted_by_key(|used| (self.outline.place(used.shape), &used.lengths))
        {
            let (lemma, lengths) = (self.outline.cite(used.shape), used.lengths.iter().join(", "));
            places.push(self.outline.place(used.shape));
            terms.push(format!(
                "{}{lemma} $({lengths})$",
                if used.is_twisted { "twisted " } else { "" }
            ));
        }
        terms.extend(finite.as_ref().map(|part| match (self.name(part), self.worth(part)) {
            (name, Some(bound)) => format!(
                "${bound}$ for {}",
                name.trim_start_matches("the sets ").trim_start_matches("the set ")
            ),
            (name, None) if shapes.is_empty() => {
                format!("{} wins {name}", self.figure.shape.hero.title())
            }
            (name, None) => name,
        }));
        let is_least = self.figure.motif.count == Count::Staller;
        let mut text = match &terms[..] {
            [] if is_least => "no set is too small".to_owned(),
            [] => claim::over(self.figure, line, &moves),
            _ => terms.join(if is_least { " and " } else { " $+$ " }),
        };
        let total = self.total(&moves, parts).filter(|_| self.figure.shape.log.is_some());
        text.extend(total.map(|total| format!(": ${total}$ in all")));
        (places.is_empty(), places, text)
    }
}

/// Such as `$1$ to $4$ and $k$`.
fn columns(sets: &Sets) -> String {
    let columns = sets.iter().flatten().map(|vertex| &vertex.column).sorted().dedup().collect_vec();
    listed(columns.chunk_by(|&a, &b| a.clone() + 1 == *b).map(|range| match range {
        [first, .., last] => format!("${first}$ to ${last}$"),
        _ => format!("${}$", range[0]),
    }))
}

/// Such as `Staller claims $b_{2}$, Dominator must answer $a_{1}$. `
fn played(moves: &[Move]) -> String {
    let clause = |(index, Move { player, vertex, is_forced }): (usize, &Move)| {
        claims(player.title(), &format!("${vertex}$"), *is_forced, index)
    };
    let clauses = moves.iter().enumerate().map(clause).join(", ");
    if moves.is_empty() { clauses } else { clauses + ". " }
}
