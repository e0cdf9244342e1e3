//! Backward induction over every position of a board: the cross-check that shares no game logic
//! with the search.
//!
//! A position gives each vertex to Dominator, to Staller or to nobody. A claim takes one free
//! vertex away, so the positions with `k` free vertices, a layer, depend only on the layer with
//! `k - 1`. The layers are filled from the full board back to the start, two at a time in mapped
//! files. Nothing is pruned: useless vertices are claimed, and every legal pass is tried.

mod game;
mod layer;
mod set_system;
mod symmetry;
#[cfg(test)]
mod tests;

use std::path::Path;

use mbd_core::{Bounds, Control, Count, Error, Player, Position, Rules, Value};

use self::game::End;
use self::layer::{Induction, Layer};
use self::set_system::{MAX_FREE, Mask, SetSystem, members};
use self::symmetry::Group;
use crate::Outcome;

/// Refuses, at once, a position whose layers cannot fit.
///
/// Two layers must fit in the folder `scratch`, and their indexes in `memory`. The layers do not
/// count against `memory`: the system pages them out as it needs.
pub(crate) fn admit(
    position: &Position,
    rules: Rules,
    memory: usize,
    scratch: &Path,
) -> Result<(), Error> {
    match end(position) {
        Some(_) => Ok(()),
        None => plan(position, rules, memory, scratch).map(drop),
    }
}

/// Solves `position` on the threads of the current rayon pool.
///
/// The start is valued last, so a stopped run knows only that a counted player needs a turn.
pub(crate) fn solve(
    position: &Position,
    rules: Rules,
    first: Player,
    memory: usize,
    scratch: &Path,
    control: &Control,
) -> Result<Outcome, Error> {
    let before = control.nodes();
    let outcome = |lower, upper, best_move| {
        let bounds = Bounds { lower, upper };
        control.report(bounds);
        Outcome { bounds, best_move, nodes: control.nodes() - before }
    };
    if let Some(end) = end(position) {
        let value = game::final_value(rules, end, first);
        return Ok(outcome(value, value, None));
    }
    let (board, group) = plan(position, rules, memory, scratch)?;
    let induction = Induction { board: &board, group: &group, rules, scratch, control };
    let induce = match game::width(rules, board.order) {
        2 => induce::<2>,
        4 => induce::<4>,
        8 => induce::<8>,
        16 => induce::<16>,
        32 => induce::<32>,
        _ => induce::<64>,
    };
    Ok(match induce(&induction, first)? {
        Some((value, turn)) => {
            outcome(value, value, Some(members(turn).map(|v| position.free()[v]).collect()))
        }
        None => outcome(Value::Finite((rules.count != Count::None).into()), Value::Infinite, None),
    })
}

/// The value of the start and a best turn, empty for a pass; or nothing, if the run was stopped.
fn induce<const W: usize>(
    induction: &Induction<'_>,
    first: Player,
) -> Result<Option<(Value, Mask)>, Error> {
    let &Induction { board, rules, .. } = induction;
    let after_opening = board.order - game::turn_length(rules, first, board.order);
    let mut openings = Vec::new();
    let mut below: Option<Layer<W>> = None;
    for free in 0..=board.order {
        let Some(layer) = induction.layer(free, below.as_ref())? else {
            return Ok(None);
        };
        if free == after_opening {
            openings = induction.openings(&layer, first);
        }
        below = Some(layer);
    }
    Ok(below.map(|start| {
        let value = game::start_value(rules, first, start.cells()[0]);
        let best = openings
            .into_iter()
            .filter(|&(_, cell)| game::opening_value(rules, first, cell) == value);
        let turn = best.map(|(turn, _)| turn).min().unwrap_or(0);
        // A turn that ends the game stops there, so it keeps only the vertices that it needs.
        let trim = |turn: Mask, vertex: usize| {
            Some(turn & !(1 << vertex))
                .filter(|&rest| board.is_ended_by(first, rest))
                .unwrap_or(turn)
        };
        (value, members(turn).fold(turn, trim))
    }))
}

fn end(position: &Position) -> Option<End> {
    End::of(!position.sets().is_empty(), position.sets().iter().any(Vec::is_empty))
}

fn plan(
    position: &Position,
    rules: Rules,
    memory: usize,
    scratch: &Path,
) -> Result<(SetSystem, Group), Error> {
    let board = SetSystem::new(position)
        .ok_or(Error::RetrogradeTooWide { free: position.free().len(), limit: MAX_FREE })?;
    let group = Group::of(&board);
    let blocks = group.orbit_counts();
    let peak = |block_bytes: &dyn Fn(usize) -> u64| {
        let layer = |free: usize| blocks[free] * block_bytes(board.order - free);
        (0..board.order).map(|free| layer(free) + layer(free + 1)).max().unwrap_or(0)
    };
    let fit = |resource, needed, available| {
        if needed <= available {
            return Ok(());
        }
        Err(Error::RetrogradeTooLarge { resource, needed, available })
    };
    let files = peak(&|taken| (game::width(rules, board.order) as u64) << taken);
    let space = mbd_storage::free_space(scratch).map_err(scratch_error)?;
    fit(format!("free space in {}", scratch.display()), files, space)?;
    fit("memory".to_owned(), peak(&|_| size_of::<Mask>() as u64), memory as u64)?;
    Ok((board, group))
}

fn scratch_error(error: mbd_storage::Error) -> Error {
    Error::Scratch(error.to_string())
}
