//! Following a proof to each of its ends, and naming what it does by rows and columns.
//!
//! Tracks are stretched and written out as `docs/theorem-certificates.md` says. The sets are not
//! followed: the checker has accepted the proof.

use std::collections::BTreeMap;

use itertools::Itertools;
use mbd_certificate::theorem::{Choice, Halve, Shape, Step, Use};
use mbd_certificate::{Lemma, Vertices};
use mbd_core::{Count, Player, Value};

use super::figure::{Figure, Run, Sets};
use super::linear::{Linear, Values};
use super::picture::Vertex;

/// The columns of the moves that cut a run in two, in the order of play.
pub const CUTS: [char; 8] = ['i', 'h', 'g', 'u', 'v', 'w', 'x', 'y'];

/// What proofs may use: the shapes, and the lemmas about ordinary positions.
pub struct Library<'a> {
    pub figures: BTreeMap<usize, Figure<'a>>,
    pub finite: &'a [Lemma],
}

/// One line of play, for the lengths that meet its conditions.
#[derive(Clone)]
pub struct Line {
    pub conditions: Vec<Condition>,
    /// The least values of the variables that do, but for those that compare two runs.
    pub least: Values,
    pub moves: Vec<Move>,
    /// Whether any run is left.
    pub has_runs: bool,
    /// Why some replies are left out, if any are.
    pub symmetry: Option<Symmetry>,
    pub end: End,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Condition {
    /// A run has its least length.
    Zero(Linear),
    /// It has at least that.
    NotNegative(Linear),
    /// Two runs have grown alike, so this is zero.
    Balanced(Linear),
    /// One run has grown no less than another, so this is not negative.
    Ahead(Linear),
}

/// A map of the columns that preserves a position.
#[derive(Clone)]
pub enum Symmetry {
    /// Some rotation takes any column to this one.
    Rotation(Linear),
    /// The numbers of a column and of its image have this sum.
    Reflection(Linear),
}

#[derive(Clone)]
pub struct Move {
    pub player: Player,
    pub vertex: Vertex,
    pub is_forced: bool,
}

#[derive(Clone)]
pub enum End {
    /// The game is over, or the goal has become trivial.
    Over,
    Parts(Parts),
    /// The opponent's options, each as the first move of one line or more.
    Replies(Vec<Line>),
}

/// What a position is compared with.
#[derive(Clone)]
pub struct Parts {
    pub shapes: Vec<Used>,
    pub finite: Option<Finite>,
}

/// The parts that have no run, taken together.
#[derive(Clone)]
pub struct Finite {
    pub bound: Value,
    /// Whether the bound needs the hero to start there.
    pub is_opened: bool,
    pub sets: Sets,
}

/// A shape that is laid on a position. Its runs are from left to right.
#[derive(Clone)]
pub struct Used {
    pub shape: usize,
    pub lengths: Vec<Linear>,
    /// Whether it may have as many vertices as the position had before the line's moves.
    pub is_as_large: bool,
    /// Whether the rows of its runs are to be permuted, column by column.
    pub is_twisted: bool,
    /// Where each run comes to lie: its columns from the left, but for some in the middle.
    pub runs: Vec<Vec<Vec<Vertex>>>,
    /// Each of its other vertices, and where it comes to lie.
    pub loose: Vec<[Vertex; 2]>,
}

impl Finite {
    /// The two side by side.
    pub fn with(self, other: Self, count: Count) -> Self {
        let bound = match (self.bound, other.bound) {
            (a, b) if count == Count::Staller => a.min(b),
            (Value::Finite(a), Value::Finite(b)) => Value::Finite(a + b),
            _ => Value::Infinite,
        };
        let (is_opened, sets) = (self.is_opened || other.is_opened, [self.sets, other.sets]);
        Self { bound, is_opened, sets: sets.concat() }
    }
}

impl Move {
    pub fn made(&self) -> (Player, &Vertex) {
        (self.player, &self.vertex)
    }
}

impl Line {
    /// Whether these values meet its conditions.
    pub fn holds(&self, values: &Values) -> bool {
        self.conditions.iter().all(|condition| match condition {
            Condition::Zero(excess) | Condition::Balanced(excess) => excess.at(values) == 0,
            Condition::NotNegative(excess) | Condition::Ahead(excess) => excess.at(values) >= 0,
        })
    }

    /// The values that do, with each variable at most so many periods above its least.
    pub fn samples(&self, period: u16, most: i64) -> Vec<Values> {
        let values = |(&name, &least): (&char, &i64)| {
            (0..=most).map(move |more| (name, least + more * i64::from(period)))
        };
        let all = self.least.iter().map(values).multi_cartesian_product().map(Values::from_iter);
        all.filter(|values| self.holds(values)).collect()
    }

    /// Whether it is about one position, and uses no shape.
    pub fn is_finite_check(&self) -> bool {
        match &self.end {
            End::Over => !self.has_runs,
            End::Parts(parts) => !self.has_runs && parts.shapes.is_empty(),
            End::Replies(lines) => lines.iter().all(Self::is_finite_check) && !self.has_runs,
        }
    }

    /// Whether some run has one length only.
    pub fn is_short_case(&self) -> bool {
        self.conditions.iter().any(|condition| matches!(condition, Condition::Zero(_)))
    }

    /// Itself, or each of its replies.
    pub fn branches(&self) -> &[Self] {
        if let End::Replies(replies) = &self.end { replies } else { std::slice::from_ref(self) }
    }

    /// The shapes that it uses, apart from those of its replies.
    pub fn used(&self) -> &[Used] {
        if let End::Parts(parts) = &self.end { &parts.shapes } else { &[] }
    }
}

#[derive(Clone)]
struct Track {
    vertices: Vec<u8>,
    /// The row in the picture of each of its own rows.
    rows: Vec<usize>,
    /// The numbers of its first column and its last.
    ends: [Linear; 2],
    /// 1 if it runs to the right, and -1 if to the left.
    way: i64,
    /// The variable that grows with it.
    variable: char,
    /// What a logarithm in the goal sees of it, when it is shortest.
    gauge: Option<i64>,
}

impl Track {
    fn columns(&self) -> usize {
        self.vertices.len() / self.rows.len()
    }

    /// By how many columns it is longer than it is at least.
    fn excess(&self) -> Linear {
        (self.ends[1].clone() - &self.ends[0]) * self.way + (1 - self.columns() as i64)
    }

    /// The number of a column, counted from the first end if it is among so many.
    fn number(&self, column: usize, front: usize) -> Linear {
        let (end, origin) = if column < front { (0, 0) } else { (1, self.columns() - 1) };
        self.ends[end].clone() + self.way * (column as i64 - origin as i64)
    }
}

#[derive(Clone)]
struct Walk<'a> {
    library: &'a Library<'a>,
    figure: &'a Figure<'a>,
    tracks: Vec<Track>,
    /// One for each vertex. It is final once the vertex is on no track.
    names: Vec<Vertex>,
    mover: Player,
    least: Values,
    /// The conditions other than the least lengths of the present tracks.
    settled: Vec<Condition>,
    moves: Vec<Move>,
}

/// The lines of a figure's proof, shortest runs first.
pub fn of(library: &Library, figure: &Figure) -> Vec<Line> {
    let rows = usize::from(figure.motif.rows);
    let track = |run: &Run| {
        let vertices = figure.shape.runs[run.track].0.clone();
        let ends = [0, vertices.len() - 1].map(|index| figure.vertex(vertices[index]).column);
        let way = (ends[1].at(&figure.least) - ends[0].at(&figure.least)).signum();
        let rows = vertices[..rows].iter().map(|&v| figure.vertex(v).row).collect();
        let gauge = figure.shape.log.as_ref().and_then(|log| log.gauges[run.track]);
        Track { vertices, rows, ends, way, variable: run.variable, gauge: gauge.map(i64::from) }
    };
    let walk = Walk {
        library,
        figure,
        tracks: figure.runs.iter().sorted_by_key(|run| run.track).map(track).collect(),
        names: (0..figure.size()).map(|v| figure.vertex(v as u8)).collect(),
        mover: figure.shape.mover,
        least: figure.least.clone(),
        settled: Vec::new(),
        moves: Vec::new(),
    };
    walk.follow(&figure.shape.proof)
}

impl Walk<'_> {
    fn follow(mut self, proof: &[Step]) -> Vec<Line> {
        for step in proof {
            match step {
                &(Step::Move(v) | Step::Forced(v)) => {
                    self.write_out(v);
                    self.claim(v, matches!(step, Step::Forced(_)));
                }
                Step::Split(split) => {
                    let (run, mut exact) = (usize::from(split.run), self.clone());
                    exact.cut(run, self.tracks[run].columns() / 2, [false; 2]);
                    self.stretch(run, 1);
                    return [exact.follow(&split.exact), self.follow(&split.longer)].concat();
                }
                Step::Replies(replies) => {
                    let reply = |(option, proof): &(Choice, Vec<Step>)| {
                        let mut walk = Self { moves: Vec::new(), ..self.clone() };
                        let v = walk.prepare(*option);
                        walk.claim(v, false);
                        walk.follow(proof)
                    };
                    let lines = replies.iter().flat_map(reply).collect();
                    return self.ending(End::Replies(lines));
                }
                Step::Longest(proofs) => return self.longest(proofs),
                Step::Halve(halve) => return [0, 1].map(|odd| self.halve(halve, odd)).concat(),
                Step::Use(parts) => {
                    let parts = self.parts(parts);
                    return self.ending(End::Parts(parts));
                }
            }
        }
        self.ending(End::Over)
    }

    fn ending(self, end: End) -> Vec<Line> {
        let Self { tracks, least, settled: mut conditions, moves, .. } = self;
        conditions.extend(tracks.iter().map(|track| Condition::NotNegative(track.excess())));
        let line =
            Line { conditions, least, moves, has_runs: !tracks.is_empty(), symmetry: None, end };
        Vec::from_iter((line.has_runs || line.holds(&line.least)).then_some(line))
    }

    fn longest(&self, proofs: &[Vec<Step>]) -> Vec<Line> {
        let gauge = |(run, track): (usize, &Track)| Some((run, track.excess() + track.gauge?));
        let gauges = self.tracks.iter().enumerate().filter_map(gauge).collect_vec();
        let case = |((run, own), proof): (&(usize, Linear), &Vec<Step>)| {
            let mut walk = self.clone();
            for (other, gauge) in gauges.iter().filter(|other| other.0 != *run) {
                walk.settled.push(Condition::Ahead(own.clone() - gauge));
                walk.tracks[*other].gauge = None;
            }
            walk.follow(proof)
        };
        gauges.iter().zip(proofs).flat_map(case).collect()
    }

    fn halve(&self, halve: &Halve, odd: usize) -> Vec<Line> {
        let (mut walk, run) = (self.clone(), usize::from(halve.run));
        walk.stretch(run, odd);
        let (track, before) = (&walk.tracks[run], usize::from(halve.before[odd]));
        let v = track.vertices[before * track.rows.len() + usize::from(halve.row)];
        let gauge = track.gauge.map(|gauge| gauge / 2);
        walk.cut(run, before, [true; 2]);
        walk.tracks.iter_mut().for_each(|track| track.gauge = None);
        walk.tracks[run..=run + 1].iter_mut().for_each(|side| side.gauge = gauge);
        let lead =
            (walk.tracks[run].excess() - &walk.tracks[run + 1].excess()) * walk.tracks[run].way;
        walk.settled.push(Condition::Balanced(lead));
        walk.claim(v, false);
        walk.follow([&halve.even, &halve.odd][odd])
    }

    fn claim(&mut self, v: u8, is_forced: bool) {
        let (player, vertex) = (self.mover, self.names[usize::from(v)].clone());
        self.moves.push(Move { player, vertex, is_forced });
        self.mover = player.opponent();
    }

    fn stretch(&mut self, run: usize, periods: usize) {
        let (track, size) = (&mut self.tracks[run], self.names.len());
        let columns = periods * usize::from(self.figure.shape.period);
        let port = usize::from(self.figure.motif.span) * track.rows.len();
        self.names.resize(size + columns * track.rows.len(), self.names[0].clone());
        track.vertices.splice(port..port, (size..self.names.len()).map(|v| v as u8));
        // A cut to the right of the new columns moves on with them.
        let left = track.ends.iter().map(|end| end.at(&self.least)).min();
        let moved = CUTS.into_iter().filter(|cut| self.least.get(cut).copied() > left);
        track.gauge = track.gauge.map(|gauge| gauge + columns as i64);
        for variable in moved.chain([track.variable]).collect_vec() {
            self.least.entry(variable).and_modify(|least| *least += columns as i64);
        }
    }

    /// The track and the column of a vertex that is on one.
    fn find(&self, v: u8) -> Option<(usize, usize)> {
        self.tracks.iter().enumerate().find_map(|(run, track)| {
            Some((run, track.vertices.iter().position(|&u| u == v)? / track.rows.len()))
        })
    }

    fn write_out(&mut self, v: u8) {
        if let Some((run, column)) = self.find(v) {
            let is_in_front = 2 * column < self.tracks[run].columns();
            self.cut(run, column, [!is_in_front, is_in_front]);
        }
    }

    /// Returns the option's vertex.
    fn prepare(&mut self, option: Choice) -> u8 {
        let (run, [before, after], row) = match option {
            Choice::Fixed(v) => return v,
            Choice::InRun(run, i, j, row) => (usize::from(run), [i, j].map(usize::from), row),
        };
        let (columns, period) = (self.tracks[run].columns(), usize::from(self.figure.shape.period));
        let stays = (2 * usize::from(self.figure.motif.span)).max(columns.saturating_sub(period));
        self.stretch(run, (before + 1 + after - columns) / period);
        let v = self.tracks[run].vertices[before * self.tracks[run].rows.len() + usize::from(row)];
        let lead = self.tracks[run].gauge.map(|gauge| gauge - (before + after) as i64);
        self.cut(run, before, [before >= stays, after >= stays]);
        // A hero whose goal grows stronger with the level must not lose more than half of the gauge.
        let Shape { hero, log, .. } = self.figure.shape;
        let is_minimiser = *hero == self.figure.rules().minimiser();
        let is_keeper = log.as_ref().is_some_and(|log| log.falls == is_minimiser);
        if is_keeper && before.min(after) >= stays {
            for side in &mut self.tracks[run..=run + 1] {
                side.gauge = lead.map(|lead| side.columns() as i64 + lead.div_euclid(2));
            }
        }
        v
    }

    /// Writes out a column of a track, and those before it and after it unless they are `kept`.
    fn cut(&mut self, run: usize, column: usize, kept: [bool; 2]) {
        let track = self.tracks.remove(run);
        let counts_from_front = !kept[0] && (kept[1] || 2 * column < track.columns());
        let front = column + usize::from(counts_from_front);
        let cut = CUTS.into_iter().find(|cut| !self.least.contains_key(cut));
        let cut = cut.filter(|_| kept == [true; 2]);
        let own = cut.map_or_else(|| track.number(column, front), Linear::variable);
        self.name(&track, |x| if x == column { own.clone() } else { track.number(x, front) });
        if kept == [false; 2] {
            self.settled.push(Condition::Zero(track.excess()));
        } else if let Some(cut) = cut {
            self.least.insert(cut, track.number(column, front).at(&self.least));
        }
        let ([first, last], width) = (track.ends.clone(), track.rows.len());
        let sides = [
            (&track.vertices[..column * width], [first, own.clone() + -track.way]),
            (&track.vertices[(column + 1) * width..], [own + track.way, last]),
        ];
        for ((vertices, ends), _) in sides.into_iter().zip(kept).filter(|side| side.1).rev() {
            self.tracks.insert(run, Track { vertices: vertices.to_vec(), ends, ..track.clone() });
        }
    }

    fn name(&mut self, track: &Track, number: impl Fn(usize) -> Linear) {
        for (x, column) in track.vertices.chunks(track.rows.len()).enumerate() {
            for (&v, &row) in column.iter().zip(&track.rows) {
                self.names[usize::from(v)] = Vertex { column: number(x), row };
            }
        }
    }

    fn parts(&mut self, Use { lemmas, shapes, seams }: &Use) -> Parts {
        let (width, span) =
            (usize::from(self.figure.motif.rows), usize::from(self.figure.motif.span));
        let mut collars = Vec::new();
        for (track, &seam) in self.tracks.clone().iter().zip(seams) {
            let seam = usize::from(seam);
            self.name(track, |x| track.number(x, seam));
            let collar = track.vertices[(seam - span) * width..(seam + span) * width].to_vec();
            collars.push((collar, track.excess()));
        }
        let shape = |(number, periods, map): &(u32, Vec<u8>, Vertices)| {
            let figure = &self.library.figures[&(*number as usize)];
            let (mut size, mut tracks) = (figure.size(), Vec::new());
            for (track, &periods) in figure.shape.runs.iter().zip(periods) {
                let new =
                    size..size + usize::from(periods) * usize::from(figure.shape.period) * width;
                size = new.end;
                let mut own = track.0.iter().map(|&v| usize::from(v)).collect_vec();
                own.splice(span * width..span * width, new);
                let image = own.into_iter().map(|v| map.0[v]).collect_vec();
                // It grows with each of the position's tracks whose seam lies in it.
                let sewn =
                    collars.iter().filter(|(collar, _)| collar.iter().all(|v| image.contains(v)));
                let shortest = Linear::number((image.len() / width) as i64);
                let length = sewn.fold(shortest, |length, (_, excess)| length + excess);
                tracks.push((length, image.into_iter().map(|v| self.named(v)).collect_vec()));
            }
            let loose = |v: u8| [figure.vertex(v), self.named(map.0[usize::from(v)])];
            let runs = figure.runs.iter();
            Used {
                shape: *number as usize,
                lengths: runs.clone().map(|run| tracks[run.track].0.clone()).collect(),
                is_as_large: size == self.names.len(),
                is_twisted: false,
                runs: runs.map(|run| figure.upright(run, &tracks[run.track].1)).collect(),
                loose: figure.loose().map(loose).collect(),
            }
        };
        let finite = |(number, map): &(u64, Vertices)| {
            let Lemma { sets, bound, hero, mover, .. } = &self.library.finite[*number as usize];
            let named = |&v: &u8| self.named(map.0[usize::from(v)]);
            let sets = sets.iter().map(|set| set.0.iter().map(named).collect()).collect();
            Finite { bound: (*bound).into(), is_opened: hero == mover, sets }
        };
        Parts {
            shapes: shapes.iter().map(shape).collect(),
            finite: lemmas.iter().map(finite).reduce(|a, b| a.with(b, self.figure.motif.count)),
        }
    }

    /// A map may also name vertices that the position lacks. They get a row of their own.
    fn named(&self, v: u8) -> Vertex {
        let extra = || Vertex {
            column: Linear::number((1 + usize::from(v) - self.names.len()) as i64),
            row: self.names.iter().map(|vertex| vertex.row + 1).max().unwrap_or(0),
        };
        self.names.get(usize::from(v)).cloned().unwrap_or_else(extra)
    }
}
