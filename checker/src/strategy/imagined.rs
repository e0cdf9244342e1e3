//! A game that the hero plays in the head. `docs/theorem-certificates.md` has the argument.
//!
//! A game follows its own proof until that compares it with other games, its *parts*. From then on
//! this holds, with the parts' vertices renamed. For Dominator, each of its sets contains a set of a
//! part. For Staller, each set of a part contains one of its sets.

use std::rc::Rc;

use mbd_certificate::Player::{self, Dominator, Staller};
use mbd_certificate::{Proof, Replies, Rule, Vertices};

use crate::game::opponent;
use crate::sets::Set;
use crate::theorem::runs::union;
use crate::unroll::{Draft, Source};
use crate::{Induction, UnrollError};

/// The most games that may lie one within another. Each takes room on the stack.
const MAX_DEPTH: usize = 1024;

/// Where the lemmas come from, and whose they are.
#[derive(Clone)]
pub struct Book {
    pub induction: Rc<Induction>,
    pub hero: Player,
}

#[derive(Clone)]
pub struct Imagined {
    sets: Vec<Set>,
    mover: Player,
    /// The rules that are still to be followed, the next one last.
    rules: Vec<Rule>,
    /// The lemmas that those rules use.
    sources: Rc<[Source]>,
    parts: Vec<Part>,
    depth: usize,
}

#[derive(Clone)]
struct Part {
    game: Imagined,
    /// The outer game's name for each of its vertices.
    names: Vec<u8>,
}

impl Imagined {
    /// The real game, with the lemma of its case and that lemma's place on the graph.
    pub fn real(
        book: &Book,
        sets: Vec<Set>,
        mover: Player,
        case: Option<(Draft, Vertices)>,
    ) -> Result<Self, UnrollError> {
        let mut game = Self::bare(sets, mover, 0);
        if let Some((draft, map)) = case {
            game.parts.push(Part { game: Self::of_lemma(book, draft, 1)?, names: map.0 });
        }
        Ok(game)
    }

    fn bare(sets: Vec<Set>, mover: Player, depth: usize) -> Self {
        Self { sets, mover, rules: Vec::new(), sources: Rc::default(), parts: Vec::new(), depth }
    }

    fn of_lemma(book: &Book, draft: Draft, depth: usize) -> Result<Self, UnrollError> {
        let Draft { lemma, sources } = draft;
        let sets = lemma.sets.into_iter().map(|set| Set::of(set.0)).collect();
        let mut game = Self { sources: sources.into(), ..Self::bare(sets, lemma.mover, depth) };
        game.follow(book, lemma.proof)?;
        Ok(game)
    }

    fn is_over(&self) -> bool {
        self.sets.is_empty() || self.sets.contains(&Set::EMPTY)
    }

    fn has(&self, v: u8) -> bool {
        self.sets.iter().any(|set| set.has(v))
    }

    fn claim(&mut self, v: u8) {
        match self.mover {
            Dominator => self.sets.retain(|set| !set.has(v)),
            Staller => self.sets.iter_mut().for_each(|set| *set = *set - Set::of([v])),
        }
        self.mover = opponent(self.mover);
    }

    fn follow(&mut self, book: &Book, proof: Proof) -> Result<(), UnrollError> {
        if self.depth > MAX_DEPTH {
            return Err(UnrollError::TooLarge(format!("lemmas lie over {MAX_DEPTH} deep")));
        }
        self.rules = proof.into_iter().rev().collect();
        self.open_parts(book)
    }

    /// Applies the next rule if it waits for no move.
    fn open_parts(&mut self, book: &Book) -> Result<(), UnrollError> {
        let waits =
            |rule: &Rule| matches!(rule, Rule::Move(_) | Rule::Forced(_) | Rule::Replies(_));
        match self.rules.pop_if(|rule| !waits(rule)) {
            Some(Rule::Use(lemmas)) => {
                for (place, map) in lemmas {
                    let draft = book.induction.draft(&self.sources[place as usize])?;
                    let game = Self::of_lemma(book, draft, self.depth + 1)?;
                    self.parts.push(Part { game, names: map.0 });
                }
            }
            // A pair is a game of one set, which he wins by the vertex that she leaves.
            Some(Rule::Pairing(list)) => self.parts.extend(list.0.chunks(2).map(|pair| {
                let game = Self::bare(vec![Set::below(2)], Staller, self.depth + 1);
                Part { game, names: pair.to_vec() }
            })),
            // The potential asks for the heaviest vertex, and a packing allows it.
            _ => {}
        }
        Ok(())
    }

    /// The opponent claims a vertex. Only the real game is told of one that lies in no set.
    pub fn hear(&mut self, book: &Book, v: u8) -> Result<(), UnrollError> {
        match self.rules.pop() {
            Some(Rule::Replies(replies)) => return self.reply(book, replies, v),
            Some(Rule::Forced(forced)) if forced == v => {
                self.claim(v);
                return self.open_parts(book);
            }
            // He has left a set of one vertex, which she takes next.
            Some(_) => self.rules.clear(),
            None => {}
        }
        let is_live = self.has(v);
        self.claim(v);
        // A move that no part hears leaves the hero a spare turn.
        for Part { game, names } in self.parts.iter_mut().filter(|_| is_live) {
            let inner = names.iter().position(|&name| name == v).map(|inner| inner as u8);
            if let Some(inner) = inner.filter(|&inner| !game.is_over() && game.has(inner)) {
                return game.hear(book, inner);
            }
        }
        Ok(())
    }

    fn reply(&mut self, book: &Book, replies: Replies, v: u8) -> Result<(), UnrollError> {
        let mut listed = replies
            .moves
            .iter()
            .flat_map(|(list, proof)| list.0.iter().map(move |&listed| (listed, proof)));
        if let Some((_, proof)) = listed.clone().find(|&(listed, _)| listed == v) {
            self.claim(v);
            return self.follow(book, proof.clone());
        }
        // The hero imagines the move that dominates this one, with their names swapped. There is
        // one, unless Dominator has left the set that `within` names.
        let dominates = |better: u8| self.sets.iter().all(|set| set.has(better) || !set.has(v));
        if let Some((better, proof)) = listed.find(|&(listed, _)| dominates(listed)) {
            let mut game = Self { depth: self.depth + 1, ..self.clone() };
            game.claim(better);
            game.follow(book, proof.clone())?;
            let mut names = Vec::from_iter(0..=u8::MAX);
            names.swap(v.into(), better.into());
            self.parts.push(Part { game, names });
        }
        self.claim(v);
        Ok(())
    }

    /// The hero claims a vertex that lies in a set, unless the game is over.
    pub fn answer(&mut self, book: &Book) -> Result<Option<u8>, UnrollError> {
        if self.is_over() {
            return Ok(None);
        }
        let last = self.sets.iter().filter(|set| book.hero == Staller && set.len() == 1);
        if let Some(v) = last.flat_map(|set| set.iter()).next() {
            self.claim(v);
            return Ok(Some(v));
        }
        if let Some(Rule::Move(v) | Rule::Forced(v)) = self.rules.pop() {
            self.claim(v);
            self.open_parts(book)?;
            return Ok(Some(v));
        }
        let chosen = self.answer_in_parts(book)?.or_else(|| heaviest(&self.sets));
        chosen.into_iter().for_each(|v| self.claim(v));
        Ok(chosen)
    }

    /// A part's move that lies in no set here is made only in the head, and the turn is spare.
    fn answer_in_parts(&mut self, book: &Book) -> Result<Option<u8>, UnrollError> {
        loop {
            self.parts.retain(|part| !part.game.is_over());
            let waiting = self.parts.iter().position(|part| part.game.mover == book.hero);
            // A spare turn costs Dominator a move, so he imagines one of hers and answers that.
            // Staller spends hers on any vertex of this game. He then has no more moves here than
            // fact 5 allows, so a lemma that rests on that fact is really won.
            let spare = (book.hero == Dominator && !self.parts.is_empty()).then_some(0);
            let Some(place) = waiting.or(spare) else { return Ok(None) };
            let Part { game, names } = &mut self.parts[place];
            if let (None, Some(v)) = (waiting, union(&game.sets).iter().next()) {
                game.hear(book, v)?;
            }
            let named = game.answer(book)?.map(|v| names[usize::from(v)]);
            if let Some(v) = named.filter(|&v| self.has(v)) {
                return Ok(Some(v));
            }
        }
    }
}

/// A vertex with the greatest sum of 2^−size over its distinct sets.
fn heaviest(sets: &[Set]) -> Option<u8> {
    let distinct = std::collections::HashSet::<_>::from_iter(sets);
    union(sets).iter().max_by_key(|&v| {
        // The sum's binary digits, which floating point would round.
        let mut digits = vec![0_u32; 257];
        distinct.iter().filter(|set| set.has(v)).for_each(|set| digits[set.len()] += 1);
        for place in (1..digits.len()).rev() {
            digits[place - 1] += digits[place] / 2;
            digits[place] %= 2;
        }
        digits
    })
}
