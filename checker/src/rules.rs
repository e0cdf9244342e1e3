//! What each rule needs, and the bound that a proof gives.

use std::collections::HashSet;
use std::ops::BitAnd;

use mbd_certificate::{Replies, Rule, Vertices};
use mbd_core::Player::{Dominator, Staller};
use mbd_core::{Count, Player};

use crate::game::{Game, Turn, Value};
use crate::library::Library;
use crate::rejection::{Rejection, Result, need, reject};
use crate::sets::{Set, containing_none};

/// Applies proofs for one hero.
pub struct Judge<'a> {
    pub library: &'a Library,
    pub hero: Player,
}

/// What applying a rule comes to.
enum Effect {
    /// A moving rule has changed the game, and adds so much.
    Moved(Value),
    /// A closing rule gives this bound.
    Closed(Value),
}

impl Judge<'_> {
    /// The bound that a proof gives.
    pub fn proof(&self, mut game: Game, proof: &[Rule]) -> Result<Value> {
        let mut spent = Value::Finite(0);
        for (number, rule) in (1..).zip(proof) {
            let place = |r: Rejection| r.within(format!("rule {number} ({})", rule.name()));
            match self.rule(&mut game, rule).map_err(place)? {
                Effect::Moved(cost) => spent = spent + cost,
                Effect::Closed(bound) if number == proof.len() => return Ok(spent + bound),
                Effect::Closed(_) => {
                    return Err(place(Rejection::new("a closing rule must be the last")));
                }
            }
        }
        Ok(spent + game.outcome().unwrap_or(game.rules.trivial(self.hero)))
    }

    fn rule(&self, game: &mut Game, rule: &Rule) -> Result<Effect> {
        need!(game.outcome().is_none(), "the game is over");
        match *rule {
            Rule::Move(v) => {
                need!(game.turn.mover == self.hero, "the hero is not to move");
                need!(game.vertices().has(v), "vertex {v} is not in the position");
                Ok(Effect::Moved(game.claim(v)))
            }
            Rule::Forced(v) => {
                need!(game.turn.mover == Dominator, "Dominator is not to move");
                need!(game.sets.contains(&Set::of([v])), "{{{v}}} is not a set of the position");
                Ok(Effect::Moved(game.claim(v)))
            }
            Rule::Pass => {
                need!(self.hero == Dominator, "the hero is not Dominator");
                need!(game.turn.mover == Dominator, "Dominator is not to move");
                need!(game.turn.owed, "no pass is owed");
                game.pass();
                Ok(Effect::Moved(Value::Finite(0)))
            }
            Rule::Forgive => {
                need!(self.hero == Staller, "the hero is not Staller");
                need!(game.turn.owed, "no pass is owed");
                game.turn.owed = false;
                Ok(Effect::Moved(Value::Finite(0)))
            }
            Rule::Peel(ref list) => self.peel(game, list).map(Effect::Moved),
            Rule::Zones(ref replies) => self.zones(game, replies).map(Effect::Closed),
            Rule::Replies(ref replies) => self.replies(game, replies).map(Effect::Closed),
            Rule::Use(ref parts) => self.use_lemmas(game, parts).map(Effect::Closed),
            Rule::Pairing(ref list) => self.pairing(game, list).map(Effect::Closed),
            Rule::Packing(ref lists) => self.packing(game, lists).map(Effect::Closed),
            Rule::Potential => self.potential(game).map(Effect::Closed),
            Rule::Smallest => self.smallest(game).map(Effect::Closed),
        }
    }

    fn replies(&self, game: &Game, replies: &Replies) -> Result<Value> {
        need!(game.turn.mover != self.hero, "the hero's opponent is not to move");
        let vertices = game.vertices();
        let mut listed = Set::EMPTY;
        for (list, _) in &replies.moves {
            let set = Set::from_list(list)?;
            need!(!set.is_empty(), "a list is empty");
            need!(vertices.contains(set), "the position lacks the vertices {}", set - vertices);
            need!(!listed.meets(set), "two lists hold {}", listed & set);
            listed = listed | set;
        }
        let options = replies.within.as_ref().map_or(Ok(vertices), |list| threat(game, list))?;
        for a in (options - listed).iter() {
            // The listed vertices that are in every set with a, and, if a pass is owed, in no other.
            let dominating = game.sets.iter().fold(listed, |left, &set| match set.has(a) {
                true => left & set,
                false if game.turn.owed => left - set,
                false => left,
            });
            need!(!dominating.is_empty(), "vertex {a} is neither listed nor dominated");
        }
        need!(replies.pass.is_some() || !game.turn.may_pass(), "Dominator's pass has no reply");
        need!(replies.pass.is_none() || game.turn.may_pass(), "there is no pass to reply to");

        let mut results = Vec::new();
        for (list, proof) in &replies.moves {
            for &v in &list.0 {
                let mut after = game.clone();
                let cost = after.claim(v);
                let given = self.proof(after, proof);
                results.push(cost + given.map_err(|r| r.within(format!("after vertex {v}")))?);
            }
        }
        if let Some(proof) = &replies.pass {
            let mut after = game.clone();
            after.pass();
            results.push(self.proof(after, proof).map_err(|r| r.within("after the pass"))?);
        }
        let weakest = results.into_iter().reduce(|a, b| game.rules.weaker(self.hero, a, b));
        Ok(weakest.unwrap_or(game.rules.trivial(self.hero)))
    }

    fn zones(&self, game: &Game, replies: &Replies) -> Result<Value> {
        need!(game.turn.mover != self.hero, "the hero's opponent is not to move");
        need!(!game.turn.owed && replies.pass.is_none(), "no pass may be owed or answered");
        let (mut listed, mut weakest) = (Set::EMPTY, None);
        for (number, (list, proof)) in (1..).zip(&replies.moves) {
            let (vertices, mut after) = (Set::from_list(list)?, game.clone());
            let cost = after.claim_as_one(vertices);
            let given = self.proof(after, proof);
            let given = cost + given.map_err(|r| r.within(format!("after list {number}")))?;
            weakest = Some(game.rules.weaker(self.hero, given, weakest.unwrap_or(given)));
            listed = listed | vertices;
        }
        let options =
            replies.within.as_ref().map_or(Ok(game.vertices()), |list| threat(game, list))?;
        let holds_another =
            |set: Set| game.sets.iter().any(|&other| set.contains(other) && set != other);
        for a in (options - listed).iter() {
            let holders = || game.sets.iter().copied().filter(|set| set.has(a));
            let minimal = holders().filter(|&set| !holds_another(set));
            let is_dominated = !holders().fold(listed, Set::bitand).is_empty()
                || !minimal.fold(listed, Set::bitand).is_empty();
            need!(is_dominated, "vertex {a} is neither listed nor dominated");
        }
        Ok(weakest.unwrap_or(game.rules.trivial(self.hero)))
    }

    fn peel(&self, game: &mut Game, list: &Vertices) -> Result<Value> {
        let pair = Set::from_list(list)?;
        need!(self.hero == Dominator, "the hero is not Dominator");
        need!(game.rules.is_unbiased(), "there is a bias");
        need!(!game.turn.owed, "a pass is owed");
        need!(pair.len() == 2, "the list does not have two vertices");
        game.sets.retain(|set| !set.contains(pair));
        game.give(Staller, pair);
        Ok(Value::count((game.rules.count == Count::Dominator).into()))
    }

    fn use_lemmas(&self, game: &Game, parts: &[(u64, Vertices)]) -> Result<Value> {
        let (rules, Turn { mover, taken, owed }) = (game.rules, game.turn);
        let hers = rules.count == Count::Staller;
        need!(!owed || parts.len() == 1, "a pass is owed, so there must be exactly one lemma");
        need!(
            rules.is_unbiased() || parts.len() == 1,
            "there is a bias, so there must be exactly one lemma"
        );
        need!(
            !(hers && self.hero == Staller) || parts.len() == 1,
            "Staller is the minimiser, so there must be exactly one lemma"
        );
        let mut may_open = mover == self.hero;
        let mut mapped = Set::EMPTY;
        let mut image = Vec::new();
        let (mut sum, mut least) = (Value::Finite(0), Value::Infinite);
        for &(number, ref map) in parts {
            let Some(lemma) = self.library.get(number) else {
                reject!("lemma {number} has not been proved yet")
            };
            need!(lemma.hero == self.hero, "lemma {number} has the other hero");
            need!(lemma.rules == rules, "lemma {number} has another count or bias");
            need!(lemma.turn.taken == taken, "lemma {number} differs on the vertices taken");
            need!(
                taken == 0 || lemma.turn.mover == mover,
                "lemma {number} is within the other player's turn"
            );
            need!(lemma.turn.owed == owed, "lemma {number} differs on whether a pass is owed");
            let (n, entries) = (usize::from(lemma.vertices), map.0.len());
            need!(entries == n, "lemma {number} has {n} vertices, but its map has {entries}");
            let targets = Set::from_list(map)?;
            need!(!mapped.meets(targets), "two maps hold {}", mapped & targets);
            mapped = mapped | targets;
            if lemma.turn.mover == self.hero {
                need!(may_open, "lemma {number} needs a move that the hero does not have");
                may_open = false;
            }
            image.extend(self.library.renamed(lemma, &map.0));
            sum = sum + lemma.bound.into();
            least = least.min(lemma.bound.into());
        }
        if hers && self.hero == Dominator {
            // A set that he leaves to her still costs her its size.
            let mut sets = game.sets.clone();
            sets.sort_by_key(|set| set.len());
            return Ok(containing_none(&sets, &image)
                .map_or(least, |set| least.min(game.turns(set.len()))));
        }
        if (self.hero == Dominator || owed)
            && let Some(set) = containing_none(&game.sets, &image)
        {
            reject!("the position's set {set} contains none of the image");
        }
        if (self.hero == Staller || owed)
            && let Some(set) = containing_none(&image, &game.sets)
        {
            reject!("the image's set {set} contains none of the position");
        }
        Ok(if hers { least } else { sum })
    }

    fn pairing(&self, game: &Game, list: &Vertices) -> Result<Value> {
        need!(self.hero == Dominator, "the hero is not Dominator");
        need!(!game.turn.owed, "a pass is owed");
        let [his, hers] = game.rules.bias.0.map(usize::from);
        need!(his >= hers, "the bias favours Staller");
        let size = hers + 1;
        need!(
            Set::from_list(list)?.len().is_multiple_of(size),
            "the last group has fewer than {size} vertices"
        );
        let groups: Vec<Set> =
            list.0.chunks(size).map(|group| Set::of(group.iter().copied())).collect();
        match containing_none(&game.sets, &groups) {
            Some(set) => Err(Rejection::new(format!("the set {set} holds no group"))),
            None if game.rules.count == Count::Staller => Ok(game.rules.win(Dominator)),
            None => Ok(game.turns(groups.len())),
        }
    }

    fn packing(&self, game: &Game, lists: &[Vertices]) -> Result<Value> {
        need!(self.hero == Staller, "the hero is not Staller");
        need!(game.rules.count != Count::Staller, "the count is Staller's");
        let mut packed = Set::EMPTY;
        for list in lists {
            let set = Set::from_list(list)?;
            need!(game.sets.contains(&set), "{set} is not a set of the position");
            need!(!packed.meets(set), "two lists hold {}", packed & set);
            packed = packed | set;
        }
        Ok(game.turns(lists.len()))
    }

    fn potential(&self, game: &Game) -> Result<Value> {
        need!(self.hero == Dominator, "the hero is not Dominator");
        need!(game.rules.is_unbiased(), "there is a bias");
        need!(!game.turn.owed, "a pass is owed");
        need!(game.rules.count != Count::Dominator, "the count is Dominator's");
        let mut of_size = [0; 257];
        let distinct: HashSet<&Set> = game.sets.iter().collect();
        distinct.iter().for_each(|set| of_size[set.len()] += 1);
        // Binary addition from the last place leaves twice the sum, rounded down, with no error.
        let halves = of_size[1..].iter().rev().fold(0, |carry, sets| carry / 2 + sets);
        let (limit, spelt) = if game.turn.mover == Dominator { (2, "1") } else { (1, "1/2") };
        need!(halves < limit, "the potential is not under {spelt}");
        Ok(game.rules.win(Dominator))
    }

    fn smallest(&self, game: &Game) -> Result<Value> {
        need!(self.hero == Dominator, "the hero is not Dominator");
        need!(game.rules.count == Count::Staller, "the count is not Staller's");
        Ok(game.turns(game.sets.iter().map(|set| set.len()).min().unwrap_or(0)))
    }
}

/// The set that `within` names, which Dominator has to hit in this turn.
fn threat(game: &Game, list: &Vertices) -> Result<Set> {
    let set = Set::from_list(list)?;
    need!(game.turn.mover == Dominator, "`within` needs Dominator to move");
    need!(!game.turn.owed, "`within` needs that no pass is owed");
    need!(game.sets.contains(&set), "{set} is not a set of the position");
    need!(set.len() <= game.rules.side(Staller).into(), "Staller cannot fill {set} in one turn");
    Ok(set)
}
