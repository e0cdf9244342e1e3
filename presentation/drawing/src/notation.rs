//! How players, turns and values are written for people.

use itertools::Itertools;
use mbd_engine::{
    Bounds, Count, Explanation, Game, Graph, Player, Problem, Rules, State, Turn, Value, Variant,
};
use mbd_graphs::Spec;

use crate::Layout;

/// What has happened to a vertex.
#[derive(Clone, Copy, Default)]
pub struct Status {
    /// Who has claimed it.
    pub owner: Option<Player>,
    /// Whether it needs no more dominating.
    pub dominated: bool,
}

/// What the players are called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Names {
    /// As on a graph.
    #[default]
    DominatorStaller,
    /// As on a hypergraph, where Staller is Maker.
    MakerBreaker,
    /// As in the resolving game.
    ResolverSpoiler,
}

impl Names {
    /// These names, unless `game` has its own.
    #[must_use]
    pub fn in_game(self, game: Game) -> Self {
        if game == Game::Resolving { Self::ResolverSpoiler } else { self }
    }

    /// One player's name.
    pub fn of(self, player: Player) -> &'static str {
        match (self, player) {
            (Self::MakerBreaker, Player::Dominator) => "Breaker",
            (Self::MakerBreaker, Player::Staller) => "Maker",
            (Self::ResolverSpoiler, _) => Game::Resolving.title(player),
            (Self::DominatorStaller, _) => player.title(),
        }
    }

    /// A title, or a part of it such as `count staller; dominator a1`, with these names. Only whole
    /// phrases change, which a hypergraph's labels cannot hold, as they have no spaces.
    pub fn reword(self, text: &str) -> String {
        let mut text = format!("({text}");
        for player in [Player::Dominator, Player::Staller] {
            let (old, new) = (player.title(), self.of(player));
            for phrase in ["count _", "skip _", "(_ ", "; _ "] {
                let with = |name: &str| phrase.replace('_', &name.to_lowercase());
                text = text.replace(&with(old), &with(new));
            }
            for phrase in ["_ first", "_ wins"] {
                text = text.replace(&phrase.replace('_', old), &phrase.replace('_', new));
            }
        }
        text.split_off(1)
    }
}

/// Writes the turns and values of one problem.
#[derive(Clone, Debug)]
pub struct Notation {
    problem: Problem,
    spec: Option<Spec>,
    names: Names,
}

impl Notation {
    /// The notation with the game's own names for the players.
    pub fn new(problem: Problem) -> Self {
        Self { names: Names::default().in_game(problem.variant.game), problem, spec: None }
    }

    /// The same for the graph of `spec`, which unlike a problem's name may mention files.
    #[must_use]
    pub fn named(mut self, spec: &Spec) -> Self {
        self.problem.name = spec.to_string();
        Self { spec: Some(spec.clone()), ..self }
    }

    /// The same with these names for the players, unless the game has its own.
    #[must_use]
    pub fn with_names(self, names: Names) -> Self {
        Self { names: names.in_game(self.variant().game), ..self }
    }

    /// The game and its rules.
    pub fn variant(&self) -> Variant {
        self.problem.variant
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.problem.variant.rules
    }

    /// A player's name.
    pub fn name(&self, player: Player) -> &'static str {
        self.names.of(player)
    }

    /// Whether the sets are neighbourhoods, so that a vertex can be dominated.
    pub fn has_domination(&self) -> bool {
        self.graph().hyperedges().is_none() && self.variant().game != Game::Resolving
    }

    /// The graph, with its marks.
    pub fn graph(&self) -> &Graph {
        &self.problem.graph
    }

    /// The name of the graph.
    pub fn graph_name(&self) -> &str {
        &self.problem.name
    }

    /// Where the vertices go.
    pub fn layout(&self) -> Layout {
        let named = self.spec.as_ref().map(|spec| Layout::new(spec, self.graph()));
        named.unwrap_or_else(|| Layout::of(&self.problem))
    }

    /// The status of each vertex, after the turns of `state`.
    pub fn statuses(&self, state: &State) -> Vec<Status> {
        let (graph, game) = (self.graph(), self.variant().game);
        let mut all = vec![Status::default(); graph.order()];
        let before = [(Player::Dominator, graph.dominator()), (Player::Staller, graph.staller())];
        let played = state.history().iter().map(|(player, turn)| (*player, turn.as_slice()));
        for (player, vertices) in before.into_iter().chain(played) {
            vertices.iter().for_each(|&vertex| all[vertex].owner = Some(player));
        }
        if self.has_domination() {
            for vertex in 0..graph.order() {
                let itself = game.is_closed().then_some(&vertex);
                let mut around = graph.neighbours(vertex).iter().chain(itself);
                all[vertex].dominated = graph.dominated().contains(&vertex)
                    || around.any(|&near| all[near].owner == Some(Player::Dominator));
            }
        }
        all
    }

    /// The game, as in `ladder:5 (bias 2:1), Staller first`.
    pub fn title(&self, first: Player) -> String {
        let variant = self.variant().to_string();
        let variant = if variant.is_empty() { variant } else { format!(" ({variant})") };
        let rest = self.names.reword(&format!("{variant}, {} first", first.title()));
        format!("{}{rest}", self.graph_name()).replace(char::is_control, " ")
    }

    /// The game and its value, as a sentence.
    pub fn headline(&self, explanation: &Explanation) -> String {
        let Explanation { start, bounds, .. } = explanation;
        let first = start.history().first().map_or(start.mover(), |(player, _)| *player);
        format!("{}: {}.", self.title(first), self.verdict(*bounds))
    }

    /// A value in a character or two or, where nothing is counted, the winner's initial.
    pub fn short_value(&self, bounds: Bounds) -> String {
        let rules = self.rules();
        match (bounds.exact(), bounds.winner(rules)) {
            (None, _) => "?".to_owned(),
            (_, Some(winner)) if rules.count == Count::None => self.name(winner)[..1].to_owned(),
            (Some(Value::Infinite), _) => "∞".to_owned(),
            (Some(finite), _) => finite.to_string(),
        }
    }

    /// The labels of these vertices.
    pub fn labels(&self, vertices: &[usize]) -> Vec<&str> {
        vertices.iter().map(|&vertex| self.graph().labels()[vertex].as_str()).collect()
    }

    /// A turn, as in `u1+v2` or `pass`.
    pub fn turn(&self, turn: &[usize]) -> String {
        if turn.is_empty() { "pass".to_owned() } else { self.labels(turn).join("+") }
    }

    /// The turns so far, as in `D u2, S v2`.
    pub fn line(&self, state: &State) -> String {
        let turn = |(player, turn): &(Player, Turn)| {
            format!("{:.1} {}", self.name(*player), self.turn(turn))
        };
        state.history().iter().map(turn).join(", ")
    }

    /// Who has won and how, as a clause, once the game is over.
    pub fn ending(&self, state: &State) -> Option<String> {
        let won = state.winner()? == state.rules().minimiser();
        let value = if won { Value::Finite(state.spent()) } else { Value::Infinite };
        let unpaid = state.owes_pass() && state.position().sets().is_empty();
        let him = self.name(Player::Dominator);
        let why = unpaid.then(|| format!(", since {him} finished without passing"));
        Some(self.verdict(value.into()) + &why.unwrap_or_default())
    }

    /// A value as a clause, such as `Dominator wins in 4 moves`.
    pub fn verdict(&self, bounds: Bounds) -> String {
        let Some(winner) = bounds.winner(self.rules()).map(|player| self.name(player)) else {
            return "the winner is not known".to_owned();
        };
        let noun = if self.rules().is_unbiased() { "move" } else { "turn" };
        match bounds.upper {
            Value::Finite(most) if self.rules().count != Count::None => {
                let least =
                    bounds.exact().map_or(format!("{} to ", bounds.lower), |_| String::new());
                format!("{winner} wins in {least}{most} {noun}{}", if most == 1 { "" } else { "s" })
            }
            _ => format!("{winner} wins"),
        }
    }
}
