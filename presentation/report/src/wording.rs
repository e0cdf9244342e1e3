//! The players' names in text. On a hypergraph Staller is Maker and Dominator is Breaker, if the
//! command line calls either so.

use std::sync::atomic::{AtomicBool, Ordering};

use mbd_drawing::Names;
use mbd_engine::Player;
use mbd_runner::Error;

static IS_MAKER_BREAKER: AtomicBool = AtomicBool::new(false);

/// Each player's word on the command line, and the other word for it.
pub const ALIASES: [(&str, &str); 2] = [("dominator", "breaker"), ("staller", "maker")];

/// Notes that the command line has one of the other words.
pub fn adopt() {
    IS_MAKER_BREAKER.store(true, Ordering::Relaxed);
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
