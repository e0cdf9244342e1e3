//! The theorems as a write-up states them, with what is not proved kept apart.

use mbd_core::{Count, Formula, Game};
use mbd_engine::{Error, Strip};

use super::document::{Block, Kind, Prose, Span, congruence, prose};
use super::marks;
use crate::statement::{Clause, Range, Says, Statement, minimiser};

/// What the graphs, the game and the value are. Both first players share it.
pub fn setting(strip: &Strip, statement: &Statement) -> Result<Block, Error> {
    let Statement { graph, variant, .. } = statement;
    let mut text = prose("Let $G_{n}$ be the graph ") + Span::Name(graph.clone()) + ". ";
    if let Some([in_full, _]) = statement.strip_in_full() {
        text = text + "It has " + Span::Name(in_full);
        text = text + ". (A number in brackets is part of a label.) ";
    }
    let (marks, any_dominated) = marks::stated(strip)?;
    let free = if marks.0.is_empty() { "its" } else { "the unclaimed" };
    text.0.extend(marks.0);
    let which = if any_dominated { " that is not dominated already" } else { "" };
    let goal = if variant.game == Game::Total {
        "has a neighbour of his"
    } else {
        "is his or has a neighbour of his"
    };
    text = text
        + &format!(
            "Dominator and Staller claim {free} vertices in turn. Dominator wins if every \
             vertex{which} {goal}, and Staller wins if she prevents that. "
        )[..];
    if let Some(counted) = minimiser(variant.rules.count) {
        let (counted, other) = (counted.title(), counted.opponent().title());
        text = text
            + &format!(
                "The *value* is the number of moves in which {counted} wins under best play, \
                 or $∞$ if {other} wins."
            )[..];
    }
    Ok(Block::Paragraph(text))
}

/// The theorem, if anything is proved, and then what is not.
pub fn theorem(statement: &Statement, number: usize) -> Vec<Block> {
    let (count, clauses) = (statement.variant.rules.count, statement.clauses());
    let first = statement.first.title();
    let proved = Vec::from_iter(clauses.iter().filter_map(|clause| proved(clause, count)));
    let opening = match proved.is_empty() {
        true => format!("Nothing is stated of the game in which {first} starts."),
        false => format!("Let {first} start on $G_{{n}}$."),
    };
    let body = vec![Block::Paragraph(prose(opening)), Block::List(proved)];
    let mut blocks = vec![Block::Claim(Kind::Theorem, number, body)];
    let open = Vec::from_iter(clauses.iter().filter_map(|clause| not_proved(clause, count)));
    if !open.is_empty() {
        blocks.extend([Block::Paragraph(prose("*Not proved:*")), Block::List(open)]);
    }
    blocks
}

/// What a statement proves, with a sentence of plain text for each range of n.
pub fn sentences(statement: &Statement) -> Vec<String> {
    let (count, clauses) = (statement.variant.rules.count, statement.clauses());
    let plain = |span: Span| match span {
        Span::Text(text) | Span::Name(text) | Span::Emphasis(text) | Span::Math(text) => text,
        Span::Formula(formula, count) => formula.text(count).replace("inf", "∞").replace('-', "−"),
        Span::Lemma(number) => format!("Lemma {number}"),
    };
    let proved = clauses.iter().filter_map(|clause| proved(clause, count));
    let all = Vec::from_iter(proved.map(|Prose(spans)| spans.into_iter().map(plain).collect()));
    if all.is_empty() { vec!["Nothing is proved.".to_owned()] } else { all }
}

fn proved(Clause { range, says, .. }: &Clause, count: Count) -> Option<Prose> {
    let (text, span) = (opening(range), |formula: &Formula| Span::Formula(formula.clone(), count));
    let text = match says {
        Says::Exactly(value) => exactly(text, value, count),
        Says::Between(low, high) => {
            text + "the value is at least " + span(low) + " and at most " + span(high)
        }
        Says::AtLeast(low) => text + "the value is at least " + span(low),
        Says::AtMost(high) => text + "the value is at most " + span(high),
        Says::Nothing => return None,
    };
    Some(text + ".")
}

fn not_proved(Clause { range, says, conjecture }: &Clause, count: Count) -> Option<Prose> {
    let Some((formula, [from, to])) = conjecture else {
        return matches!(says, Says::Nothing)
            .then(|| opening(range) + "nothing is proved or conjectured.");
    };
    let range = Range { from: formula.from(), residues: range.residues.clone(), ..*range };
    let text = exactly(opening(&range) + "it is conjectured that ", formula, count);
    Some(text + &format!(". The solver has seen this pattern for ${from} ≤ n ≤ {to}$.")[..])
}

fn exactly(text: Prose, value: &Formula, count: Count) -> Prose {
    let verb = if count == Count::None { "" } else { "the value is " };
    text + verb + Span::Formula(value.clone(), count)
}

fn opening(&Range { from, to, modulus, ref residues }: &Range) -> Prose {
    let range = match to {
        Some(to) if to == from => return prose(format!("For $n = {from}$, ")),
        Some(to) => format!("${from} ≤ n ≤ {to}$"),
        None => format!("every $n ≥ {from}$"),
    };
    let residues = congruence('n', residues, modulus).map(|words| format!(" with {words}"));
    prose(format!("For {range}{}, ", residues.unwrap_or_default()))
}
