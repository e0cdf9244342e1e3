//! Where a figure's panels go. To fit a page they stand side by side, and their vertices move
//! closer. Next the figure may break between rows, or a long board fold or stand on end. Only then do the
//! boards shrink, and their captions never do.

use itertools::{Itertools, iproduct};

use crate::figure::{Figure, IN_CELL, LINE, RADIUS};
use crate::points::closest;
use crate::svg::{Point, text_width};
use crate::{Board, Layout};

/// In pixels of 0.6 pt: the text of LaTeX's `article`, less a few lines for a float's caption.
const PAGE: Point = (570.0, 820.0);
/// The width that panels fill on a screen, and the least that one takes.
const SCREEN: (f64, f64) = (1000.0, 440.0);
/// The longest side of a board, which keeps every length within TeX's range.
const LONGEST: f64 = 8000.0;

/// One panel's place.
pub struct Frame {
    pub panel: usize,
    /// Each line of the caption, with its left end.
    pub caption: Vec<(Point, String)>,
    /// The pixels of the layout's origin.
    origin: Point,
    unit: f64,
}

impl Frame {
    /// The pixels of a point of the layout.
    pub fn at(&self, (x, y): Point) -> Point {
        (self.origin.0 + x * self.unit, self.origin.1 + y * self.unit)
    }

    /// The same for several.
    pub fn all(&self, points: impl IntoIterator<Item = Point>) -> Vec<Point> {
        points.into_iter().map(|point| self.at(point)).collect()
    }

    /// The pixels at which the vertices are drawn. In a cell, that is below its label.
    pub fn vertices(&self, layout: &Layout) -> Vec<Point> {
        let drop = if let Some(Board::Cells { .. }) = layout.board { IN_CELL.1 } else { 0.0 };
        self.all(layout.points.iter().map(|&(x, y)| (x, y + drop / self.unit)))
    }
}

/// An arrangement of a figure's panels in rows.
pub struct Sheet {
    pub layout: Layout,
    /// The pixels of one edge length.
    pub unit: f64,
    /// The factor by which the whole is to be shrunk. Captions have room to undo it.
    pub scale: f64,
    /// Whether the rows are too high for one page.
    breaks: bool,
    columns: usize,
    /// A column's width, after shrinking.
    width: f64,
    margin: Point,
    captions: Vec<Vec<String>>,
}

impl Sheet {
    /// At full size, however high that is.
    pub fn for_screen(figure: &Figure) -> Self {
        let (unit, margin) = (figure.units().1, figure.margin());
        let width = (figure.layout.size.0 * unit + 2.0 * margin.0).max(SCREEN.1);
        let columns = ((SCREEN.0 / width) as usize).max(1);
        let (layout, captions) = (figure.layout.clone(), figure.captions(width));
        Self { layout, unit, scale: 1.0, breaks: false, columns, width, margin, captions }
    }

    /// The most legible arrangement of which no piece is larger than a page.
    pub fn for_page(figure: &Figure) -> Self {
        let (units, margin) = (figure.units(), figure.margin());
        let drawn = &figure.layout;
        let layouts = [(Some(drawn.clone()), 1.0), (drawn.folded(), 0.75), (drawn.on_end(), 0.7)];
        let layouts =
            layouts.iter().filter_map(|(layout, liking)| Some((layout.as_ref()?, liking)));
        let counts = [2, 1, 3, 4].into_iter().filter(|&n| n <= figure.panels.len().max(1));
        let choices = iproduct!(layouts, [false, true], counts);
        let rated = choices.map(|((layout, liking), breaks, columns)| {
            let width = PAGE.0 / columns as f64;
            let captions = figure.captions(width);
            let heights = captions.chunks(columns).map(caption_height);
            let height = match breaks {
                true => PAGE.1 - heights.fold(0.0, f64::max),
                false => (PAGE.1 - heights.clone().sum::<f64>()) / heights.len().max(1) as f64,
            };
            let Layout { size, .. } = layout;
            let fitting =
                |room: f64, margin: f64, side: f64| (room - 2.0 * margin) / side.max(1e-9);
            // Two rows to a page are worth closer vertices.
            let wanted = if breaks { height - PAGE.1 / 2.0 } else { height };
            let unit = fitting(width, margin.0, size.0).min(fitting(wanted, margin.1, size.1));
            let unit = unit.clamp(units.0, units.1).min(LONGEST / size.0.max(size.1));
            let board = (size.0 * unit + 2.0 * margin.0, size.1 * unit + 2.0 * margin.1);
            let scale = (width / board.0).min(height / board.1).clamp(0.06, 1.0);
            let merit = scale * liking * if breaks { 0.8 } else { 1.0 };
            let rating =
                ((100.0 * merit).round() as i32, (100.0 * unit / units.1).min(75.0) as i32);
            let layout = layout.clone();
            // Between equals, a figure that is too high for one page has to break.
            let rating = (height >= scale * board.1 - 1.0 || breaks, rating);
            (rating, Self { layout, unit, scale, breaks, columns, width, margin, captions })
        });
        rated
            .min_by_key(|(rating, _)| std::cmp::Reverse(*rating))
            .expect("one column is a choice")
            .1
    }

    /// The pictures between which a page may end: the frames of each, and its size.
    pub fn pieces(&self) -> Vec<(Vec<Frame>, Point)> {
        let Self { layout, unit, scale, margin, columns, .. } = self;
        let (width, line) = (self.width / scale, LINE / scale);
        let mut pieces: Vec<(Vec<Frame>, Point)> = vec![Default::default()];
        for (row, captions) in self.captions.chunks(*columns).enumerate() {
            if self.breaks && row > 0 {
                pieces.push(Default::default());
            }
            let (frames, size) = pieces.last_mut().expect("there is a first piece");
            let top = size.1 + caption_height(captions) / scale + margin.1;
            for (column, lines) in captions.iter().enumerate() {
                let left = column as f64 * width;
                let start = |index: usize| (left + line / 2.0, size.1 + (index + 1) as f64 * line);
                let caption = (0..).map(start).zip(lines.iter().cloned()).collect();
                let origin = (left + (width - layout.size.0 * unit) / 2.0, top);
                frames.push(Frame { panel: row * columns + column, caption, origin, unit: *unit });
            }
            let across = width * (*columns).min(self.captions.len()) as f64;
            *size = (across, top + layout.size.1 * unit + margin.1);
        }
        pieces
    }
}

fn caption_height(row: &[Vec<String>]) -> f64 {
    (row.iter().map(Vec::len).max().unwrap_or(0) as f64 + 0.5) * LINE
}

impl Figure<'_> {
    fn label_width(&self) -> f64 {
        self.labels.iter().map(|label| text_width(label)).fold(0.0, f64::max)
    }

    /// The fewest and the most pixels for one edge length. Both leave room for the labels.
    fn units(&self) -> (f64, f64) {
        let Layout { board, points, edges, .. } = &self.layout;
        let most = (self.label_width() + 36.0).clamp(56.0, 140.0);
        let least = (self.label_width() + 16.0).max(36.0) / closest(points).min(1.0);
        match board {
            Some(_) => (48.0, 56.0),
            None if edges.iter().any(|&edge| self.layout.is_blocked(edge)) => {
                (least.clamp(48.0, most), most)
            }
            None => (least.min(most), most),
        }
    }

    /// The room round the outermost points.
    fn margin(&self) -> Point {
        match self.layout.board {
            Some(Board::Cells { .. }) => (38.0, 44.0),
            Some(_) => (24.0, 28.0),
            None => (self.label_width() + RADIUS + 12.0, RADIUS + 28.0),
        }
    }

    /// Each panel's caption, broken into lines for a column of this width.
    fn captions(&self, width: f64) -> Vec<Vec<String>> {
        let most = ((width - LINE) / text_width("x")) as usize;
        let lines = |text: &String| textwrap::wrap(text, most).into_iter().map_into().collect_vec();
        self.panels.iter().map(|panel| panel.caption.iter().flat_map(lines).collect()).collect()
    }
}
