//! Looking inside one game: the value of every turn, and best play from any state.
//!
//! Every value here is that of the whole game, so it includes the turns that were already played.

use mbd_core::Bounds;

use crate::{Error, State, Turn};

/// The most first turns that are valued one by one. Only a bias gives more.
pub const MAX_TURNS: usize = 5000;

/// What a search says of a state.
#[derive(Clone, Debug)]
pub struct Advice {
    /// The proven interval.
    pub bounds: Bounds,
    /// An optimal turn, unless the game is over or the search was stopped.
    pub best: Option<Turn>,
}

impl Advice {
    /// The optimal turn or, for want of one, a plausible turn in `state`.
    pub fn or_guess(&self, state: &State) -> Turn {
        self.best.clone().unwrap_or_else(|| state.completed(Vec::new()))
    }
}

/// One turn that the first player could open with.
#[derive(Clone, Debug)]
pub struct Opening {
    /// Its vertices.
    pub turn: Turn,
    /// The value of the game that begins with it.
    pub bounds: Bounds,
    /// Whether that is the game's value; `None` if a stop left it open.
    pub optimal: Option<bool>,
}

/// Why a game has its value.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// The state that is explained.
    pub start: State,
    /// Its value.
    pub bounds: Bounds,
    /// Every legal turn, or `None` if there are more than [`MAX_TURNS`].
    pub openings: Option<Vec<Opening>>,
    /// The end of a line of best play. It has a winner unless a stop cut it short.
    pub end: State,
}

impl Explanation {
    /// Solves `start`, follows best play to the end, and values every opening, with one call of
    /// `advise` for each state. That is also told what the state is for, as in `, best play`.
    ///
    /// # Errors
    /// If `advise` fails, or the values do not fit together.
    pub fn of<E: From<Error>>(
        start: &State,
        mut advise: impl FnMut(&State, &str) -> Result<Advice, E>,
    ) -> Result<Self, E> {
        let play = |state: &State, turn: &[usize]| {
            state.after(turn).map_err(|_| Error::Disagreement("the best turn is not legal"))
        };
        let mut advice = advise(start, "")?;
        let (bounds, mut end) = (advice.bounds, start.clone());
        while let Some(turn) = advice.best {
            end = play(&end, &turn)?;
            advice = advise(&end, ", best play")?;
            if apart(bounds, advice.bounds) {
                return Err(Error::Disagreement("best play does not keep the value").into());
            }
        }

        let turns: Vec<_> = start.turns().take(MAX_TURNS + 1).collect();
        if turns.len() > MAX_TURNS {
            return Ok(Self { start: start.clone(), bounds, openings: None, end });
        }
        let (count, mut openings) = (turns.len(), Vec::new());
        for (number, turn) in (1..).zip(turns) {
            let purpose = format!(", opening {number} of {count}");
            let after = advise(&play(start, &turn)?, &purpose)?.bounds;
            let optimal = match after.exact().zip(bounds.exact()) {
                Some((found, value)) => Some(found == value),
                None => apart(after, bounds).then_some(false),
            };
            let minimises = start.mover() == start.rules().minimiser();
            if if minimises { after.upper < bounds.lower } else { after.lower > bounds.upper } {
                return Err(Error::Disagreement("an opening is better than the value").into());
            }
            openings.push(Opening { turn, bounds: after, optimal });
        }
        Ok(Self { start: start.clone(), bounds, openings: Some(openings), end })
    }

    /// Whether no stop left anything open.
    pub fn is_complete(&self) -> bool {
        let mut openings = self.openings.iter().flatten();
        self.bounds.exact().is_some()
            && self.end.winner().is_some()
            && openings.all(|opening| opening.bounds.exact().is_some())
    }
}

fn apart(a: Bounds, b: Bounds) -> bool {
    a.upper < b.lower || b.upper < a.lower
}
