//! The reasons as an outline for the terminal, and the rules that they use.

use itertools::Itertools;
use mbd_drawing::Notation;
use mbd_engine::{Explanation, Game, Player, State};
use textwrap::{Options, WordSplitter};

use super::Reasons;
use super::telling::{Paragraph, tell};
use crate::phrases::one_line;

const WIDTH: usize = 100;
const SETS: &str = "*Sets.* Dominator has to claim a vertex of every set, and Staller wins by claiming \
    all of one. A set that he has hit is gone, and one whose free vertices include another's is \
    ignored. A move outside the remaining sets needs no answer.";
const RESOLVING: &str = "*Resolving.* A vertex resolves x and y if its distances to them differ. Each two \
    vertices have a set, R{x, y}, of those that resolve them.";

/// Lines of at most `WIDTH` characters, the first of which begins with `lead`. No label is cut.
fn wrapped(lead: &str, text: &str) -> String {
    let hanging = " ".repeat(lead.len());
    let options = Options::new(WIDTH).initial_indent(lead).subsequent_indent(&hanging);
    let options = options.break_words(false).word_splitter(WordSplitter::NoHyphenation);
    // A short set stays on one line: for now, a control character stands for each of its spaces.
    let tie = |piece: &str| match piece.split_once('}') {
        Some((set, rest)) if set.len() < 30 => format!("{}}}{rest}", set.replace(' ', "\0")),
        _ => piece.to_owned(),
    };
    textwrap::fill(&one_line(text).split('{').map(tie).join("{"), options).replace('\0', " ")
}

/// Such as `Case B.A: `. Figures would look like the labels of vertices.
pub(crate) fn numbering(paragraph: &Paragraph) -> String {
    let number = paragraph.number.iter().map(|&number| letters(number)).join(".");
    if number.is_empty() { number } else { format!("{} {number}: ", paragraph.noun) }
}

/// A to Z from 1, and then AA, AB and so on.
fn letters(number: usize) -> String {
    let Some(before) = number.checked_sub(1) else { return String::new() };
    format!("{}{}", letters(before / 26), char::from(b'A' + (before % 26) as u8))
}

/// Each statement, with its paragraphs indented below it.
pub fn outline(notation: &Notation, start: &State, reasons: &Reasons) -> String {
    let mut text = String::new();
    for telling in reasons.iter().map(|argument| tell(notation, start, argument)) {
        text += &format!("\n{}:\n", telling.statement);
        for paragraph in &telling.paragraphs {
            let lead = "  ".repeat(paragraph.number.len().max(1)) + &numbering(paragraph);
            text += &(wrapped(&lead, &paragraph.text) + "\n");
        }
    }
    text
}

/// The [`terms`] as a list under a heading, if there are any.
pub fn rules(notation: &Notation, all: &[(Explanation, Reasons)]) -> String {
    let list = terms(notation, all).iter().map(|term| wrapped("  - ", term)).join("\n");
    if list.is_empty() { list } else { format!("\nTerms:\n{list}\n") }
}

/// The rules of inference that any of the reasons use.
pub fn terms(notation: &Notation, all: &[(Explanation, Reasons)]) -> Vec<String> {
    let used = all.iter().flat_map(|(Explanation { start, .. }, reasons)| {
        reasons.iter().flat_map(move |argument| tell(notation, start, argument).rules)
    });
    if all.iter().all(|(_, reasons)| reasons.is_empty()) {
        return Vec::new();
    }
    let resolving = (notation.variant().game == Game::Resolving).then_some(RESOLVING);
    let rules = resolving.into_iter().chain([SETS]).map(str::to_owned).chain(used).unique();
    rules.map(|rule| plain(notation, &rule)).collect()
}

/// A rule without its markup, and with the user's names for the players.
fn plain(notation: &Notation, rule: &str) -> String {
    let rename = |text: String, player: Player| text.replace(player.title(), notation.name(player));
    [Player::Dominator, Player::Staller].into_iter().fold(rule.replace(['*', '$'], ""), rename)
}
