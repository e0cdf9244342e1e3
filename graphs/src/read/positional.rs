//! The `.pg` files of positional games: sections under headings such as `#positions`. Black is
//! Maker, who is Staller.

use std::collections::HashMap;

use itertools::{Either, Itertools};
use mbd_core::MAX_SETS;

use super::builder::add_vertex;
use super::lines::{Line, Lines};
use super::{Fault, NO_LINE, Result, fail};
use crate::connection::minimal_paths;
use crate::{Graph, Mark};

/// Each heading's spellings. The last six say how a QBF is to be posed, and are passed over.
const HEADINGS: [&[&str]; 16] = [
    &["positions"],
    &["blackwins"],
    &["whitewins"],
    &["blackinitials"],
    &["whiteinitials"],
    &["neighbours", "neighbors", "edges"],
    &["startboarder", "startborder"],
    &["endboarder", "endborder"],
    &["source"],
    &["target"],
    &["distances"],
    &["unreachablepairs"],
    &["version"],
    &["times"],
    &["blackturns"],
    &["firstmoves"],
];

/// The usual spelling of a heading, given without its `#`.
fn heading(word: &str) -> Option<&'static str> {
    let spelt = |names: &&[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    HEADINGS.into_iter().find(spelt).map(|names| names[0])
}

/// Whether the text opens with a heading and has another. Under the extension, one will do.
pub(super) fn opens(lines: &mut Lines, has_extension: bool) -> bool {
    let (mut first, mut index) = (None, 0);
    while let Ok(Some(line)) = lines.raw(index) {
        let word = line.text.split_whitespace().next().and_then(|word| word.strip_prefix('#'));
        // Edge lists have comments such as `#source target` and `#edges`.
        let telling = |word: &&str| !["edges", "source", "target"].contains(&&*word.to_lowercase());
        match word.filter(telling).and_then(heading) {
            Some(name) if has_extension || *first.get_or_insert(name) != name => return true,
            None if line.has_content() && first.is_none() && !has_extension => break,
            _ => index += 1,
        }
    }
    false
}

/// The lines under each heading, without their comments.
struct Sections(HashMap<&'static str, Vec<Line>>);

impl Sections {
    fn read(lines: &mut Lines) -> Result<Self> {
        let (mut sections, mut current) = (HashMap::<_, Vec<_>>::new(), None);
        while let Some(Line { number, text }) = lines.next_raw()? {
            let mut text = text.split('%').next().unwrap_or_default().trim();
            if let Some(rest) = text.strip_prefix('#') {
                let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
                (current, text) = match heading(word).map(|name| (name, after)) {
                    Some((name, after)) => (Some(name), after),
                    None if word.is_empty() => (heading(after.trim()).or(current), ""),
                    None => {
                        let known = HEADINGS.map(|names| names[0]).join(", #");
                        return fail(number, format!("`#{word:.40}` is none of #{known}"));
                    }
                };
            }
            if !text.is_empty() {
                let Some(name) = current else {
                    return fail(number, "expected a heading, such as #positions, or a % comment");
                };
                sections.entry(name).or_default().push(Line { number, text: text.to_owned() });
            }
        }
        Ok(Self(sections))
    }

    fn lines(&self, name: &str) -> &[Line] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    /// The lines of a section that must have some.
    fn required(&self, name: &str) -> Result<&[Line]> {
        match self.lines(name) {
            [] => fail(NO_LINE, format!("#{name} is missing or empty")),
            lines => Ok(lines),
        }
    }
}

/// The vertex of each position's name.
struct Positions<'a>(HashMap<&'a str, usize>);

impl Positions<'_> {
    fn vertex(&self, line: &Line, word: &str) -> Result<usize> {
        let unknown = || Fault::new(line.number, format!("`{word:.40}` is not in #positions"));
        self.0.get(word).copied().ok_or_else(unknown)
    }

    fn on(&self, line: &Line) -> Result<Vec<usize>> {
        line.text.split_whitespace().map(|word| self.vertex(line, word)).collect()
    }

    fn on_each(&self, lines: &[Line]) -> Result<Vec<Vec<usize>>> {
        lines.iter().map(|line| self.on(line)).collect()
    }
}

/// The hypergraph of the minimal sets that Black still needs, with the stones as its marks.
pub(super) fn read(lines: &mut Lines) -> Result<Graph> {
    lines.make_room_for_sets();
    let sections = Sections::read(lines)?;
    if let Some(line) = sections.lines("whitewins").first() {
        let cause = "#whitewins makes this a Maker-Maker game, and only Maker-Breaker is solved";
        return fail(line.number, cause);
    }
    let (mut board, mut positions) = (Graph::default(), Positions(HashMap::new()));
    for line in sections.required("positions")? {
        for word in line.words() {
            if positions.0.insert(word, add_vertex(&mut board, line.number, word)?).is_some() {
                return fail(line.number, format!("`{word:.40}` is in #positions twice"));
            }
        }
    }
    for (name, mark) in [("blackinitials", Mark::Staller), ("whiteinitials", Mark::Dominator)] {
        for line in sections.lines(name) {
            for stone in positions.on(line)? {
                if mark == Mark::Dominator && board.staller().contains(&stone) {
                    let label = &board.labels()[stone];
                    return fail(line.number, format!("`{label:.40}` is both Black's and White's"));
                }
                board.set(mark, stone);
            }
        }
    }
    let sets = match (sections.lines("blackwins"), sections.lines("neighbours")) {
        ([], []) => return fail(NO_LINE, "it has neither #blackwins nor #neighbours"),
        ([], _) => paths(&mut board, &sections, &positions)?,
        (wins, _) => minimal_sets(&board, positions.on_each(wins)?),
    };
    let too_many = format!("Black has too many minimal winning sets: the limit is {MAX_SETS}");
    let sets = sets.ok_or_else(|| Fault::new(NO_LINE, too_many))?;
    let game = Graph::hypergraph(board.labels().to_vec(), sets);
    Ok(game.claimed(board.dominator(), board.staller()))
}

/// Black's minimal paths. A border is a list of positions, or the neighbours of a terminal, which
/// is no position.
fn paths(
    board: &mut Graph,
    sections: &Sections,
    positions: &Positions,
) -> Result<Option<Vec<Vec<usize>>>> {
    let (mut borders, mut sides) = ([Vec::new(), Vec::new()], HashMap::new());
    for (side, [border, terminal]) in
        [["startboarder", "source"], ["endboarder", "target"]].into_iter().enumerate()
    {
        let terminals = sections.lines(terminal);
        let listed =
            if terminals.is_empty() { sections.required(border)? } else { sections.lines(border) };
        borders[side] = positions.on_each(listed)?.concat();
        for line in terminals {
            for word in line.words() {
                if positions.0.contains_key(word) || sides.insert(word, side).is_some() {
                    let cause = "is also a position or another terminal";
                    return fail(line.number, format!("the #{terminal} `{word:.40}` {cause}"));
                }
            }
        }
    }
    let mut is_won = false;
    for line in sections.lines("neighbours") {
        let end = |word| match sides.get(word) {
            Some(&side) => Ok(Either::Right(side)),
            None => positions.vertex(line, word).map(Either::Left),
        };
        let ends: Vec<_> = line.words().into_iter().map(end).try_collect()?;
        for &other in ends.iter().filter(|&&other| other != ends[0]) {
            match (ends[0], other) {
                (Either::Left(a), Either::Left(b)) => board.add_edge(a, b),
                (Either::Left(vertex), Either::Right(side))
                | (Either::Right(side), Either::Left(vertex)) => borders[side].push(vertex),
                (Either::Right(_), Either::Right(_)) => is_won = true,
            }
        }
    }
    Ok(if is_won {
        Some(vec![Vec::new()])
    } else {
        minimal_paths(board, [&borders[0], &borders[1]])
    })
}

/// What the stones leave of the sets, without supersets. `None` if more than [`MAX_SETS`] remain.
fn minimal_sets(board: &Graph, mut sets: Vec<Vec<usize>>) -> Option<Vec<Vec<usize>>> {
    sets.retain(|set| set.iter().all(|vertex| board.dominator().binary_search(vertex).is_err()));
    for set in &mut sets {
        set.retain(|vertex| board.staller().binary_search(vertex).is_err());
        set.sort_unstable();
        set.dedup();
    }
    sets.sort_unstable();
    sets.dedup();
    // In this order a set's subsets are found as in a trie. Those of its own size need no search.
    let least = sets.iter().map(Vec::len).min();
    let is_minimal =
        |set: &&Vec<usize>| Some(set.len()) == least || !has_subset(&sets, 0, set, set.len());
    let minimal: Vec<_> = sets.iter().filter(is_minimal).take(MAX_SETS + 1).cloned().collect();
    (minimal.len() <= MAX_SETS).then_some(minimal)
}

/// Whether one of the `sorted` sets, which share their first `depth` vertices, has fewer than
/// `size`, and all its others in `rest`.
fn has_subset(sorted: &[Vec<usize>], depth: usize, rest: &[usize], size: usize) -> bool {
    match sorted.first() {
        None => false,
        Some(first) if first.len() == depth => depth < size,
        Some(_) => rest.iter().enumerate().any(|(index, &vertex)| {
            let from = sorted.partition_point(|set| set[depth] < vertex);
            let to = sorted.partition_point(|set| set[depth] <= vertex);
            has_subset(&sorted[from..to], depth + 1, &rest[index + 1..], size)
        }),
    }
}
