//! A game against a theorem's strategy.

use std::rc::Rc;

use mbd_core::{Player, Value};

use crate::{Error, Induction, Setting, Strategy};

/// A game in which one player, the hero, follows a checked theorem's proof and never searches. So
/// its graph may have up to 4096 vertices. Unless it is over, the opponent is to move.
#[derive(Clone)]
pub struct Duel {
    strategy: Strategy,
    hero: Player,
    owners: Vec<Option<Player>>,
    history: Vec<(Player, usize)>,
}

impl Duel {
    /// The game at `n` of the theorem with this place in its file, after the hero's opening if any.
    ///
    /// # Errors
    /// If there is no such theorem, it promises the hero nothing at `n`, or the graph is too large.
    pub fn new(
        induction: Rc<Induction>,
        theorem: usize,
        n: u32,
        hero: Player,
    ) -> Result<Self, Error> {
        if theorem >= induction.theorems().len() {
            return Err(Error::no_play("there is no such theorem"));
        }
        let strategy = Strategy::new(induction, theorem, n, hero).map_err(Error::no_play)?;
        let Setting { labels, marks: [his, hers, _], first, .. } = strategy.setting();
        let (mut owners, opens) = (vec![None; labels.len()], *first == hero);
        his.iter().for_each(|&vertex| owners[vertex] = Some(Player::Dominator));
        hers.iter().for_each(|&vertex| owners[vertex] = Some(Player::Staller));
        let duel = Self { strategy, hero, owners, history: Vec::new() };
        if opens { duel.answered() } else { Ok(duel) }
    }

    /// The graph, the rules, and who started.
    pub fn setting(&self) -> &Setting {
        self.strategy.setting()
    }

    /// What the hero enforces: an upper bound on the value for the minimiser, else a lower one.
    pub fn bound(&self) -> Value {
        self.setting().bound.into()
    }

    /// The moves so far.
    pub fn history(&self) -> &[(Player, usize)] {
        &self.history
    }

    /// Who has claimed each vertex, in play or before it.
    pub fn owners(&self) -> &[Option<Player>] {
        &self.owners
    }

    /// Whether a vertex needs no more dominating.
    ///
    /// # Panics
    /// If there is no such vertex.
    pub fn is_dominated(&self, vertex: usize) -> bool {
        let Setting { neighbours, marks: [.., dominated], game, .. } = self.setting();
        let itself = game.is_closed().then_some(&vertex);
        let is_his = |&near: &usize| self.owners[near] == Some(Player::Dominator);
        dominated.contains(&vertex) || neighbours[vertex].iter().chain(itself).any(is_his)
    }

    /// Who has won, if the game is over.
    pub fn winner(&self) -> Option<Player> {
        self.strategy.winner()
    }

    /// The game after the opponent has claimed a vertex, and the hero has answered.
    ///
    /// # Errors
    /// If the game is over, the vertex is not free, or play leads too deep into the proof.
    pub fn after(mut self, vertex: usize) -> Result<Self, Error> {
        if self.winner().is_some() {
            return Err(Error::no_play("the game is over"));
        }
        if self.owners.get(vertex) != Some(&None) {
            return Err(Error::no_play("that vertex is not free"));
        }
        self.strategy.hear(vertex).map_err(Error::no_play)?;
        self.record(self.hero.opponent(), vertex);
        self.answered()
    }

    fn answered(mut self) -> Result<Self, Error> {
        if let Some(vertex) = self.strategy.answer().map_err(Error::no_play)? {
            self.record(self.hero, vertex);
        }
        Ok(self)
    }

    fn record(&mut self, player: Player, vertex: usize) {
        self.owners[vertex] = Some(player);
        self.history.push((player, vertex));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marked_strip_is_played_to_its_value() {
        let bytes = include_bytes!("../../reproduce/theorems/W.cert");
        let induction = Rc::new(Induction::check(&bytes[..]).unwrap());
        let mut duel = Duel::new(induction.clone(), 0, 150, Player::Dominator).unwrap();
        assert!(duel.is_dominated(duel.setting().marks[2][0]));
        let free = |duel: &Duel| duel.owners().iter().position(Option::is_none).unwrap();
        let taken = free(&duel);
        duel = duel.after(taken).unwrap();
        for vertex in [taken, 9999] {
            let refusal = duel.clone().after(vertex).err().unwrap();
            assert_eq!(refusal.to_string(), "that vertex is not free");
        }
        while duel.winner().is_none() {
            let vertex = free(&duel);
            duel = duel.after(vertex).unwrap();
        }
        assert!((0..duel.owners().len()).all(|vertex| duel.is_dominated(vertex)));
        let his = duel.history().iter().filter(|(player, _)| *player == Player::Dominator);
        assert!(Value::Finite(his.count() as u32) <= duel.bound());
        assert!(Duel::new(induction, 9, 30, Player::Staller).is_err());
    }
}
