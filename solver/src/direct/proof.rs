//! The direct search's certificates. Each lemma is about only what lies in its zone.

use ahash::AHashMap;
use mbd_certificate::{Bound, Lemma, Proof, Replies, Rule as Step, Vertices};

use super::leaves::{self, Survey, Weighing};
use super::{Clock, Direct, UNLIMITED, sets};
use crate::Player::{Dominator, Staller};
use crate::hypergraph::Bits;
use crate::proof::{Halt, Proofs, rename};
use crate::range::INF;
use crate::turn::{Costs, Turn};
use crate::{Count, Player};

/// Writes the lemmas of one value.
struct Writer<'w, 'a, const W: usize> {
    direct: &'w mut Direct<'a, W>,
    /// Writes a lemma, and returns its number.
    sink: &'w mut dyn FnMut(Lemma) -> u64,
    hero: Player,
    /// For each position's key, its strongest lemma's clock and number.
    written: AHashMap<u128, (u16, u64)>,
}

impl<const W: usize> Direct<'_, W> {
    /// Proves both ends of the board's value.
    pub fn prove(
        &mut self,
        turn: Turn,
        value: u8,
        sink: &mut dyn FnMut(Lemma) -> u64,
    ) -> Result<Proofs, Halt> {
        let (start, minimiser) = (self.start.clone(), self.rules.minimiser());
        let mut half = |hero, turns: Option<u8>| {
            let Some(turns) = turns else { return Ok(Proof::new()) };
            let names = self.board.names.clone();
            // A set that he leaves gives a finite bound, so for his win every set must be in her reach.
            let clock =
                if value == INF { self.question(turn, turns) } else { self.clock(turn, turns) };
            let mut writer = Writer { direct: self, sink, hero, written: AHashMap::new() };
            let mut proof = writer.proof(&start, clock)?.0;
            rename(
                &mut proof,
                &std::array::from_fn(|vertex| names.get(vertex).map_or(0, |&name| name as u8)),
            );
            Ok(proof)
        };
        let upper = half(minimiser, Some(value).filter(|&value| value != INF))?;
        Ok(Proofs { upper, lower: half(minimiser.opponent(), value.checked_sub(1))? })
    }
}

impl<const W: usize> Writer<'_, '_, W> {
    /// A proof that the hero wins against the clock, and its zone if it is a lemma that would serve
    /// after other moves too.
    fn proof(&mut self, all: &[Bits<W>], clock: Clock) -> Result<(Proof, Option<Bits<W>>), Halt> {
        let verdict = self.direct.decide(all, clock).ok_or(Halt::Stopped)?;
        if verdict.winner != self.hero {
            return Err(Halt::Untrue);
        } else if all.first().is_none_or(|set| set.is_empty()) {
            return Ok((Proof::new(), None));
        }
        let in_reach = self.direct.in_reach(all, clock);
        if in_reach.is_empty() {
            return Ok((vec![Step::Smallest], None));
        }
        let needed = sets::ordered(in_reach.iter().filter_map(|&set| match self.hero {
            Dominator => Some(set & verdict.zone),
            Staller => sets::contains(verdict.zone, set).then_some(set),
        }));
        let (number, vertices) = (self.lemma(&needed, clock)?, sets::span(&needed));
        let is_general = self.hero == Staller || in_reach.len() == all.len();
        Ok((vec![Step::Use(vec![(number, list(vertices))])], is_general.then_some(vertices)))
    }

    fn lemma(&mut self, sets: &[Bits<W>], clock: Clock) -> Result<u64, Halt> {
        let (rules, key) = (self.direct.rules, self.direct.key(sets, clock));
        let is_minimiser = self.hero == rules.minimiser();
        let serves = |known: u16| {
            if is_minimiser { known <= clock.vertices } else { known >= clock.vertices }
        };
        if let Some(&(_, number)) = self.written.get(&key).filter(|known| serves(known.0)) {
            return Ok(number);
        } else if self.direct.thread.stopped() {
            return Err(Halt::Stopped);
        }
        let (vertices, mut names) = (sets::span(sets), [0; 256]);
        vertices.enumerate().for_each(|(name, vertex)| names[vertex] = name as u8);
        let mut proof = self.derive(sets, clock)?;
        rename(&mut proof, &names);

        let turns = match rules.count {
            Count::None => 0,
            _ => self.turns(clock),
        };
        let is_won = rules.count == Count::None || usize::from(turns) >= vertices.len().div_ceil(2);
        let bound = match is_minimiser {
            true => Bound::Finite(turns),
            false if is_won => Bound::Infinite,
            false => Bound::Finite(turns + 1),
        };
        let number = (self.sink)(Lemma {
            sets: sets
                .iter()
                .map(|set| Vertices(set.map(|vertex| names[vertex]).collect()))
                .collect(),
            count: rules.count,
            bias: rules.bias.into(),
            mover: clock.turn.mover,
            taken: clock.turn.taken,
            owed: false,
            hero: self.hero,
            bound,
            proof,
        });
        self.written.insert(key, (clock.vertices, number));
        Ok(number)
    }

    /// The turns that the minimiser can still begin.
    fn turns(&self, Clock { turn, vertices }: Clock) -> u16 {
        let (rules, minimiser) = (self.direct.rules, self.direct.rules.minimiser());
        let paid =
            if turn.mover == minimiser && turn.taken > 0 { rules.left(turn) as u16 } else { 0 };
        (vertices - paid) / u16::from(rules.bias.of(minimiser))
    }

    fn derive(&mut self, sets: &[Bits<W>], clock: Clock) -> Result<Proof, Halt> {
        let (rules, mover) = (self.direct.rules, clock.turn.mover);
        if let Some(step) = self.closing(sets, clock) {
            return Ok(vec![step]);
        }
        let survey = Survey::of(sets, Weighing::POTENTIAL);
        if self.hero == Dominator && self.direct.drops_twins() && survey.twins().next().is_some() {
            return self.by_twins(sets, clock, &survey);
        }
        let mut after = Vec::new();
        if mover == self.hero {
            let halt = |direct: &Direct<W>| {
                if direct.thread.stopped() { Halt::Stopped } else { Halt::Untrue }
            };
            let vertex = self.direct.winning_move(sets, clock).ok_or_else(|| halt(self.direct))?;
            sets::play(sets, mover, vertex, &mut after);
            let rest = self.proof(&after, self.direct.tick(clock))?.0;
            return Ok([Step::Move(vertex as u8)].into_iter().chain(rest).collect());
        }

        let within = Some(sets[0])
            .filter(|set| mover == Dominator && set.len() <= rules.bias.of(Staller).into());
        let (mut open, mut moves) =
            (survey.undominated(within.unwrap_or(survey.vertices)), Vec::new());
        while let Some(vertex) = open.max_by_key(|&vertex| survey.weights[vertex].to_bits()) {
            sets::play(sets, mover, vertex, &mut after);
            let (proof, zone) = self.proof(&after, self.direct.tick(clock))?;
            let answered = zone.map_or(Bits::EMPTY, |zone| open - zone) | Bits::one(vertex);
            open -= answered;
            moves.push((list(answered), proof));
        }
        Ok(vec![Step::Replies(Replies { moves, pass: None, within: within.map(list) })])
    }

    /// Dominator's proof from a lemma for each pair of twins, and one for the sets without them.
    fn by_twins(
        &mut self,
        sets: &[Bits<W>],
        clock: Clock,
        survey: &Survey<W>,
    ) -> Result<Proof, Halt> {
        let (mut parts, mut rest) = (Vec::new(), sets.to_vec());
        for pair in survey.twins() {
            parts.push((self.lemma(&[pair], Clock { turn: Turn::STALLER, ..clock })?, list(pair)));
            rest.retain(|set| !set.meets(pair));
        }
        // All the sets are in her reach, so the proof of the rest is one lemma, or nothing.
        if let Some(Step::Use(part)) = self.proof(&rest, clock)?.0.pop() {
            parts.extend(part);
        }
        Ok(vec![Step::Use(parts)])
    }

    /// A rule that ends the proof at once.
    fn closing(&self, sets: &[Bits<W>], clock: Clock) -> Option<Step> {
        let (rules, vertices) = (self.direct.rules, usize::from(clock.vertices));
        if self.hero == Staller {
            let packing: Vec<_> = leaves::packing(sets).take(vertices + 1).map(list).collect();
            return (rules.count == Count::Dominator && packing.len() > vertices)
                .then_some(Step::Packing(packing));
        }
        if rules.is_unbiased()
            && rules.count != Count::Dominator
            && leaves::potential(sets, clock.turn.mover)
        {
            return Some(Step::Potential);
        }
        let (size, mut groups) = (usize::from(rules.bias.of(Staller)) + 1, Vec::new());
        let most = if rules.count == Count::Dominator { clock.vertices } else { UNLIMITED };
        let found = leaves::pairing(sets, size, most, |group| groups.extend(list(group).0));
        found
            .filter(|_| rules.bias.dominator >= rules.bias.staller)
            .map(|_| Step::Pairing(Vertices(groups)))
    }
}

fn list<const W: usize>(vertices: Bits<W>) -> Vertices {
    Vertices(vertices.map(|vertex| vertex as u8).collect())
}
