//! The options that choose a variant of the game, and its start.

use clap::{Args, ValueEnum};
use mbd_runner::{Error, Game, Marks, Variant, Variants};
use mbd_solver::{Bias, Count, Player, Rules, Skip};

// One variant.
#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// Which sets Dominator has to hit
    #[arg(long, default_value = "domination")]
    game: GameArg,
    /// Whose moves are minimised
    #[arg(long, value_name = "WHO", default_value = "dominator")]
    count: CountArg,
    /// Vertices that Dominator and Staller claim a turn; the value counts turns begun
    #[arg(long, value_name = "D:S", default_value = "1:1", value_parser = bias)]
    bias: Bias,
    /// Who may pass; a pass is not counted
    #[arg(long, value_name = "WHO", default_value = "none")]
    skip: SkipArg,
}

impl RuleArgs {
    pub fn game(&self) -> Game {
        self.game.into()
    }

    /// The rules, if they make a game.
    pub fn rules(&self) -> Result<Rules, Error> {
        let Variant { rules, .. } =
            Variant::new(self.game(), self.count.into(), self.bias, self.skip.into());
        rules.validate()?;
        Ok(rules)
    }
}

// Every combination of some lists.
#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleLists {
    /// Which sets Dominator has to hit
    #[arg(long, value_name = "GAME,...", value_delimiter = ',')]
    game: Vec<GameArg>,
    /// Whose moves are minimised
    #[arg(long, value_name = "WHO,...", value_delimiter = ',')]
    count: Vec<CountArg>,
    /// Vertices that Dominator and Staller claim a turn; the value counts turns begun
    #[arg(long, value_name = "D:S,...", value_delimiter = ',', value_parser = bias)]
    bias: Vec<Bias>,
    /// Who may pass; a pass is not counted
    #[arg(long, value_name = "WHO,...", value_delimiter = ',')]
    skip: Vec<SkipArg>,
}

impl From<RuleLists> for Variants {
    fn from(lists: RuleLists) -> Self {
        Self {
            games: lists.game.into_iter().map(Into::into).collect(),
            counts: lists.count.into_iter().map(Into::into).collect(),
            biases: lists.bias,
            skips: lists.skip.into_iter().map(Into::into).collect(),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct StartArgs {
    /// Who starts [default: both]
    #[arg(long, value_name = "WHO")]
    pub first: Option<First>,
    /// Vertices that Dominator has claimed before play; they are not counted
    #[arg(long, value_name = "A,B")]
    dominator: Vec<String>,
    /// Vertices that Staller has claimed before play
    #[arg(long, value_name = "A,B")]
    staller: Vec<String>,
    /// Vertices that are dominated already, and may still be claimed
    #[arg(long, value_name = "A,B")]
    dominated: Vec<String>,
}

impl StartArgs {
    pub fn marks(self) -> Marks {
        Marks { dominator: self.dominator, staller: self.staller, dominated: self.dominated }
    }
}

#[derive(Clone, Copy, Default, ValueEnum)]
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

#[derive(Clone, Copy, ValueEnum)]
enum GameArg {
    /// The closed neighbourhoods
    Domination,
    /// The open neighbourhoods
    Total,
}

impl From<GameArg> for Game {
    fn from(game: GameArg) -> Self {
        match game {
            GameArg::Domination => Self::Domination,
            GameArg::Total => Self::Total,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum CountArg {
    /// Dominator's, which gives γ_MB
    Dominator,
    /// Staller's, which gives γ_SMB
    Staller,
    /// Nobody's: the winner alone
    None,
}

impl From<CountArg> for Count {
    fn from(count: CountArg) -> Self {
        match count {
            CountArg::Dominator => Self::Dominator,
            CountArg::Staller => Self::Staller,
            CountArg::None => Self::None,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum SkipArg {
    /// Nobody may pass
    None,
    /// Dominator may pass
    Dominator,
    /// Staller may pass
    Staller,
    /// Dominator has to pass once, and loses if he finishes before that
    Must,
}

impl From<SkipArg> for Skip {
    fn from(skip: SkipArg) -> Self {
        match skip {
            SkipArg::None => Self::None,
            SkipArg::Dominator => Self::Dominator,
            SkipArg::Staller => Self::Staller,
            SkipArg::Must => Self::Must,
        }
    }
}

fn bias(text: &str) -> Result<Bias, &'static str> {
    let bias = text.split_once(':').and_then(|(his, hers)| {
        Some(Bias { dominator: his.trim().parse().ok()?, staller: hers.trim().parse().ok()? })
    });
    bias.ok_or("expected two numbers from 1 to 255, such as 2:1")
}
