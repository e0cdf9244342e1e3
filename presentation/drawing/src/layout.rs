//! Where the vertices go. A game keeps its board, and a graph the coordinates that it came with. A
//! strip with diagonals or chords is placed by its columns and rows. In any other graph each
//! component is placed by itself: as a wheel, on a lattice or on rings if its labels spell
//! coordinates that fit its edges, and otherwise by its distances. A hypergraph that has many sets
//! is shown by its vertices alone.

use itertools::Itertools;
use mbd_engine::Problem;
use mbd_graphs::{Files, Graph, Spec, Strip};

use super::points::{fold, on_ring};
use super::strips::{self, Build};
use super::svg::{Point, distance};
use super::{Board, boards, coordinates, stress};

/// Components stand side by side until a row is this wide.
const ROW: f64 = 16.0;
/// The families whose edges need not follow a lattice or rings.
const BY_COLUMNS: [&str; 6] = ["mobius", "circulant", "power", "strong", "strip", "ring"];
/// The vertices in each row of a path that is folded.
const FOLD: f64 = 13.0;
/// The most sets that are drawn.
const MAX_HUBS: usize = 256;

/// How far the middle of a bent edge lies from the straight one.
const BEND: f64 = 0.36;

/// A drawing in which a typical edge has length 1, y runs downwards, and no point is negative.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The vertices and then, for a hypergraph, one point for each set that is drawn.
    pub points: Vec<Point>,
    /// A hypergraph's edges join each set to its vertices.
    pub edges: Vec<(usize, usize)>,
    /// The greatest coordinates.
    pub size: Point,
    /// A game's board, which is drawn in place of its sets.
    pub board: Option<Board>,
    /// Whether a hypergraph's sets are left out.
    pub omits_sets: bool,
    /// How near a straight edge may pass to another vertex.
    clearance: f64,
    /// Whether nobody has said which way is up.
    may_turn: bool,
}

impl Layout {
    /// The drawing of `graph`, which `spec` names.
    pub fn new(spec: &Spec, graph: &Graph) -> Self {
        Self::choose(Some(spec), graph)
    }

    /// The drawing of a problem's graph. Its name counts only if it is that graph's.
    pub fn of(problem: &Problem) -> Self {
        let Problem { name, graph, .. } = problem;
        let is_same = |named: Graph| {
            (named.labels(), named.hyperedges()) == (graph.labels(), graph.hyperedges())
                && named.edges().eq(graph.edges())
        };
        match Spec::parse_in(name, &mut Files::none()) {
            Ok(spec) if spec.build().is_ok_and(is_same) => Self::new(&spec, graph),
            _ => Self::choose(None, graph),
        }
    }

    fn choose(spec: Option<&Spec>, graph: &Graph) -> Self {
        Self::on_board(spec, graph)
            .or_else(|| Self::as_given(graph))
            .or_else(|| Self::without_sets(graph))
            .or_else(|| Self::by_columns(spec?, graph))
            .unwrap_or_else(|| Self::by_components(graph))
    }

    fn plain(points: Vec<Point>, edges: Vec<(usize, usize)>) -> Self {
        let size = fold(&points, f64::max);
        Self { points, edges, size, board: None, omits_sets: false, clearance: 0.2, may_turn: true }
    }

    fn on_board(spec: Option<&Spec>, graph: &Graph) -> Option<Self> {
        let (points, board) = boards::place(spec, graph)?;
        let mut layout = Self::plain(points, Vec::new());
        if let Board::Edges { corners, .. } = &board {
            layout.size = fold(corners, f64::max);
        }
        Some(Self { board: Some(board), omits_sets: true, may_turn: false, ..layout })
    }

    fn as_given(graph: &Graph) -> Option<Self> {
        let given = graph.coordinates().filter(|_| graph.hyperedges().is_none())?;
        let points = coordinates::place(given)?;
        Some(Self { may_turn: false, ..Self::plain(points, graph.edges().collect()) })
    }

    /// The vertices fill the rows of a square.
    fn without_sets(graph: &Graph) -> Option<Self> {
        graph.hyperedges().filter(|sets| sets.len() > MAX_HUBS)?;
        let width = graph.order().isqrt().max(1);
        let points = (0..graph.order()).map(|v| ((v % width) as f64, (v / width) as f64));
        Some(Self { omits_sets: true, ..Self::plain(points.collect(), Vec::new()) })
    }

    fn by_columns(spec: &Spec, graph: &Graph) -> Option<Self> {
        let (strip, n) = BY_COLUMNS.contains(&spec.family()).then(|| Strip::through(spec))??;
        let places = strip.places(n).ok().filter(|places| !places.is_empty())?;
        let (columns, is_closed) =
            (places.iter().map(|at| at.column + 1).max()?, strip.is_closed());
        // A fixed part is drawn so only if it passes for the start of a column.
        let is_short = |(a, b): (usize, usize)| {
            let span = places[a].column.abs_diff(places[b].column);
            span <= strip.reach() || is_closed && columns - span <= strip.reach()
        };
        let has_room = strip.data().fixed.len() < strip.rows() && !is_closed;
        ((strip.data().fixed.is_empty() || has_room) && graph.edges().all(is_short))
            .then_some(())?;
        let places = Vec::from_iter(places.iter().map(|place| (place.column, place.row)));
        let build = Build { rows: strip.rows(), is_closed, reach: strip.reach() };
        Some(Self::with_chords(strips::place(&places, graph.edges(), build, false)))
    }

    /// The drawing of a strip of any length, from each vertex's column and row, and its neighbours.
    /// One with a fixed part is placed by its distances, unless it is too large for that.
    pub fn of_strip(places: &[(usize, usize)], neighbours: &[Vec<usize>]) -> Self {
        let first = places.iter().map(|place| place.0).min().unwrap_or(0);
        let places = Vec::from_iter(places.iter().map(|&(column, row)| (column - first, row)));
        let edges = Vec::from_iter(edges(neighbours));
        let build = Build::of(&places, &edges);
        let labels = (0..places.len()).map(|vertex| format!("#{vertex}"));
        if !build.is_even(&places, &edges)
            && let Ok(graph) = Graph::from_edges(labels, edges.iter().copied())
        {
            return Self::by_components(&graph);
        }
        Self::with_chords(strips::place(&places, edges.into_iter(), build, true))
    }

    /// Short chords would graze the vertices that they pass.
    fn with_chords((points, edges): (Vec<Point>, Vec<(usize, usize)>)) -> Self {
        Self { clearance: 0.3, ..Self::plain(points, edges) }
    }

    fn by_components(graph: &Graph) -> Self {
        let mut around: Vec<_> = (0..graph.order()).map(|v| graph.neighbours(v).to_vec()).collect();
        for set in graph.hyperedges().into_iter().flatten() {
            let hub = around.len();
            set.iter().for_each(|&vertex| around[vertex].push(hub));
            around.push(set.clone());
        }
        let mut points = vec![None; around.len()];
        let (mut corner, mut size): (Point, Point) = Default::default();
        while let Some(root) = points.iter().position(Option::is_none) {
            let members: Vec<_> =
                mbd_graphs::distances(&around, root).iter().positions(Option::is_some).collect();
            let local = |vertex: &usize| members.partition_point(|member| member < vertex);
            let part: Vec<Vec<_>> =
                members.iter().map(|&v| around[v].iter().map(local).collect()).collect();
            let labels: Option<Vec<_>> = members.iter().map(|&v| graph.labels().get(v)).collect();
            let placed = wheel(&part).or_else(|| by_labels(&labels?, &part));
            let placed = placed.unwrap_or_else(|| stress::place(&part));
            let (low, high) = (fold(&placed, f64::min), fold(&placed, f64::max));
            if corner.0 > 0.0 && corner.0 + high.0 - low.0 > ROW {
                corner = (0.0, size.1.ceil() + 2.0);
            }
            for (&vertex, (x, y)) in members.iter().zip(placed) {
                points[vertex] = Some((corner.0 + x - low.0, corner.1 + y - low.1));
            }
            let far = (corner.0 + high.0 - low.0, corner.1 + high.1 - low.1);
            size = fold(&[size, far], f64::max);
            corner.0 = far.0.ceil() + 1.5;
        }
        let edges = edges(&around).collect();
        Self::plain(points.into_iter().flatten().collect(), edges)
    }

    /// The drawing after a quarter turn, if it is long and may be turned.
    pub fn on_end(&self) -> Option<Self> {
        let (width, height) = self.size;
        let points = self.points.iter().map(|&(x, y)| (height - y, x)).collect();
        let turned = Self { points, size: (height, width), ..self.clone() };
        (self.may_turn && width > 2.0 * height).then_some(turned)
    }

    /// The drawing wound to and fro, if it is a path along one line.
    pub(crate) fn folded(&self) -> Option<Self> {
        let wind = |&(x, _): &Point| {
            let (lap, along) = (x.div_euclid(FOLD), x.rem_euclid(FOLD));
            (if lap % 2.0 == 0.0 { along } else { FOLD - 1.0 - along }, 1.5 * lap)
        };
        let is_path = self.size.1 == 0.0 && self.edges.len() + 1 == self.points.len();
        (self.may_turn && is_path && self.points.iter().all(|point| point.0.fract() == 0.0))
            .then(|| Self::plain(self.points.iter().map(wind).collect(), self.edges.clone()))
    }

    /// How far the middle of an edge swings out to its right, on a parabola. Most are straight.
    pub fn bend(&self, edge: (usize, usize)) -> f64 {
        if self.is_blocked(edge) { BEND } else { 0.0 }
    }

    /// Whether a straight edge would run through another vertex.
    pub fn is_blocked(&self, (a, b): (usize, usize)) -> bool {
        let [p, q] = [a, b].map(|end| self.points[end]);
        let length = distance(p, q);
        self.points.iter().any(|&r| {
            let along = ((r.0 - p.0) * (q.0 - p.0) + (r.1 - p.1) * (q.1 - p.1)) / length;
            let across = ((r.0 - p.0) * (q.1 - p.1) - (r.1 - p.1) * (q.0 - p.0)) / length;
            along > 0.1 && along < length - 0.1 && across.abs() < self.clearance
        })
    }
}

fn edges(around: &[Vec<usize>]) -> impl Iterator<Item = (usize, usize)> {
    let arcs = around.iter().enumerate().flat_map(|(a, list)| list.iter().map(move |&b| (a, b)));
    arcs.filter(|(a, b)| a < b)
}

/// One vertex is joined to all others, and those form a cycle of four or more.
fn wheel(around: &[Vec<usize>]) -> Option<Vec<Point>> {
    let spokes = Some(around.len() - 1).filter(|&spokes| spokes >= 4)?;
    let hub = around.iter().positions(|list| list.len() != 3).exactly_one().ok()?;
    let mut rim = vec![*around[hub].first().filter(|_| around[hub].len() == spokes)?];
    while rim.len() < spokes {
        let next = around[*rim.last()?].iter().find(|v| **v != hub && !rim.contains(v))?;
        rim.push(*next);
    }
    let spoke = |vertex| rim.iter().position(|&other| other == vertex);
    let place = |v| spoke(v).map_or((0.0, 0.0), |spoke| on_ring((spoke, 0), (spokes, 1)));
    Some((0..around.len()).map(place).collect())
}

/// A column and a row.
type Cell = (u16, u16);

/// The cell that a label ends with: `u3` and `v3` are in rows 0 and 1, and `2.3` is in row 2.
fn cell(label: &str) -> Option<Cell> {
    let mut parts = label.rsplit('.');
    let last = parts.next()?;
    match last.split_at_checked(1)? {
        ("u", column) => Some((column.parse().ok()?, 0)),
        ("v", column) => Some((column.parse().ok()?, 1)),
        _ => Some((last.parse().ok()?, parts.next().and_then(|row| row.parse().ok()).unwrap_or(0))),
    }
}

fn by_labels(labels: &[&String], around: &[Vec<usize>]) -> Option<Vec<Point>> {
    let cells: Vec<_> = labels.iter().map(|label| cell(label)).collect::<Option<_>>()?;
    let least = (cells.iter().map(|c| c.0).min()?, cells.iter().map(|c| c.1).min()?);
    let cells: Vec<_> = cells.iter().map(|c| (c.0 - least.0, c.1 - least.1)).collect();
    let turned: Vec<_> = cells.iter().map(|&(column, row)| (row, column)).collect();
    if !cells.iter().all_unique() {
        return None;
    }
    lattice(&cells, around, false)
        .or_else(|| rings(&cells, around))
        .or_else(|| rings(&turned, around))
        .or_else(|| lattice(&cells, around, true))
}

/// Every edge joins neighbouring cells or, on a torus, the two ends of a row or column.
fn lattice(cells: &[Cell], around: &[Vec<usize>], torus: bool) -> Option<Vec<Point>> {
    let last = (cells.iter().map(|c| c.0).max()?, cells.iter().map(|c| c.1).max()?);
    let wraps = torus && around.iter().all(|list| list.len() == 4);
    let fits = |(a, b): (usize, usize)| {
        let step = (cells[a].0.abs_diff(cells[b].0), cells[a].1.abs_diff(cells[b].1));
        matches!(step, (0, 1) | (1, 0)) || (wraps && [(last.0, 0), (0, last.1)].contains(&step))
    };
    edges(around).all(fits).then(|| cells.iter().map(|c| (c.0.into(), c.1.into())).collect())
}

/// The rows are equally long, the first is a cycle, and only spokes join one to the next.
fn rings(cells: &[Cell], around: &[Vec<usize>]) -> Option<Vec<Point>> {
    let spokes = usize::from(cells.iter().map(|c| c.0).max()?) + 1;
    let rings = usize::from(cells.iter().map(|c| c.1).max()?) + 1;
    let pairs = || edges(around).map(|(a, b)| (cells[a], cells[b]));
    let is_rim = |(a, b): &(Cell, Cell)| {
        (a.1, b.1) == (0, 0) && [1, spokes - 1].contains(&a.0.abs_diff(b.0).into())
    };
    let fits = spokes * rings == cells.len()
        && spokes >= 3
        && pairs().filter(is_rim).count() == spokes
        && pairs().all(|(a, b)| a.1 == b.1 || (a.0 == b.0 && a.1.abs_diff(b.1) == 1));
    let place = |&(spoke, ring): &Cell| on_ring((spoke.into(), ring.into()), (spokes, rings));
    fits.then(|| cells.iter().map(place).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::points::closest;

    fn layout(name: &str) -> Layout {
        let spec: Spec = name.parse().unwrap();
        Layout::new(&spec, &spec.build().unwrap())
    }

    #[test]
    fn lattices_keep_their_coordinates() {
        for (name, size) in [
            ("W:5", (5.0, 1.0)),
            ("grid:3x4", (3.0, 2.0)),
            ("torus:4x5", (4.0, 3.0)),
            ("strong(path:7,path:3)", (6.0, 2.0)),
        ] {
            assert_eq!(layout(name).size, size, "{name}");
        }
    }

    #[test]
    fn a_long_loop_runs_along_and_back_with_straight_edges() {
        for n in [40, 41] {
            let places = Vec::from_iter((0..3 * n).map(|v| (1 + v / 3, v % 3)));
            let onwards = (0..3 * n).map(|v| (v, (v + 3) % (3 * n)));
            let mut neighbours = vec![Vec::new(); 3 * n];
            for (a, b) in onwards.chain((0..3 * n).filter(|v| v % 3 < 2).map(|v| (v, v + 1))) {
                neighbours[a.min(b)].push(a.max(b));
            }
            let layout = Layout::of_strip(&places, &neighbours);
            assert!(layout.size.1 <= 7.0 && closest(&layout.points) >= 1.0);
            assert!(!layout.edges.iter().any(|&edge| layout.is_blocked(edge)));
        }
    }

    #[test]
    fn a_fixed_part_is_drawn_with_straight_edges() {
        for name in ["tadpole:5,n", "tadpole:n,3", "spider:2,2,2,n", "theta:2,2,n"] {
            let strip: Strip = name.parse().unwrap();
            let (graph, places) = (strip.build(12).unwrap(), strip.places(12).unwrap());
            let places = Vec::from_iter(places.iter().map(|place| (place.column, place.row)));
            let around = Vec::from_iter((0..graph.order()).map(|v| graph.neighbours(v).to_vec()));
            let layout = Layout::of_strip(&places, &around);
            let is_plain = |&(a, b): &(usize, usize)| {
                !layout.is_blocked((a, b)) && distance(layout.points[a], layout.points[b]) < 1.6
            };
            assert!(layout.edges.iter().all(is_plain), "{name}");
        }
    }

    #[test]
    fn no_two_vertices_overlap() {
        let names = "petersen:5,2 prism:3 complete:9 star:30 hypercube:4 spider:1,2,9 \
                     copies(9,ladder:3) corona(cycle:5,path:2) union(path:1,cycle:7) \
                     mobius:2 mobius:9 circulant:2,1 circulant:30,1,4 power(3,path:9) \
                     strong(cycle:3,W:4) power(2,star:5) tadpole:5,9 theta:2,2,9 \
                     power(2,spider:2,2,7) power(2,tadpole:6,4)";
        for name in names.split(' ') {
            for (&a, &b) in layout(name).points.iter().tuple_combinations() {
                assert!(distance(a, b) > 0.7, "{name}");
            }
        }
    }
}
