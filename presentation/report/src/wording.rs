//! The players' names in text. On a hypergraph Staller is Maker and Dominator is Breaker, if the
//! command line calls either so. The resolving game's names go with the game, whatever is typed.

use std::sync::atomic::{AtomicBool, Ordering};

use mbd_drawing::Names;
use mbd_engine::{Game, Player};
use mbd_runner::Error;

static IS_MAKER_BREAKER: AtomicBool = AtomicBool::new(false);
static SAYS_RESOLVER: AtomicBool = AtomicBool::new(false);

/// Each player's word on the command line, another word for it, and the names that this is one of.
pub const ALIASES: [(&str, &str, Names); 4] = [
    ("dominator", "breaker", Names::MakerBreaker),
    ("staller", "maker", Names::MakerBreaker),
    ("dominator", "resolver", Names::ResolverSpoiler),
    ("staller", "spoiler", Names::ResolverSpoiler),
];

/// Notes that the command line has one of these names.
pub fn adopt(names: Names) {
    match names {
        Names::DominatorStaller => {}
        Names::MakerBreaker => IS_MAKER_BREAKER.store(true, Ordering::Relaxed),
        Names::ResolverSpoiler => SAYS_RESOLVER.store(true, Ordering::Relaxed),
    }
}

/// Refuses `resolver` and `spoiler` unless one of `games` is theirs: `--game` may be forgotten.
pub fn admit_games(games: &[Game]) -> Result<(), Error> {
    let fits = games.contains(&Game::Resolving) || !SAYS_RESOLVER.load(Ordering::Relaxed);
    let cause = "resolver and spoiler are for --game resolving";
    if fits { Ok(()) } else { Err(Error::Input(cause.to_owned())) }
}

pub fn names() -> Names {
    if IS_MAKER_BREAKER.load(Ordering::Relaxed) {
        Names::MakerBreaker
    } else {
        Names::DominatorStaller
    }
}

pub fn name(player: Player) -> &'static str {
    names().of(player)
}

/// A row's title, or a part of it such as `count staller; dominator a1`, in the user's words.
pub fn title(text: &str) -> String {
    names().reword(text)
}

/// Refuses `maker` and `breaker` for a game on a graph, where papers call either player Maker.
pub fn admit(names: Names, is_hypergraph: bool) -> Result<(), Error> {
    let cause = "maker and breaker are for hypergraphs; on a graph, write dominator or staller";
    let fits = is_hypergraph || names == Names::DominatorStaller;
    if fits { Ok(()) } else { Err(Error::Input(cause.to_owned())) }
}
