//! Plays as a checked theorem's proof says, with no search.
//!
//! `imagined` plays, on the `sets` of each game, as its `script` says.

mod imagined;
mod script;
mod sets;

use std::rc::Rc;

use mbd_certificate::Bound;
use mbd_checker::Rejection;
use mbd_checker::parts::Room;
use mbd_core::{Count, Game, Player};

use crate::Induction;
use crate::induction::instance::{Board, Name, places};
use crate::induction::unroll::as_bound;
use imagined::{Book, Imagined, MAX_DEPTH};
use sets::Sets;

/// Why a theorem's strategy cannot be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The theorem does not cover that n, or its graph there has more than 4096 vertices.
    #[error(transparent)]
    NoGraph(#[from] Rejection),
    /// The theorem's bound for that player is the trivial one, which no strategy stands behind.
    #[error("{0}")]
    NoBound(String),
    /// Play has led too far into the induction.
    #[error("this game leads over {MAX_DEPTH} lemmas deep into the proof; try a shorter strip")]
    TooDeep,
}

/// A theorem's game at one n. Its graph may be far larger than the solver takes.
pub struct Setting {
    /// The graph's name.
    pub name: String,
    /// Each vertex's label.
    pub labels: Vec<String>,
    /// Each vertex's column and row.
    pub places: Vec<(usize, usize)>,
    /// Each vertex's neighbours.
    pub neighbours: Vec<Vec<usize>>,
    /// Before play: Dominator's vertices, Staller's, and the dominated ones.
    pub marks: [Vec<usize>; 3],
    /// Which neighbourhoods are played for.
    pub game: Game,
    /// Whose moves are counted.
    pub count: Count,
    /// Who starts.
    pub first: Player,
    /// What the hero enforces: an upper bound on the value for the minimiser, else a lower one.
    pub bound: Bound,
}

/// One player's way to keep a theorem's bound on one graph, at some point of a game.
///
/// The players move in turn: call [`Strategy::answer`] when the hero is to move, and otherwise
/// [`Strategy::hear`]. A copy is independent, so it serves to take moves back. After an error
/// the strategy is of no use.
#[derive(Clone)]
pub struct Strategy {
    book: Book,
    setting: Rc<Setting>,
    game: Imagined,
}

impl Strategy {
    /// The strategy behind `hero`'s bound at `n`, in the theorem with this place in the file.
    ///
    /// # Panics
    /// If there is no such theorem.
    pub fn new(
        induction: Rc<Induction>,
        theorem: usize,
        n: u32,
        hero: Player,
    ) -> Result<Self, PlayError> {
        let theorem = &induction.theorems()[theorem];
        let board = Board::new(&induction, theorem, n, Room::OPEN_CASE);
        let board = board.map_err(|why| Rejection::new(why.to_string()))?;
        if board.is_trivial(hero) {
            let why = format!("the theorem about {} promises {hero:?} nothing", theorem.graph);
            return Err(PlayError::NoBound(format!("{why} at n = {n}")));
        }
        let (member, graph) = (&board.member, &board.member.graph);
        let setting = Setting {
            name: board.name(),
            labels: graph.vertices.iter().map(|vertex| vertex.label.clone()).collect(),
            places: places(theorem, n as usize, member),
            neighbours: graph.all().map(|v| graph.neighbours(v).collect()).collect(),
            marks: member.marks.each_ref().map(|marks| marks.iter().copied().collect()),
            game: theorem.game,
            count: induction.motif.count,
            first: theorem.first,
            bound: as_bound(board.bound(hero)),
        };
        let sets = Sets::new(board.sets.iter().map(|set| set.iter().map(|&v| v as Name)));
        let game = Imagined::real(sets, theorem.first, board.side(hero)?);
        Ok(Self { book: Book { induction, hero }, setting: setting.into(), game })
    }

    /// The graph, its marks, its rules and the hero's bound.
    pub fn setting(&self) -> &Setting {
        &self.setting
    }

    /// Who has won, if the game is over.
    pub fn winner(&self) -> Option<Player> {
        self.game.sets.winner()
    }

    /// The opponent claims a free vertex.
    pub fn hear(&mut self, vertex: usize) -> Result<(), PlayError> {
        self.game.hear(&self.book, vertex as Name)
    }

    /// The hero claims a free vertex, unless the game is over.
    pub fn answer(&mut self) -> Result<Option<usize>, PlayError> {
        Ok(self.game.answer(&self.book)?.map(usize::from))
    }
}
