//! What a certificate proves, its proof page by page, and games against its strategies.

use std::cell::RefCell;
use std::rc::Rc;

use mbd_certificate::{AnyReader, Error as Unreadable};
use mbd_checker::Checked;
use mbd_drawing::{Layout, Notation, Panel};
use mbd_engine::{Duel, Error, Induction, Player, Value};
use mbd_prose::{Claims, Statement, Tour, Unconfirmed, promise};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::drawing::Drawing;
use crate::scene::{Look, Move};

thread_local! {
    /// The certificate that was checked last, if it was accepted and has theorems.
    static KEPT: RefCell<Option<Rc<Induction>>> = const { RefCell::new(None) };
}

fn kept() -> Result<Rc<Induction>> {
    Ok(KEPT.with_borrow(Clone::clone).ok_or("open the certificate again")?)
}

/// Whether the first line is a certificate's, of any version.
pub fn is_certificate(bytes: &[u8]) -> bool {
    matches!(AnyReader::new(bytes), Ok(_) | Err(Unreadable::Newer(_)))
}

#[derive(Serialize)]
pub struct Proved {
    /// What each statement is about, and what it says.
    rows: Vec<(String, Vec<String>)>,
    legend: Vec<String>,
    /// Its lemmas with runs, if it has theorems.
    lemmas: Option<usize>,
}

pub fn check(name: &str, bytes: &[u8]) -> Result<Proved> {
    KEPT.take();
    let rejected = |why| Error::Rejected(format!("{name}: {why}"));
    if !matches!(AnyReader::new(bytes), Ok(AnyReader::Theorems(_)))
        && let Checked::Claims(lines) = mbd_checker::check_any(bytes).map_err(rejected)?
    {
        let Claims { rows, legend } = Claims::new(&lines).map_err(rejected)?;
        let rows = rows.into_iter().map(|[about, says]| (about, vec![says])).collect();
        return Ok(Proved { rows, legend, lemmas: None });
    }
    let induction = Induction::check(bytes).map_err(rejected)?;
    let stated = |theorem| Statement::checked(theorem, induction.motif().count);
    let mut statements = Vec::from_iter(induction.theorems().iter().map(stated));
    let legend = Unconfirmed::replace(&mut statements);
    let rows = statements.iter().map(|statement| (statement.subject(), statement.values()));
    let proved = Proved { rows: rows.collect(), legend, lemmas: Some(induction.shapes().len()) };
    KEPT.set(Some(induction.into()));
    Ok(proved)
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Page {
    Method,
    Start,
    Lemma(usize),
}

pub fn page(page: Page) -> Result<String> {
    let induction = kept()?;
    let (tour, lemmas) = (Tour(&induction), induction.shapes().len());
    Ok(match page {
        Page::Method => tour.method(),
        Page::Start => tour.start()?,
        Page::Lemma(number) => {
            tour.lemma(number).ok_or_else(|| format!("the lemmas are numbered 1 to {lemmas}"))?
        }
    })
}

#[derive(Deserialize)]
pub struct Challenge {
    theorem: usize,
    n: u32,
    you: Player,
    /// The visitor's own.
    moves: Vec<usize>,
}

#[derive(Serialize)]
pub struct Round {
    drawing: Drawing,
    vertices: Vec<Look>,
    history: Vec<Move>,
    promise: String,
    /// Who has won and how, once the game is over.
    ending: Option<String>,
}

pub fn duel(Challenge { theorem, n, you, moves }: Challenge) -> Result<Round> {
    let start = Duel::new(kept()?, theorem, n, you.opponent())?;
    let duel = moves.into_iter().try_fold(start, |duel, vertex| duel.after(vertex))?;
    let (problem, state) = (duel.problem(), duel.state());
    let notation = Notation::new(problem.clone());
    let value = |winner| match winner {
        Player::Dominator => Value::Finite(state.spent()),
        Player::Staller => Value::Infinite,
    };
    Ok(Round {
        drawing: Drawing::new(problem.graph.labels(), &Layout::of(problem)),
        vertices: Look::all(Panel::of_state(&notation, state, &[])),
        history: Move::history(&notation, state),
        promise: promise(you.opponent(), duel.bound(), problem.variant.rules.count),
        ending: state.winner().map(|winner| notation.verdict(value(winner).into())),
    })
}
