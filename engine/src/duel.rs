//! A game against a theorem's strategy.

use std::rc::Rc;

use mbd_checker::{Induction, Strategy};
use mbd_core::{Bias, Player, Skip, Value, Variant};
use mbd_graphs::{Graph, Mark};

use crate::{Error, Problem, State};

/// A game in which one player, the hero, follows a checked theorem's proof and never searches.
/// Unless it is over, the opponent is to move.
#[derive(Clone)]
pub struct Duel {
    problem: Rc<Problem>,
    state: State,
    hero: Player,
    strategy: Strategy,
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
        let stated = induction.theorems().get(theorem);
        let stated = stated.ok_or_else(|| Error::no_play("there is no such theorem"))?;
        let has_name = stated.files.is_empty();
        let strategy = Strategy::new(induction, theorem, n, hero).map_err(Error::no_play)?;
        let claim = strategy.claim();
        let edges = claim.edges.iter().flatten().map(|edge| (edge.0[0].into(), edge.0[1].into()));
        let mut graph = Graph::from_edges(&claim.labels, edges)?;
        if !has_name {
            let places = strategy.places().iter();
            graph = graph.with_coordinates(places.map(|&(x, y)| Some((x as f64, -(y as f64)))));
        }
        let marks = [Mark::Dominator, Mark::Staller, Mark::Dominated].into_iter();
        for (mark, list) in marks.zip([&claim.dominator, &claim.staller, &claim.dominated]) {
            list.0.iter().try_for_each(|&v| graph.mark(mark, &claim.labels[usize::from(v)]))?;
        }
        let variant = Variant::new(claim.game, claim.count, Bias::default(), Skip::None);
        let problem = Problem { name: claim.graph.clone(), graph, variant, first: claim.first };
        Self { state: problem.start()?, problem: problem.into(), hero, strategy }.answered()
    }

    /// The graph, the rules, and who started.
    #[must_use]
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The game so far.
    #[must_use]
    pub fn state(&self) -> &State {
        &self.state
    }

    /// What the hero enforces: an upper bound on the value for Dominator, a lower one for Staller.
    #[must_use]
    pub fn bound(&self) -> Value {
        self.strategy.claim().value.into()
    }

    /// The game after the opponent has claimed a vertex, and the hero has answered.
    ///
    /// # Errors
    /// If the game is over, or the vertex is not free.
    pub fn after(&self, vertex: usize) -> Result<Self, Error> {
        let mut next = self.clone();
        next.claim(vertex)?;
        next.strategy.hear(vertex as u8).map_err(Error::no_play)?;
        next.answered()
    }

    fn claim(&mut self, vertex: usize) -> Result<(), Error> {
        let why = self.state.winner().map_or("that vertex is not free", |_| "the game is over");
        self.state = self.state.after(&[vertex]).map_err(|_| Error::no_play(why))?;
        Ok(())
    }

    fn answered(mut self) -> Result<Self, Error> {
        if self.state.mover() == self.hero
            && let Some(vertex) = self.strategy.answer().map_err(Error::no_play)?
        {
            self.claim(vertex.into())?;
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marked_strip_is_played_to_its_value() {
        let bytes = include_bytes!("../../reproduce/theorems/W.cert");
        let induction = Rc::new(Induction::check(&bytes[..]).unwrap());
        let mut duel = Duel::new(induction.clone(), 0, 30, Player::Dominator).unwrap();
        assert!(!duel.problem().graph.dominated().is_empty());
        let taken = duel.state().position().free()[9];
        duel = duel.after(taken).unwrap();
        assert_eq!(duel.after(taken).err().unwrap().to_string(), "that vertex is not free");
        while duel.state().winner().is_none() {
            duel = duel.after(duel.state().position().sets()[0][0]).unwrap();
        }
        assert_eq!(duel.state().winner(), Some(Player::Dominator));
        assert!(Value::Finite(duel.state().spent()) <= duel.bound());
        assert!(Duel::new(induction, 9, 30, Player::Staller).is_err());
    }
}
