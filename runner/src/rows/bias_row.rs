//! The bias thresholds of one position, read from the rows of its games.

use itertools::Itertools;
use mbd_engine::{Bias, Bounds, Count, Player, Rules};

use super::{BiasThreshold, Question, Row};
use crate::error::Error;

/// Some bias thresholds of one position. A store keeps only the games that they follow from.
#[derive(Clone, Debug)]
pub struct BiasRow {
    /// Its graph, marks and game, and who may pass. The bias and the count are the defaults.
    pub position: Question,
    /// What is proven of each threshold.
    pub thresholds: Vec<(BiasThreshold, Bounds)>,
    /// The games on both sides of the thresholds, which prove those bounds.
    pub sides: Vec<Row>,
    /// The other games that were looked at.
    pub others: Vec<Row>,
    /// Whether the winner of every game that was asked for is known.
    pub is_decided: bool,
}

impl BiasRow {
    /// `game` gives the position's row at a bias for a first player, and is asked for each once.
    pub(crate) fn find(
        position: &Question,
        show: &[BiasThreshold],
        mut game: impl FnMut(Bias, Player) -> Result<Option<Row>, Error>,
    ) -> Result<Self, Error> {
        let key = |row: &Row| (row.question.rules.bias, row.question.first);
        let (mut others, mut sides) = (Vec::<Row>::new(), Vec::new());
        let (mut thresholds, mut is_decided) = (Vec::new(), true);
        for &threshold in show {
            let bracket = threshold.search(position.order, |bias| {
                let is_asked = |row: &Row| key(row) == (bias, threshold.first);
                if !others.iter().any(is_asked) {
                    others.extend(game(bias, threshold.first)?);
                }
                let winner = others.iter().find(|row| is_asked(row)).and_then(Row::winner);
                is_decided &= winner.is_some();
                Ok::<_, Error>(winner)
            })?;
            sides.extend(bracket.sides().map(|bias| (bias, threshold.first)));
            thresholds.push((threshold, bracket.bounds));
        }
        let sides = others.extract_if(.., |row| sides.contains(&key(row))).collect();
        Ok(Self { position: Self::position_of(position), thresholds, sides, others, is_decided })
    }

    /// The thresholds of each position that has a row without a count among `rows`, in their order.
    pub fn among(rows: &[Row], show: &[BiasThreshold]) -> Result<Vec<Self>, Error> {
        let games = rows.iter().filter(|row| row.question.rules.count == Count::None);
        let position = |row: &&Row| {
            let Question { graph, content, marks, game, rules, .. } = row.question.clone();
            (graph, content, marks, game, rules.skip)
        };
        let by_position = games.clone().into_group_map_by(position);
        let find = |row: &Row| {
            Self::find(&row.question, show, |bias, first| {
                let is_asked =
                    |it: &&&Row| (it.question.rules.bias, it.question.first) == (bias, first);
                Ok(by_position[&position(&row)].iter().find(is_asked).map(|&it| it.clone()))
            })
        };
        games.unique_by(position).map(find).collect()
    }

    /// A game's question without its bias and its count. Its `id` is void.
    pub fn position_of(game: &Question) -> Question {
        let mut position = game.clone();
        (position.id, position.rules) = (String::new(), Rules::default());
        position.rules.skip = game.rules.skip;
        position
    }

    /// Whether every threshold is known.
    pub fn is_solved(&self) -> bool {
        self.thresholds.iter().all(|(_, bounds)| bounds.exact().is_some())
    }

    /// Whether the checker has accepted both sides of every threshold.
    pub fn is_certified(&self) -> bool {
        self.is_decided && self.sides.iter().all(|side| side.answer.proof.is_some())
    }

    /// All the games that were looked at.
    pub fn games(&self) -> impl Iterator<Item = &Row> {
        self.sides.iter().chain(&self.others)
    }
}
