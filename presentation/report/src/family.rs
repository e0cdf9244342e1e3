//! The table of one family: which rows share a line, and the headings over its variants.

use itertools::Itertools;
use mbd_engine::Game;
use mbd_runner::{Question, own_names};

/// One family: a line for each n, with the variants side by side.
pub struct Family {
    /// Its name with n, such as `ladder:n`.
    pub name: String,
    /// The rules and marks of each group of columns, as [`Question::variant`] words them.
    pub variants: Vec<String>,
    /// The n of each line, and the number of its rows.
    pub lines: Vec<(u64, usize)>,
}

impl Family {
    /// The family of these rows, if they come line by line and each has a cell of its own.
    pub fn of(questions: &[&Question]) -> Option<Self> {
        let (name, ns) = mbd_runner::one_family(questions)?;
        let lines = ns.iter().dedup_with_count().map(|(rows, &n)| (n, rows)).collect_vec();
        let cells = ns.iter().zip(questions).map(|(n, q)| (n, q.variant(), q.first));
        // A file that was edited has several graphs under one name.
        let graphs = ns.iter().zip(questions).map(|(n, q)| (n, &q.graph, &q.content)).dedup();
        let fits = lines.iter().map(|line| line.0).all_unique()
            && graphs.count() == lines.len()
            && { cells }.all_unique();
        let variants = questions.iter().map(|question| question.variant()).unique().collect();
        fits.then_some(Self { name, variants, lines })
    }
}

/// What all the variants of these rows share, and the rest as lines of headings, each with an entry
/// for every variant: one line for each choice in which they differ, and one for the marks.
pub fn choices(questions: &[&Question]) -> (String, Vec<Vec<String>>) {
    let variants = questions.iter().unique_by(|question| question.variant()).collect_vec();
    let Some(first) = variants.first() else { return Default::default() };
    let (mut shared, mut headings) = (Vec::new(), Vec::new());
    let game = naming_game(questions);
    for (index, choice) in first.played().words().into_iter().enumerate() {
        let words = |q: &&&Question| {
            format!("{} {}", choice.0, own_names(game, &q.played().words()[index].1))
        };
        let line = variants.iter().map(words).collect_vec();
        if !line.iter().all_equal() {
            headings.push(line);
        } else if first.played().changes().contains(&choice) {
            shared.push(words(first));
        }
    }
    let marks = variants.iter().map(|question| question.added.in_game(game)).collect_vec();
    match marks.iter().all_equal_value() {
        Ok(all) => shared.extend((!all.is_empty()).then(|| all.clone())),
        Err(_) => headings.push(marks),
    }
    (shared.join("; "), headings)
}

/// The game whose names for the players head these rows: the default, unless they have one game.
pub fn naming_game(questions: &[&Question]) -> Game {
    questions.iter().map(|question| question.game).all_equal_value().unwrap_or_default()
}

/// A name with its rules, such as `ladder:n (skip must)`.
pub fn under_rules(name: &str, variant: &str) -> String {
    if variant.is_empty() { name.to_owned() } else { format!("{name} ({variant})") }
}
