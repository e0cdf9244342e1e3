//! The options that choose a variant of the game, and its start.

use std::fmt;

use clap::Args;
use clap::builder::{StringValueParser, TypedValueParser};
use mbd_drawing::Names;
use mbd_engine::{Bias, Count, Game, Player, Skip, Variant};
use mbd_report::wording;
use mbd_runner::{Error, Marks, Variants, parse_biases};

use super::{Choices, one_of, who};

const GAMES: Choices<Game> = &[
    (Game::Domination, "The closed neighbourhoods"),
    (Game::Total, "The open neighbourhoods"),
    (Game::Resolving, "For each two vertices, those whose distances to them differ"),
];
const COUNTS: Choices<Count> = &[
    (Count::Dominator, "Dominator's, which gives γ_MB"),
    (Count::Staller, "Staller's, which gives γ_SMB"),
    (Count::None, "Nobody's: the winner alone"),
];
const SKIPS: Choices<Skip> = &[
    (Skip::None, "Nobody may pass"),
    (Skip::Dominator, "Dominator may pass"),
    (Skip::Staller, "Staller may pass"),
    (Skip::Must, "Dominator has to pass once, and loses if he finishes before that"),
];
pub const FIRSTS: Choices<First> =
    &[(First::Dominator, ""), (First::Staller, ""), (First::Both, "")];

// One variant.
#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// Which sets Dominator has to hit
    #[arg(long, default_value = "domination", value_parser = one_of(GAMES))]
    game: Game,
    /// Whose moves are minimised
    #[arg(long, value_name = "WHO", default_value = "dominator", value_parser = who(COUNTS))]
    count: Count,
    /// Vertices that Dominator and Staller claim a turn; the value counts turns begun
    #[arg(long, value_name = "D:S", default_value = "1:1")]
    bias: Bias,
    /// Who may pass; a pass is not counted
    #[arg(long, value_name = "WHO", default_value = "none", value_parser = who(SKIPS))]
    skip: Skip,
}

impl RuleArgs {
    /// The variant, if its rules make a game.
    pub fn variant(&self) -> Result<Variant, Error> {
        wording::admit_games(&[self.game])?;
        Ok(Variant::checked(self.game, self.count, self.bias, self.skip)?)
    }
}

/// Those of one item of a list. Under its own name, clap takes it for one value.
type Biases = Vec<Bias>;

// Every combination of some lists.
#[derive(Args, Clone)]
#[command(next_help_heading = "Rules")]
pub struct RuleLists {
    /// Which sets Dominator has to hit
    #[arg(long, value_name = "GAME,...", value_delimiter = ',', value_parser = one_of(GAMES))]
    game: Vec<Game>,
    /// Whose moves are minimised
    #[arg(long, value_name = "WHO,...", value_delimiter = ',', value_parser = who(COUNTS))]
    count: Vec<Count>,
    /// Vertices that Dominator and Staller claim a turn; either may be a range, as in 1..3:1..3
    #[arg(long, value_name = "D:S,...", value_delimiter = ',', value_parser = parse_biases)]
    bias: Vec<Biases>,
    /// Who may pass; a pass is not counted
    #[arg(long, value_name = "WHO,...", value_delimiter = ',', value_parser = who(SKIPS))]
    skip: Vec<Skip>,
}

impl RuleLists {
    pub fn variants(&self) -> Variants {
        let Self { game, count, bias, skip } = self.clone();
        Variants { games: game, counts: count, biases: bias.concat(), skips: skip }
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Rules")]
pub struct StartArgs {
    /// Who starts [default: both]
    #[arg(long, value_name = "WHO", value_parser = who(FIRSTS))]
    pub first: Option<First>,
    /// Vertices that Dominator has claimed before play; they are not counted
    #[arg(long, value_name = "A,B")]
    dominator: Vec<String>,
    /// Vertices that Staller has claimed before play
    #[arg(long, value_name = "A,B")]
    staller: Vec<String>,
    /// On a hypergraph, the same as --dominator; any WHO may be breaker too
    #[arg(long, value_name = "A,B", value_parser = in_words_of(Names::MakerBreaker))]
    breaker: Vec<String>,
    /// On a hypergraph, the same as --staller; any WHO may be maker too
    #[arg(long, value_name = "A,B", value_parser = in_words_of(Names::MakerBreaker))]
    maker: Vec<String>,
    /// In the resolving game, the same as --dominator; any WHO may be resolver too
    #[arg(long, value_name = "A,B", value_parser = in_words_of(Names::ResolverSpoiler))]
    resolver: Vec<String>,
    /// In the resolving game, the same as --staller; any WHO may be spoiler too
    #[arg(long, value_name = "A,B", value_parser = in_words_of(Names::ResolverSpoiler))]
    spoiler: Vec<String>,
    /// Vertices that are dominated already, and may still be claimed
    #[arg(long, value_name = "A,B")]
    dominated: Vec<String>,
}

impl StartArgs {
    pub fn marks(&self) -> Marks {
        let Self { dominator, staller, breaker, maker, resolver, spoiler, dominated, .. } =
            self.clone();
        let dominator = [dominator, breaker, resolver].concat();
        let staller = [staller, maker, spoiler].concat();
        Marks { dominator, staller, dominated }
    }
}

#[derive(Clone, Copy, Default)]
pub enum First {
    Dominator,
    Staller,
    #[default]
    Both,
}

impl First {
    pub fn players(self) -> Vec<Player> {
        match self {
            Self::Dominator => vec![Player::Dominator],
            Self::Staller => vec![Player::Staller],
            Self::Both => vec![Player::Dominator, Player::Staller],
        }
    }
}

impl fmt::Display for First {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.players()[..] {
            [player] => player.fmt(f),
            _ => f.pad("both"),
        }
    }
}

fn in_words_of(names: Names) -> impl TypedValueParser<Value = String> {
    StringValueParser::new().map(move |labels| {
        wording::adopt(names);
        labels
    })
}
