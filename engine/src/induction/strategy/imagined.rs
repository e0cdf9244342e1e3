//! A game that the hero plays in the head. `docs/theorem-certificates.md` has the argument.
//!
//! A game follows its own proof until that compares it with other games, its *parts*. From then on
//! this holds, with the parts' vertices renamed. For Dominator, each of its sets contains a set of a
//! part, unless he has left it under her count. For Staller, each set of a part contains one of its sets.

use std::rc::Rc;

use mbd_core::Count;
use mbd_core::Player::{self, Staller};

use super::PlayError;
use super::script::{Answers, Cue, Reply, Script};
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

impl Book {
    fn is_for_minimiser(&self) -> bool {
        (self.hero == Staller) == (self.induction.motif.count == Count::Staller)
    }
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

impl Part {
    /// A pair is a game of one set, which he wins by the vertex that she leaves.
    fn of_pair(pair: &[Name], depth: usize) -> Self {
        let game = Imagined::new(Sets::new([[0, 1]]), Staller, Script::Ended, depth);
        Self { game, names: pair.iter().copied().map(Some).collect() }
    }

    /// A game on the outer game's own vertices, but for two whose names are swapped.
    fn swapping(game: Imagined, [a, b]: [Name; 2]) -> Self {
        let last = game.sets.vertices().fold(a.max(b), Name::max);
        let mut names = Vec::from_iter((0..=last).map(Some));
        names.swap(a.into(), b.into());
        Self { game, names }
    }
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
            Some(Cue::Pairing(list)) => {
                self.parts.extend(list.chunks(2).map(|pair| Part::of_pair(pair, depth)));
            }
            Some(Cue::Peel(pair, script)) => {
                let left = self.sets.iter().filter(|set| !pair.iter().all(|v| set.contains(v)));
                let left = left.map(|set| set.iter().copied().filter(|v| !pair.contains(v)));
                let rest = Self::new(Sets::new(left), self.mover, script, depth);
                self.parts.extend([Part::of_pair(&pair, depth), Part::swapping(rest, [0, 0])]);
            }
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
        let holds_another = |set: &[Name]| {
            let is_within = |other: &[Name]| other.iter().all(|v| set.contains(v));
            self.sets.iter().any(|other| other.len() < set.len() && is_within(other))
        };
        let counts = |set: &&[Name]| !matches!(answers, Answers::Zones(_)) || !holds_another(set);
        let holders =
            Vec::from_iter(self.sets.iter().filter(|set| set.contains(&v)).filter(counts));
        // The hero may have to imagine the move that dominates this one, with their names swapped.
        // There is one, unless Dominator has left the set that `within` names.
        let found = match answers.find(|listed| listed == v)? {
            None => answers.find(|listed| holders.iter().all(|set| set.contains(&listed)))?,
            found => found,
        };
        match found {
            Some(Reply { claimed, script, .. }) if claimed == [v] => self.script = script,
            Some(Reply { vertex, claimed, script }) => {
                let mut game =
                    Self::new(self.sets.clone(), self.mover.opponent(), script, self.depth + 1);
                claimed.into_iter().for_each(|taken| game.sets.give(self.mover, taken));
                self.parts.push(Part::swapping(game, [v, vertex]));
            }
            None => {}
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
            // A spare turn costs the minimiser a move, so that hero imagines one of the opponent's
            // and answers it. The other spends it on any vertex of this game. The minimiser then has
            // no more moves here than fact 5 allows, so a lemma that rests on it is really won.
            let spare = (book.is_for_minimiser() && !self.parts.is_empty()).then_some(0);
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
