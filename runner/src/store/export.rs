//! Selecting a store's rows by graph and rules, and naming those that are missing.

use std::collections::{BTreeMap, HashSet};

use mbd_engine::{Player, Variant};
use mbd_graphs::{Files, Pattern, Spec};

use super::Archive;
use crate::error::Error;
use crate::rows::{Board, MarkedGraph, Marks, Question, Row, Variants};

const FIRSTS: [Player; 2] = [Player::Dominator, Player::Staller];

/// Which rows to export. An empty list allows whatever the store has.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Graphs, whose numbers may be ranges.
    pub graphs: Vec<String>,
    /// Who starts.
    pub firsts: Vec<Player>,
    /// The games and rules.
    pub variants: Variants,
    /// The marks added to the graphs.
    pub marks: Marks,
}

/// The answer to a [`Selection`].
#[derive(Debug, Default)]
pub struct Export {
    /// The rows, solved or bounded.
    pub rows: Vec<Row>,
    /// The rows, in words, that the selection or a recorded sweep asks for and no run has begun.
    pub missing: Vec<String>,
}

impl Archive {
    /// The selected rows: in the order of the named graphs, or else by family and size.
    /// The graphs of paths are taken from `files`.
    pub fn export(&self, selection: &Selection, files: &mut Files) -> Result<Export, Error> {
        if selection.graphs.is_empty() && !selection.marks.is_empty() {
            return Err(Error::Input("name the graphs that the marked vertices belong to".into()));
        }
        // A row that a sweep has promised is asked for, even if the store has no trace of it yet.
        let plans = self.plans()?;
        let promised =
            plans.iter().flat_map(|plan| &plan.instances).filter(|instance| !instance.open);
        let promised = promised.flat_map(|instance| instance.questions.iter().cloned());
        let mut known: Vec<_> = self.rows().map(|row| row.question).chain(promised).collect();
        known.retain(|q| allows(&selection.firsts, q.first));
        known.retain(|q| selection.variants.allows(q.played()));
        known.sort_by_cached_key(|q| (q.family.clone(), q.order, q.params.clone(), place(q)));

        let mut export = Export::default();
        let wanted = match selection.graphs.is_empty() {
            true => known,
            false => self.named(selection, files, known, &mut export.missing)?,
        };
        let mut seen = HashSet::new();
        for question in wanted.into_iter().filter(|q| seen.insert((q.id.clone(), q.graph.clone())))
        {
            match self.ledger.answer(&question).cloned() {
                Some(answer) => export.rows.push(Row::known(question, answer)),
                None => export.missing.push(question.to_string()),
            }
        }
        Ok(export)
    }

    /// The questions about the graphs that `selection` names: those `known` by that name, and
    /// those that the store has answered under another.
    fn named(
        &self,
        selection: &Selection,
        files: &mut Files,
        known: Vec<Question>,
        missing: &mut Vec<String>,
    ) -> Result<Vec<Question>, Error> {
        let variants: HashSet<_> = known.iter().map(Question::played).collect();
        let mut by_name: BTreeMap<String, Vec<Question>> = BTreeMap::new();
        for question in known.into_iter().filter(|_| selection.marks.is_empty()) {
            by_name.entry(question.graph.clone()).or_default().push(question);
        }
        let mut wanted = Vec::new();
        for text in &selection.graphs {
            let pattern = self.pattern(text, files)?;
            let is_open = pattern.is_open();
            for spec in pattern.specs() {
                let mut found = by_name.get(&spec.to_string()).cloned().unwrap_or_default();
                if spec.reads_file() {
                    let content = MarkedGraph::of(&spec.build()?).content();
                    found.retain(|question| question.content.as_ref() == Some(&content));
                }
                found.extend(self.by_content(&spec, selection, &variants)?);
                if is_open {
                    found.retain(|question| self.ledger.answer(question).is_some());
                } else if found.is_empty() {
                    missing.push(spec.to_string());
                }
                found.sort_by_cached_key(place);
                wanted.extend(found);
            }
        }
        Ok(wanted)
    }

    /// What `text` names now or, if its file has gone, what it named in the latest sweep.
    fn pattern(&self, text: &str, files: &mut Files) -> Result<Pattern, Error> {
        Pattern::parse_in(text, files).or_else(|cause| {
            let sweeps = self.ledger.sweeps.iter().rev();
            let mut recorded = sweeps.flat_map(|sweep| sweep.graphs.iter().zip(&sweep.frozen));
            let (_, snapshot) = recorded.find(|(name, _)| *name == text).ok_or(cause)?;
            Ok(Pattern::thaw(snapshot)?)
        })
    }

    /// The answered questions about one graph, and those that the selection insists on: a listed
    /// first player under each of the rules in play, and listed rules for each first player in play.
    fn by_content(
        &self,
        spec: &Spec,
        selection: &Selection,
        stored: &HashSet<Variant>,
    ) -> Result<Vec<Question>, Error> {
        let Selection { firsts, variants, marks, .. } = selection;
        let mut board =
            Board::new(spec, marks, variants.games.first().copied().unwrap_or_default())?;
        let mut ask = |Variant { game, rules }, first| {
            board.game = game;
            board.question(rules, first)
        };
        let mut questions = Vec::new();
        for &variant in stored {
            for first in FIRSTS.into_iter().filter(|&first| allows(firsts, first)) {
                if self.ledger.answer(&ask(variant, first)).is_none() {
                    continue;
                }
                let firsts = if firsts.is_empty() { &[first] } else { &firsts[..] };
                let listed = variants.around(variant).into_iter();
                for variant in listed.filter(|variant| variant.rules.validate().is_ok()) {
                    questions.extend(firsts.iter().map(|&first| ask(variant, first)));
                }
            }
        }
        Ok(questions)
    }
}

fn allows<T: PartialEq>(list: &[T], item: T) -> bool {
    list.is_empty() || list.contains(&item)
}

/// Puts the two rows of one line side by side.
fn place(question: &Question) -> (String, Option<String>, String, Player) {
    (question.graph.clone(), question.content.clone(), question.variant(), question.first)
}
