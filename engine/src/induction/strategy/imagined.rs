//! A game that the hero plays in the head. `docs/theorem-certificates.md` has the argument.
//!
//! A game follows its own proof until that compares it with other games, its *parts*. From then on
//! this holds, with the parts' vertices renamed. For Dominator, each of its sets contains a set of a
//! part. For Staller, each set of a part contains one of its sets.

use std::rc::Rc;

use mbd_core::Player::{self, Dominator, Staller};

use super::PlayError;
use super::script::{Answers, Cue, Script};
use super::sets::Sets;
use crate::Induction;
use crate::induction::instance::{Cursor, Instance, Name, Side, Source};

/// The most games that may lie one within another. Each takes room on the stack.
pub const MAX_DEPTH: usize = 4096;

/// Where the proofs come from, and whose they are.
#[derive(Clone)]
pub struct Book {
    pub induction: Rc<Induction>,
    pub hero: Player,
}

#[derive(Clone)]
pub struct Imagined {
    pub sets: Sets,
    mover: Player,
    script: Script,
    parts: Vec<Part>,
    depth: usize,
}

#[derive(Clone)]
struct Part {
    game: Imagined,
    /// The outer game's name for each of its vertices that has one.
    names: Vec<Option<Name>>,
}

impl Imagined {
    /// The real game, whose one part is the instance of its case.
    pub fn real(sets: Sets, mover: Player, side: Option<Side>) -> Self {
        let parts = Vec::from_iter(side.map(|side| {
            let (instance, laid) = side.instance();
            let names = laid.into_iter().map(|v| Some(v as Name)).collect();
            Part { game: Self::of_instance(&instance, 1), names }
        }));
        Self { parts, ..Self::new(sets, mover, Script::Ended, 0) }
    }

    fn new(sets: Sets, mover: Player, script: Script, depth: usize) -> Self {
        Self { sets, mover, script, parts: Vec::new(), depth }
    }

    fn of_instance(instance: &Instance, depth: usize) -> Self {
        let script = Script::Instance(Box::new(Cursor::new(instance)));
        Self::new(Sets::new(instance.sets()), instance.shape.mover, script, depth)
    }

    fn of_source(book: &Book, source: &Source, depth: usize) -> Self {
        let Induction { shapes, lemmas, .. } = &*book.induction;
        match source {
            Source::Instance(shape, periods) => {
                Self::of_instance(&Instance::new(&shapes[*shape], periods), depth)
            }
            Source::Lemma(number) => {
                let lemma = &lemmas[*number];
                let sets = lemma.sets.iter().map(|set| set.0.iter().map(|&v| v.into()));
                Self::new(Sets::new(sets), lemma.mover, Script::of_lemma(&lemma.proof), depth)
            }
        }
    }

    fn is_over(&self) -> bool {
        self.sets.winner().is_some()
    }

    fn claim(&mut self, v: Name) {
        self.sets.give(self.mover, v);
        self.mover = self.mover.opponent();
    }

    /// Takes the proof's next step, and returns it if it waits for a move. So parts are made only
    /// when play reaches them.
    #[inline(never)]
    fn advance(&mut self, book: &Book) -> Result<Option<Cue>, PlayError> {
        let depth = self.depth + 1;
        if depth > MAX_DEPTH {
            return Err(PlayError::TooDeep);
        }
        match self.script.advance(&book.induction)? {
            Some(Cue::Use(parts)) => self.parts.extend(parts.into_iter().map(|(source, names)| {
                Part { game: Self::of_source(book, &source, depth), names }
            })),
            // A pair is a game of one set, which he wins by the vertex that she leaves.
            Some(Cue::Pairing(list)) => self.parts.extend(list.chunks(2).map(|pair| {
                let game = Self::new(Sets::new([[0, 1]]), Staller, Script::Ended, depth);
                Part { game, names: pair.iter().copied().map(Some).collect() }
            })),
            waiting => return Ok(waiting),
        }
        Ok(None)
    }

    /// The opponent claims a vertex. Only the real game is told of one that lies in no set.
    pub fn hear(&mut self, book: &Book, mut v: Name) -> Result<(), PlayError> {
        let mut game = self;
        loop {
            match game.advance(book)? {
                Some(Cue::Replies(answers)) => return game.reply(&answers, v),
                Some(Cue::Claim(forced)) if forced == v => {}
                // He has left a set of one vertex, which she takes next.
                Some(_) => game.script = Script::Ended,
                None => {}
            }
            let is_live = game.sets.has(v);
            game.claim(v);
            let hearer =
                game.parts.iter_mut().filter(|_| is_live).find_map(|Part { game, names }| {
                    let inner = names.iter().position(|&name| name == Some(v))? as Name;
                    (!game.is_over() && game.sets.has(inner)).then_some((game, inner))
                });
            // A move that no part hears leaves the hero a spare turn.
            let Some(next) = hearer else { return Ok(()) };
            (game, v) = next;
        }
    }

    fn reply(&mut self, answers: &Answers, v: Name) -> Result<(), PlayError> {
        let holders = Vec::from_iter(self.sets.iter().filter(|set| set.contains(&v)));
        if let Some((_, script)) = answers.find(|listed| listed == v)? {
            self.script = script;
        }
        // The hero imagines the move that dominates this one, with their names swapped. There is
        // one, unless Dominator has left the set that `within` names.
        else if let Some((better, script)) =
            answers.find(|listed| holders.iter().all(|set| set.contains(&listed)))?
        {
            let mut game = Self::new(self.sets.clone(), self.mover, script, self.depth + 1);
            game.claim(better);
            let mut names = Vec::from_iter((0..=self.sets.vertices().max().unwrap_or(v)).map(Some));
            names.swap(v.into(), better.into());
            self.parts.push(Part { game, names });
        }
        self.claim(v);
        Ok(())
    }

    /// The hero claims a vertex that lies in a set, unless the game is over.
    pub fn answer(&mut self, book: &Book) -> Result<Option<Name>, PlayError> {
        if self.is_over() {
            return Ok(None);
        }
        let chosen = match self.own_move(book)? {
            Some(v) => Some(v),
            None => self.answer_in_parts(book)?.or_else(|| self.sets.heaviest()),
        };
        chosen.into_iter().for_each(|v| self.claim(v));
        Ok(chosen)
    }

    /// Staller's last vertex of a set, or else the move that the proof names.
    #[inline(never)]
    fn own_move(&mut self, book: &Book) -> Result<Option<Name>, PlayError> {
        if book.hero == Staller
            && let Some(set) = self.sets.iter().find(|set| set.len() == 1)
        {
            return Ok(Some(set[0]));
        }
        Ok(if let Some(Cue::Claim(v)) = self.advance(book)? { Some(v) } else { None })
    }

    /// A part's move that lies in no set here is made only in the head, and the turn is spare.
    fn answer_in_parts(&mut self, book: &Book) -> Result<Option<Name>, PlayError> {
        loop {
            self.parts.retain(|part| !part.game.is_over());
            let waiting = self.parts.iter().position(|part| part.game.mover == book.hero);
            // A spare turn costs Dominator a move, so he imagines one of hers and answers that.
            // Staller spends hers on any vertex of this game. He then has no more moves here than
            // fact 5 allows, so a lemma that rests on that fact is really won.
            let spare = (book.hero == Dominator && !self.parts.is_empty()).then_some(0);
            let Some(place) = waiting.or(spare) else { return Ok(None) };
            let Part { game, names } = &mut self.parts[place];
            if waiting.is_none()
                && let Some(v) = game.sets.vertices().min()
            {
                game.hear(book, v)?;
            }
            let named = game.answer(book)?.and_then(|v| names[usize::from(v)]);
            if let Some(v) = named.filter(|&v| self.sets.has(v)) {
                return Ok(Some(v));
            }
        }
    }
}
