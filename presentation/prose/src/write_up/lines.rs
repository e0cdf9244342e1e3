//! Following a proof to each of its ends, and naming what it does by rows and columns.
//!
//! Tracks are stretched and written out as `docs/theorem-certificates.md` says. The sets are not
//! followed: the checker has accepted the proof.

use std::collections::BTreeMap;

use itertools::Itertools;
use mbd_certificate::Vertices;
use mbd_certificate::theorem::{Choice, Step, Use};
use mbd_core::{Player, Value};

use super::figure::{Figure, Run};
use super::linear::{Linear, Values};
use super::picture::Vertex;

/// The column of a move that cuts a run in two.
pub const CUT: char = 'i';

/// What proofs may use: the shapes, and the bound of each lemma about an ordinary position.
pub struct Library<'a> {
    pub figures: BTreeMap<usize, Figure<'a>>,
    pub finite: Vec<Value>,
}

/// One line of play, for the lengths that meet its conditions.
pub struct Line {
    pub conditions: Vec<Condition>,
    /// The least values of the variables that do.
    pub least: Values,
    pub moves: Vec<Move>,
    /// Whether any run is left.
    pub has_runs: bool,
    pub end: End,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Condition {
    Zero(Linear),
    NotNegative(Linear),
}

#[derive(Clone)]
pub struct Move {
    pub player: Player,
    pub vertex: Vertex,
    pub is_forced: bool,
}

pub enum End {
    /// The game is over, or the goal has become trivial.
    Over,
    Parts(Parts),
    /// The opponent's options, each as the first move of one line or more.
    Replies(Vec<Line>),
}

/// What a position is compared with.
pub struct Parts {
    pub shapes: Vec<Used>,
    /// The bound on the finite part, and its vertices.
    pub finite: Option<(Value, Vec<Vertex>)>,
}

/// A shape that is laid on a position. Its runs are from left to right.
pub struct Used {
    pub shape: usize,
    pub lengths: Vec<Linear>,
    /// Whether it may have as many vertices as the position had before the line's moves.
    pub is_as_large: bool,
    /// Where the two ends of each run's top row come to lie.
    pub corners: Vec<[Vertex; 2]>,
}

impl Line {
    /// Whether these values meet its conditions.
    pub fn holds(&self, values: &Values) -> bool {
        self.conditions.iter().all(|condition| match condition {
            Condition::Zero(excess) => excess.at(values) == 0,
            Condition::NotNegative(excess) => excess.at(values) >= 0,
        })
    }

    /// Whether it is about one position, and uses no shape.
    pub fn is_finite_check(&self) -> bool {
        match &self.end {
            End::Over => !self.has_runs,
            End::Parts(parts) => !self.has_runs && parts.shapes.is_empty(),
            End::Replies(lines) => lines.iter().all(Self::is_finite_check) && !self.has_runs,
        }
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
    /// The conditions of the tracks that were written out whole.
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
        Track { vertices, rows, ends, way, variable: run.variable }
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
                    return [exact.follow(&split.exact), self.follow(&split.longer)]
                        .into_iter()
                        .concat();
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
                Step::Longest(_) | Step::Halve(_) => unreachable!("the checker refuses them"),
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
        vec![Line { conditions, least, moves, has_runs: !tracks.is_empty(), end }]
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
        let moves_cut = self.least.get(&CUT).copied() > left;
        for variable in [track.variable].into_iter().chain(moves_cut.then_some(CUT)) {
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
        self.cut(run, before, [before >= stays, after >= stays]);
        v
    }

    /// Writes out a column of a track, and those before it and after it unless they are `kept`.
    fn cut(&mut self, run: usize, column: usize, kept: [bool; 2]) {
        let track = self.tracks.remove(run);
        let counts_from_front = !kept[0] && (kept[1] || 2 * column < track.columns());
        let front = column + usize::from(counts_from_front);
        let own =
            if kept == [true; 2] { Linear::variable(CUT) } else { track.number(column, front) };
        self.name(&track, |x| if x == column { own.clone() } else { track.number(x, front) });
        if kept == [false; 2] {
            self.settled.push(Condition::Zero(track.excess()));
        } else if kept == [true; 2] {
            self.least.insert(CUT, track.number(column, front).at(&self.least));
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
                self.names[usize::from(v)] = Vertex { row, column: number(x) };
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
            let (mut size, mut lengths) = (figure.size(), Vec::new());
            for (track, &periods) in figure.shape.runs.iter().zip(periods) {
                let new =
                    size..size + usize::from(periods) * usize::from(figure.shape.period) * width;
                size = new.end;
                let own = track.0.iter().map(|&v| usize::from(v)).chain(new);
                let image = own.map(|v| map.0[v]).collect_vec();
                // It grows with each of the position's tracks whose seam lies in it.
                let sewn =
                    collars.iter().filter(|(collar, _)| collar.iter().all(|v| image.contains(v)));
                let shortest = Linear::number((image.len() / width) as i64);
                lengths.push(sewn.fold(shortest, |length, (_, excess)| length + excess));
            }
            let laid = |v: u8| self.names[usize::from(map.0[usize::from(v)])].clone();
            Used {
                shape: *number as usize,
                lengths: figure.runs.iter().map(|run| lengths[run.track].clone()).collect(),
                is_as_large: size == self.names.len(),
                corners: figure.runs.iter().map(|run| figure.corners(run).map(laid)).collect(),
            }
        };
        let bounds = lemmas.iter().map(|lemma| self.library.finite[lemma.0 as usize]);
        let bound = bounds.reduce(|a, b| match (a, b) {
            (Value::Finite(a), Value::Finite(b)) => Value::Finite(a + b),
            _ => Value::Infinite,
        });
        let mapped = lemmas.iter().flat_map(|lemma| &lemma.1.0);
        let vertices = mapped.filter_map(|&v| self.names.get(usize::from(v)).cloned());
        let vertices = vertices.sorted_by_key(|vertex| (vertex.column.at(&self.least), vertex.row));
        Parts {
            shapes: shapes.iter().map(shape).collect(),
            finite: bound.zip(Some(vertices.collect())),
        }
    }
}
