//! A theorem's family in either version, and its graph at one n.

use std::collections::{BTreeSet, HashMap, HashSet};

use mbd_certificate::theorem::{self, Case, Theorem};
use mbd_core::Game;

use super::cases::{Lie, Start};
use super::{name, named, strip};
use crate::names::{self, Graph, Pattern, Room, Vertex};
use crate::rejection::{Rejection, Result, need, reject};

/// The limit on the sum of the squares of the orders of the graphs that a file calls for.
const MAX_BUILT: usize = 1 << 30;
/// A name is tested at so many n past the last that a claim could have.
const FURTHER: usize = 3;

/// That sum so far.
#[derive(Default)]
pub struct Budget(usize);

impl Budget {
    pub fn spend(&mut self, order: usize) -> Result {
        self.0 += order * order;
        need!(self.0 <= MAX_BUILT, "the graphs that the cases call for are past the limit");
        Ok(())
    }
}

/// The graphs that a theorem is about.
pub struct Family<'a> {
    theorem: &'a Theorem,
    source: Source<'a>,
}

enum Source<'a> {
    /// With its name, unless that says nothing.
    Data(&'a theorem::Strip, Option<Pattern>),
    Version2(names::Strip),
}

impl<'a> Family<'a> {
    /// Reads the strip and the name, but does not compare them.
    pub fn new(theorem: &'a Theorem) -> Result<Self> {
        let source = if let Some(data) = &theorem.strip {
            strip::well_formed(data)?;
            let unconfirmed = |why| Rejection::new(format!("the name cannot be confirmed: {why}"));
            Source::Data(data, Pattern::new(&theorem.graph).map_err(unconfirmed)?)
        } else {
            Source::Version2(names::Strip::new(&theorem.graph, &theorem.files)?)
        };
        Ok(Self { theorem, source })
    }

    fn pattern(&self) -> Option<&Pattern> {
        match &self.source {
            Source::Data(_, pattern) => pattern.as_ref(),
            Source::Version2(strip) => Some(&strip.pattern),
        }
    }

    /// Whether the name and the marks by label say which graphs these are.
    pub fn is_named(&self) -> bool {
        self.pattern().is_some()
    }

    /// Its name, in the normal spelling if it has one.
    pub fn name(&self) -> &str {
        self.pattern().map_or(&self.theorem.graph, |pattern| &pattern.name)
    }

    /// The name of the graph at n. One that says nothing gives one that says nothing.
    pub fn name_at(&self, n: usize) -> String {
        if let Some(pattern) = self.pattern() {
            return pattern.name_at(n);
        }
        let name = self.name();
        let splits = name.rmatch_indices('n').map(|(i, _)| (&name[..i], &name[i + 1..]));
        let mut splits = splits.filter(|(before, after)| {
            before.ends_with([':', ',', 'x']) && after.starts_with([')', ',', 'x'])
        });
        let at_n = splits.next().map(|(before, after)| format!("{before}{n}{after}"));
        at_n.filter(|name| names::names_file(name)).unwrap_or_else(|| name.to_owned())
    }

    fn columns(&self, data: &theorem::Strip, n: usize) -> Result<usize> {
        let added = n.checked_sub(self.theorem.from.into());
        let added = added.ok_or_else(|| Rejection::new("it lies before the theorem"))?;
        Ok(usize::from(data.columns) + added)
    }

    /// Requires that a strip that is given as data be what its name says.
    pub(super) fn confirm_name(&self, budget: &mut Budget) -> Result {
        let Source::Data(data, Some(pattern)) = &self.source else { return Ok(()) };
        let (from, most) = (usize::from(self.theorem.from), Room::CLAIM.order());
        let order = |added| strip::order(data, usize::from(data.columns) + added);
        let fitting = (0..).take_while(|&added| order(added) <= most).count();
        need!(from <= most && fitting > 0, "the name cannot be confirmed: it begins too late");
        (from..from + fitting + FURTHER).try_for_each(|n| {
            budget.spend(order(n - from))?;
            let member = Member::new(self, Room::OPEN_CASE, n)?;
            let compared = name::compare(pattern, self.theorem, n, &member);
            compared.map_err(|r| r.within(format!("the name at n = {n}")))
        })
    }

    /// Requires that every instance of an open case be the family's game.
    pub(super) fn open_case(
        &self,
        case: &Case,
        (start, lie): (&Start, &Lie),
        budget: &mut Budget,
    ) -> Result {
        match &self.source {
            Source::Data(data, _) => {
                let columns = self.columns(data, case.n.into())?;
                strip::open_case(data, self.theorem.game, columns, start, lie)
            }
            Source::Version2(strip) => {
                named::open_case((strip, self.theorem), case, (start, lie), budget)
            }
        }
    }
}

/// A strip has the same rows at every n. A fixed vertex has column 0, and a row of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub column: usize,
    pub row: usize,
}

pub struct Member {
    pub graph: Graph,
    pub places: Vec<Place>,
    vertices: HashMap<Place, usize>,
    /// Dominator's vertices, Staller's and the dominated ones.
    pub marks: [BTreeSet<usize>; 3],
    total: bool,
}

impl Member {
    pub fn new(family: &Family, room: Room, n: usize) -> Result<Self> {
        match &family.source {
            Source::Data(data, _) => {
                let parts = strip::unfolded(data, room, family.columns(data, n)?);
                Self::checked(parts.map_err(Self::unbuilt(n))?, family.theorem.game, n)
            }
            Source::Version2(strip) => Ok(named::member((strip, family.theorem), room, n)?.0),
        }
    }

    pub(super) fn unbuilt(n: usize) -> impl Fn(&'static str) -> Rejection {
        move |why| Rejection::new(format!("the graph at n = {n} cannot be built: {why}"))
    }

    pub(super) fn checked(
        (graph, places, marks): (Graph, Vec<Place>, [BTreeSet<usize>; 3]),
        game: Game,
        n: usize,
    ) -> Result<Self> {
        let labels: HashSet<_> = graph.vertices.iter().map(|vertex| &vertex.label).collect();
        need!(labels.len() == places.len(), "two vertices at n = {n} have the same label");
        if let Some(&v) = marks[0].intersection(&marks[1]).next() {
            let label = &graph.vertices[v].label;
            reject!("both players have claimed {label:?} at n = {n}");
        }
        let total = match game {
            Game::Domination => false,
            Game::Total => true,
            Game::Resolving => reject!("no theorem is about the resolving game"),
        };
        let vertices = places.iter().copied().zip(0..).collect();
        Ok(Self { graph, places, vertices, marks, total })
    }

    /// The marks that a name gives to its graph.
    pub(super) fn own_marks(graph: &Graph) -> [BTreeSet<usize>; 3] {
        let own = |marked: fn(&Vertex) -> bool| {
            graph.all().filter(|&v| marked(&graph.vertices[v])).collect()
        };
        [BTreeSet::new(), own(|v| v.staller), own(|v| v.dominated)]
    }

    pub fn vertex_at(&self, place: Place) -> Option<usize> {
        self.vertices.get(&place).copied()
    }

    /// A vertex's set in the starting position, if it has one.
    pub(super) fn set_of(&self, v: usize) -> Option<Vec<usize>> {
        let [his, hers, dominated] = &self.marks;
        let mut set = Vec::from_iter(self.graph.neighbours(v).chain((!self.total).then_some(v)));
        let is_hit = dominated.contains(&v) || set.iter().any(|v| his.contains(v));
        set.retain(|v| !hers.contains(v));
        (!is_hit).then_some(set)
    }

    /// The sets of the starting position.
    pub fn sets(&self) -> Vec<Vec<usize>> {
        self.graph.all().filter_map(|v| self.set_of(v)).collect()
    }
}
