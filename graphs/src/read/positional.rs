//! The `.pg` files of positional games: sections under headings such as `#positions`. Black is
//! Maker, who is Staller.

use std::collections::HashMap;

use super::builder::Builder;
use super::lines::{Line, Lines};
use super::{Fault, NO_LINE, fail};
use crate::connection::minimal_paths;
use crate::graph::MAX_SETS;
use crate::{Graph, Mark};

/// Each heading's spellings. The last four say how a QBF is to be posed, and are passed over.
const HEADINGS: [&[&str]; 12] = [
    &["positions"],
    &["blackwins"],
    &["whitewins"],
    &["blackinitials"],
    &["whiteinitials"],
    &["neighbours", "neighbors"],
    &["startboarder", "startborder"],
    &["endboarder", "endborder"],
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
        match word.and_then(heading) {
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
    fn read(lines: &mut Lines) -> Result<Self, Fault> {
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
    fn required(&self, name: &str) -> Result<&[Line], Fault> {
        match self.lines(name) {
            [] => fail(NO_LINE, format!("#{name} is missing or empty")),
            lines => Ok(lines),
        }
    }
}

/// The vertex of each position's name.
struct Positions<'a>(HashMap<&'a str, usize>);

impl Positions<'_> {
    fn on(&self, line: &Line) -> Result<Vec<usize>, Fault> {
        let unknown = |word| Fault::new(line.number, format!("`{word:.40}` is not in #positions"));
        let vertex = |word| self.0.get(word).copied().ok_or_else(|| unknown(word));
        line.text.split_whitespace().map(vertex).collect()
    }

    fn on_each(&self, lines: &[Line]) -> Result<Vec<Vec<usize>>, Fault> {
        lines.iter().map(|line| self.on(line)).collect()
    }
}

/// The hypergraph of the minimal sets that Black still needs, with the stones as its marks.
pub(super) fn read(lines: &mut Lines) -> Result<Graph, Fault> {
    lines.make_room_for_sets();
    let sections = Sections::read(lines)?;
    if let Some(line) = sections.lines("whitewins").first() {
        let cause = "#whitewins makes this a Maker-Maker game, and only Maker-Breaker is solved";
        return fail(line.number, cause);
    }
    let (mut builder, mut positions) = (Builder::default(), Positions(HashMap::new()));
    for line in sections.required("positions")? {
        for word in line.words() {
            if positions.0.insert(word, builder.vertex(line.number, word)?).is_some() {
                return fail(line.number, format!("`{word:.40}` is in #positions twice"));
            }
        }
    }
    let mut board = builder.into_unsorted();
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
        ([], neighbours) => {
            for list in positions.on_each(neighbours)? {
                let others = list.iter().filter(|&&other| other != list[0]);
                others.for_each(|&other| board.add_edge(list[0], other));
            }
            let border = |name| Ok(positions.on_each(sections.required(name)?)?.concat());
            minimal_paths(&board, [&border("startboarder")?, &border("endboarder")?])
        }
        (wins, _) => minimal_sets(&board, positions.on_each(wins)?),
    };
    let too_many = format!("Black has too many minimal winning sets: the limit is {MAX_SETS}");
    let sets = sets.ok_or_else(|| Fault::new(NO_LINE, too_many))?;
    let game = Graph::hypergraph(board.labels().to_vec(), sets);
    Ok(game.claimed(board.dominator(), board.staller()))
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
