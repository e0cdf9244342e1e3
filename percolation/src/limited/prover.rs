//! Writes the traps and refuges of `docs/percolation-certificates.md`, with the search as its guide.

use ahash::AHashMap;
use mbd_certificate::Line;
use mbd_certificate::limited::Statement;
use mbd_certificate::percolation::Ref;

use super::flow_grid::{Flow, FlowGrid};
use super::position::{Edges, Position, has, inverse, turned};
use super::search::{Halt, Search, Verdict};
use crate::{Edge, Rounds};

/// How many lines are remembered for reuse. Forgetting one only repeats it.
const REMEMBERED: usize = 1 << 18;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sort {
    Trap,
    Refuge,
}

pub(super) struct Prover<'a> {
    search: &'a Search<'a>,
    sink: &'a mut (dyn FnMut(Line) + Send),
    /// The number and the zone of each line.
    written: AHashMap<(Sort, Position, u32), (u64, Edges)>,
    counts: [u64; 2],
}

impl<'a> Prover<'a> {
    pub fn new(search: &'a Search<'a>, sink: &'a mut (dyn FnMut(Line) + Send)) -> Self {
        Self { search, sink, written: AHashMap::new(), counts: [0; 2] }
    }

    /// Writes the proofs of both bounds, and the claim.
    pub fn claim(&mut self, Rounds { lower, upper }: Rounds) -> Result<(), Halt> {
        let start = Position::start(self.search.game);
        let escape = (lower > 1).then(|| self.survive(&start, lower - 1)).transpose()?;
        let enclosure = upper.map(|upper| self.line(Sort::Trap, &start, upper)).transpose()?;
        let numbers = [escape.map(|(line, _)| line.0), enclosure.map(|(line, _)| line.0)];
        (self.sink)(self.search.game.claim(Rounds { lower, upper }, numbers));
        Ok(())
    }

    /// The refuge that Maker moves to.
    fn survive(&mut self, position: &Position, rounds: u32) -> Result<(Ref, Verdict), Halt> {
        let Verdict { survives: true, turn, .. } = self.search.best_turn(position, rounds)? else {
            return Err(Halt::Contradiction);
        };
        let (reference, zone) = self.line(Sort::Refuge, &position.spend(&turn), rounds)?;
        Ok((reference, Verdict::before(true, &zone, &turn)))
    }

    /// A line that covers the position, and its zone.
    fn line(&mut self, sort: Sort, position: &Position, rounds: u32) -> Result<(Ref, Edges), Halt> {
        let (image, symmetry) = position.canonical();
        let key = (sort, image, rounds);
        let (number, zone) = match self.written.get(&key) {
            Some(known) => known.clone(),
            None => {
                let (line, zone) = match sort {
                    Sort::Trap => self.trap(&key.1, rounds)?,
                    Sort::Refuge => self.refuge(&key.1, rounds)?,
                };
                (self.sink)(line);
                let number = self.counts[sort as usize];
                self.counts[sort as usize] += 1;
                if self.written.len() == REMEMBERED {
                    self.written.clear();
                }
                self.written.insert(key, (number, zone.clone()));
                (number, zone)
            }
        };
        Ok(((number, inverse(symmetry)), turned(&zone, inverse(symmetry))))
    }

    /// The line gives Maker every edge within her territory that Breaker does not rely on.
    fn trap(&mut self, position: &Position, rounds: u32) -> Result<(Line, Edges), Halt> {
        let search = self.search;
        let mut uses = Vec::new();
        let verdict = search.every_turn(position, rounds, &mut |after, board, cut| {
            let Verdict { survives: false, turn, .. } =
                search.best_take(after, board, cut, rounds)?
            else {
                return Err(Halt::Contradiction);
            };
            let (reference, zone) =
                self.line(Sort::Trap, &after.take(search.game, &turn), rounds - 1)?;
            uses.push(reference);
            Ok(Verdict::before(false, &zone, &turn))
        })?;
        if verdict.survives {
            return Err(Halt::Contradiction);
        }
        let board = FlowGrid::new(search.game.kind, position);
        let mut maker = board.reach();
        maker.retain(|&edge| {
            board.surrounds(edge) && !has(&verdict.zone, edge) && !has(&position.breaker, edge)
        });
        let wider = Position { maker, ..position.clone() };
        Ok((Line::Trap(self.statement(&wider, rounds, uses)), verdict.zone))
    }

    /// The line gives Breaker every edge in reach that Maker does not rely on.
    fn refuge(&mut self, position: &Position, rounds: u32) -> Result<(Line, Edges), Halt> {
        let search = self.search;
        let mut board = FlowGrid::new(search.game.kind, position);
        let mut uses = Vec::new();
        let zone = match board.flow(search.game.breaker * rounds) {
            Flow::Paths(paths) => paths,
            Flow::Cut(cut) if cut.len() <= search.game.breaker as usize => {
                return Err(Halt::Contradiction);
            }
            Flow::Cut(cut) => {
                let mut reply = |next: &Position| {
                    let (reference, verdict) = self.survive(next, rounds - 1)?;
                    uses.push(reference);
                    Ok(verdict)
                };
                search.every_take(position, &board, &cut, &mut reply)?.zone
            }
        };
        let mut breaker = board.reach();
        breaker.retain(|&edge| !has(&zone, edge) && !has(&position.maker, edge));
        let wider = Position { breaker, ..position.clone() };
        Ok((Line::Refuge(self.statement(&wider, rounds, uses)), zone))
    }

    fn statement(&self, position: &Position, rounds: u32, uses: Vec<Ref>) -> Statement {
        let numbers = |edges: &[Edge]| edges.iter().map(|edge| edge.number()).collect();
        let (game, bias) = self.search.game.written();
        let (maker, breaker) = (numbers(&position.maker), numbers(&position.breaker));
        let (bank, rounds) = (position.bank as u8, rounds as u8);
        Statement { game, bias, maker, breaker, bank, rounds, uses }
    }
}
