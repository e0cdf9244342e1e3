//! A game in progress, one whole turn at a time.

use itertools::Itertools;
use mbd_core::{Bounds, Count, Player, Position, Rules, Skip, Value};

/// The vertices that one player claims in a turn; none for a pass.
pub type Turn = Vec<usize>;

/// Why a turn is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    /// The game is over.
    Over,
    /// The mover may not pass.
    Pass,
    /// This vertex is claimed already, or named twice.
    Taken(usize),
    /// A turn takes this many vertices, or fewer if they end the game.
    Length(usize),
}

/// A position between two turns, and the turns that led to it.
#[derive(Clone, Debug)]
pub struct State {
    position: Position,
    /// As they stand now: once an owed pass is made, nobody may pass.
    rules: Rules,
    mover: Player,
    history: Vec<(Player, Turn)>,
}

impl State {
    /// The start of a game.
    pub fn new(position: Position, rules: Rules, first: Player) -> Self {
        Self { position, rules, mover: first, history: Vec::new() }
    }

    /// What is left to play for.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The rules as they stand now.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whose turn it is.
    pub fn mover(&self) -> Player {
        self.mover
    }

    /// The turns so far.
    pub fn history(&self) -> &[(Player, Turn)] {
        &self.history
    }

    /// Whether Dominator still has to pass.
    pub fn owes_pass(&self) -> bool {
        self.rules.skip == Skip::Must
    }

    /// Who has won, if the game is over.
    pub fn winner(&self) -> Option<Player> {
        match self.position.sets() {
            [] if self.owes_pass() => Some(Player::Staller),
            [] => Some(Player::Dominator),
            sets => sets.iter().any(Vec::is_empty).then_some(Player::Staller),
        }
    }

    /// The counted turns so far.
    pub fn spent(&self) -> u32 {
        let counts = |player| self.rules.count != Count::None && player == self.rules.minimiser();
        self.history
            .iter()
            .map(|(player, turn)| u32::from(counts(*player) && !turn.is_empty()))
            .sum()
    }

    /// Whether the mover may pass.
    pub fn may_pass(&self) -> bool {
        matches!(
            (self.rules.skip, self.mover),
            (Skip::Dominator | Skip::Must, Player::Dominator) | (Skip::Staller, Player::Staller)
        )
    }

    /// How many vertices the mover's turn takes.
    pub fn width(&self) -> usize {
        usize::from(self.rules.bias.of(self.mover)).min(self.position.free().len())
    }

    /// The state after the mover's turn.
    pub fn after(&self, turn: &[usize]) -> Result<Self, Illegal> {
        if self.winner().is_some() {
            return Err(Illegal::Over);
        }
        let mut next = self.clone();
        for &vertex in turn {
            let claimed = next.position.claim(self.mover, vertex);
            next.position = claimed.map_err(|_| Illegal::Taken(vertex))?;
        }
        let short = turn.len() < self.width() && next.winner().is_none();
        match turn {
            [] if !self.may_pass() => return Err(Illegal::Pass),
            [] if self.owes_pass() => next.rules.skip = Skip::None,
            [] => {}
            _ if short || turn.len() > self.width() => return Err(Illegal::Length(self.width())),
            _ => {}
        }
        next.history.push((self.mover, turn.to_vec()));
        next.mover = self.mover.opponent();
        Ok(next)
    }

    /// Every full turn, and then the pass if it is legal.
    pub(crate) fn turns(&self) -> impl Iterator<Item = Turn> {
        let claims = self.position.free().iter().copied().combinations(self.width());
        claims.chain(self.may_pass().then(Vec::new)).take_while(|_| self.winner().is_none())
    }

    /// The bounds for the whole game, if `rest` bounds what is left of it.
    pub fn total(&self, rest: Bounds) -> Bounds {
        let total = |value| match value {
            Value::Finite(turns) => Value::Finite(self.spent() + turns),
            Value::Infinite => Value::Infinite,
        };
        Bounds { lower: total(rest.lower), upper: total(rest.upper) }
    }

    /// Fills up a turn with the vertices that lie in the most small sets. An extra vertex never
    /// harms its owner, so an optimal beginning stays optimal.
    pub(crate) fn completed(&self, mut turn: Turn) -> Turn {
        while let Err(Illegal::Length(_) | Illegal::Pass) = self.after(&turn) {
            let weight = |vertex: &usize| -> f64 {
                let sets = self.position.sets().iter().filter(|set| set.contains(vertex));
                sets.map(|set| (-(set.len() as f64)).exp2()).sum()
            };
            let free = self.position.free().iter().filter(|vertex| !turn.contains(vertex));
            match free.max_by(|a, b| weight(a).total_cmp(&weight(b))) {
                Some(&vertex) => turn.push(vertex),
                None => break,
            }
        }
        turn
    }
}
