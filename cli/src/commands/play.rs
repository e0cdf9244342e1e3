//! `play`: a game against the solver, one line at a time, from a terminal or a pipe.

use std::io::{self, BufRead, IsTerminal, Write};
use std::time::Duration;

use clap::Args;
use mbd_drawing::{Layout, Notation};
use mbd_engine::{Illegal, MAX_TURNS, Player, State, Turn};
use mbd_prose::phrases::one_line;
use mbd_report::explanation;
use mbd_report::notation::describe;
use mbd_report::pictures::terminal;
use mbd_runner::analysis::Analyst;
use mbd_runner::{Error, Observer, Progress, Settings, parse_time};

use crate::exit::Exit;
use crate::message::{printable, say, show_line, warn};
use crate::options::{Choices, First, GameArgs, who};

const EXAMPLES: &str = "\
Examples:
  mbd play ladder:6
  mbd play petersen:5,2 --as staller --first staller
  mbd play grid:6x6 --bias 2:1 --move-limit 5s";
const HELP: &str = "Type a vertex (under a bias, the whole turn), or pass, hint, moves, undo, board, \
                    help or quit.\nIf a vertex has a command's name, write the command as /hint.";

const SIDES: Choices<Player> = &[(Player::Dominator, ""), (Player::Staller, "")];

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("first", |arg| arg.help("Who starts [default: dominator]")))]
pub struct PlayArgs {
    /// Your side
    #[arg(long = "as", value_name = "WHO", default_value = "dominator", value_parser = who(SIDES))]
    side: Player,
    #[command(flatten)]
    game: GameArgs,
    /// Let the solver guess when a move or a hint has taken this long, such as 5s
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    #[arg(help_heading = "Running")]
    move_limit: Option<Duration>,
}

pub fn play(args: PlayArgs) -> Result<Exit, Error> {
    let refuse = |why: &str| Err(Error::Input(why.to_owned()));
    let [first] = args.game.start.first.unwrap_or(First::Dominator).players()[..] else {
        return refuse("a game has one first player: dominator or staller");
    };
    if args.game.graph == "-" {
        return refuse("play reads moves from standard input, so the graph must be in a file");
    }
    let (user, method) = (args.side, args.game.method);
    let (notation, board, settings) = args.game.read()?;
    // A game keeps nothing, so the watchdog ends it; the solver must not turn to guessing first.
    let unlimited = Settings { time_limit: None, interrupt: Default::default(), ..settings };
    let settings = Settings { row_limit: args.move_limit, ..unlimited };
    let state = State::new(board.position()?, notation.rules(), first);
    let layout = notation.layout();
    let mut game = Match { notation, layout, user, state, earlier: Vec::new() };
    let mut progress = ProgressLines { next: 0.0 };
    Analyst::with(&settings, method, &mut progress, |analyst| game.run(analyst))?;
    Ok(Exit::Done)
}

struct Match {
    notation: Notation,
    layout: Layout,
    user: Player,
    state: State,
    /// The state before each of the user's turns.
    earlier: Vec<State>,
}

impl Match {
    fn run(&mut self, analyst: &mut Analyst) -> Result<(), Error> {
        let title = self.notation.title(self.state.mover());
        tell(&format!(
            "{title}. You are {}.\n{HELP}\n{}",
            self.notation.name(self.user),
            terminal::legend(&self.notation)
        ))?;
        self.answer(analyst)?;
        while let Some(line) = self.prompt()? {
            let (line, over) = (line.trim(), self.state.winner().is_some());
            let is_vertex = !over && self.notation.graph().vertex(line).is_some();
            let command = line.trim_start_matches('/').to_lowercase();
            match (is_vertex, command.as_str()) {
                (false, "") => {}
                (false, "quit" | "exit") => break,
                (false, "help" | "?") => {
                    tell(&format!("{HELP}\n{}", terminal::legend(&self.notation)))?
                }
                (false, "board") => self.show()?,
                (false, "undo") => self.undo()?,
                _ if over => tell(&self.objection(Illegal::Over))?,
                (false, "hint") => self.hint(analyst)?,
                (false, "moves") => self.moves(analyst)?,
                (false, "pass") => self.take(&[], analyst)?,
                _ => match self.parse(line) {
                    Ok(turn) => self.take(&turn, analyst)?,
                    Err(it) => tell(&format!("There is no vertex or command {it:?}. Try help."))?,
                },
            }
        }
        if self.state.winner().is_none() {
            tell("The game is left unfinished.")?;
        }
        Ok(())
    }

    /// The next line, or `None` at the end of the input.
    fn prompt(&self) -> Result<Option<String>, Error> {
        let terminal = io::stdin().is_terminal();
        if terminal {
            let who = if self.state.winner().is_some() {
                "undo or quit"
            } else {
                self.notation.name(self.user)
            };
            write!(io::stdout(), "{who}> ").and_then(|()| io::stdout().flush())?;
        }
        let mut line = Vec::new();
        let read = io::stdin().lock().read_until(b'\n', &mut line);
        if read.map_err(|cause| Error::about("standard input", cause))? == 0 {
            return Ok(if terminal { tell("").map(|()| None)? } else { None });
        }
        Ok(Some(String::from_utf8_lossy(&line).into_owned()))
    }

    /// Labels between spaces, commas or plus signs, or else the first word that is none. The
    /// longest label is matched first, since it may hold those characters itself.
    fn parse<'a>(&self, line: &'a str) -> Result<Turn, &'a str> {
        let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | '+');
        let labels = self.notation.graph().labels().iter().enumerate();
        let (mut rest, mut turn) = (line, Vec::new());
        while !rest.is_empty() {
            let found = (labels.clone().filter(|(_, label)| !label.is_empty()))
                .filter_map(|(vertex, label)| Some((vertex, rest.strip_prefix(label.as_str())?)))
                .filter(|(_, after)| after.chars().next().is_none_or(is_gap))
                .min_by_key(|(_, after)| after.len());
            let (vertex, after) = found.ok_or(rest.split(is_gap).next().unwrap_or(rest))?;
            turn.push(vertex);
            rest = after.trim_start_matches(is_gap);
        }
        Ok(turn)
    }

    fn take(&mut self, turn: &[usize], analyst: &mut Analyst) -> Result<(), Error> {
        match self.state.after(turn) {
            Ok(next) => {
                self.earlier.push(std::mem::replace(&mut self.state, next));
                self.answer(analyst)
            }
            Err(illegal) => tell(&self.objection(illegal)),
        }
    }

    fn objection(&self, illegal: Illegal) -> String {
        match illegal {
            Illegal::Over => "The game is over: undo or quit.".to_owned(),
            Illegal::Pass => {
                format!("{} may not pass now; see --skip.", self.notation.name(self.user))
            }
            Illegal::Length(1) => "A turn takes one vertex.".to_owned(),
            Illegal::Length(width) => format!("A turn takes {width} vertices, on one line."),
            Illegal::Taken(vertex) => {
                let label = self.notation.turn(&[vertex]);
                match self.notation.statuses(&self.state)[vertex].owner {
                    Some(owner) => format!("{label} is already {}'s.", self.notation.name(owner)),
                    None => format!("{label} is named twice."),
                }
            }
        }
    }

    /// Plays the solver's turn, if it has one, and shows the board.
    fn answer(&mut self, analyst: &mut Analyst) -> Result<(), Error> {
        if self.state.winner().is_none() && self.state.mover() != self.user {
            let advice = analyst.advise(&self.state, "Thinking")?;
            let turn = advice.or_guess(&self.state);
            let action = match turn.as_slice() {
                [] => "passes".to_owned(),
                turn => format!("plays {}", self.notation.turn(turn)),
            };
            let guess = if advice.best.is_none() { ", a guess at the move limit" } else { "" };
            tell(&format!("{} {action}{guess}.", self.notation.name(self.state.mover())))?;
            let next = self.state.after(&turn);
            self.state = next.map_err(|why| Error::Disagreement(self.objection(why)))?;
        }
        self.show()
    }

    fn hint(&self, analyst: &mut Analyst) -> Result<(), Error> {
        let advice = analyst.advise(&self.state, "Thinking")?;
        let turn = self.notation.turn(&advice.or_guess(&self.state));
        let kind = if advice.best.is_some() { "Hint" } else { "A guess" };
        tell(&format!("{kind}: {turn}. With best play, {}.", self.notation.verdict(advice.bounds)))
    }

    /// Lists the value of the whole game after each turn that the user could take.
    fn moves(&self, analyst: &mut Analyst) -> Result<(), Error> {
        tell(&match analyst.explain(&self.state, "Thinking")?.openings {
            Some(turns) => explanation::table(&self.notation, &self.state, &turns, "moves"),
            None => format!("There are over {MAX_TURNS} turns: too many to value. Try hint."),
        })
    }

    fn undo(&mut self) -> Result<(), Error> {
        let Some(state) = self.earlier.pop() else { return tell("There is nothing to undo.") };
        self.state = state;
        self.show()
    }

    fn show(&self) -> Result<(), Error> {
        let (notation, state) = (&self.notation, &self.state);
        let picture = terminal::draw(notation.graph(), &self.layout, &notation.statuses(state));
        tell(&format!("\n{picture}\n"))?;
        let him = self.notation.name(Player::Dominator);
        match notation.ending(state) {
            Some(ending) => tell(&format!("Game over: {ending}.")),
            None if state.owes_pass() => tell(&format!("{him} still has to pass.")),
            None if state.width() > 1 => tell(&format!("Claim {} vertices.", state.width())),
            None => Ok(()),
        }
    }
}

fn tell(text: &str) -> Result<(), Error> {
    Ok(show_line(printable(text))?)
}

/// Shows that a long search is alive, at doubling gaps. A bar would run into the prompt.
struct ProgressLines {
    next: f64,
}

impl Observer for ProgressLines {
    fn progress(&mut self, progress: &Progress) {
        if progress.seconds < 2.0 {
            self.next = 2.0;
        } else if progress.seconds >= self.next {
            self.next = 2.0 * progress.seconds;
            say(describe(progress));
        }
    }

    fn warning(&mut self, message: &str) {
        warn(one_line(message));
    }
}
