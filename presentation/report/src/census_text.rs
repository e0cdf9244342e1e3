//! A census's text table. Its rows come as a stream, so when one outgrows a column, that column is
//! widened and the heading is printed again.

use std::io::{self, Write};

use mbd_runner::census::Show;

/// The least width of the graph column: a graph6 string of up to 12 vertices.
pub const GRAPH_WIDTH: usize = 12;
/// The least width of a shown value, which `false` needs.
const SHOWN_WIDTH: usize = 5;

/// Takes whole lines: the graph, padded to [`GRAPH_WIDTH`]; the games' values, which begin with a
/// space and stand under their titles; and each shown value after a tab.
pub struct TextTable<W> {
    output: W,
    graph_width: usize,
    games: String,
    shown: Vec<(String, usize)>,
    has_heading: bool,
}

impl<W: Write> TextTable<W> {
    pub fn new(output: W, games: String, show: &Show, graph_width: usize) -> Self {
        let column = |title: &str| (title.to_owned(), title.len().max(SHOWN_WIDTH));
        let (shown, graph_width) =
            (show.titles().map(column).collect(), graph_width.max(GRAPH_WIDTH));
        Self { output, graph_width, games, shown, has_heading: false }
    }

    /// Prints the heading, if no row has.
    pub fn finish(mut self) -> io::Result<()> {
        let heading = if self.has_heading { String::new() } else { self.heading() };
        self.output.write_all(heading.as_bytes()).and_then(|()| self.output.flush())
    }

    fn heading(&self) -> String {
        let shown = self.shown.iter().map(|(title, width)| format!("  {title:>width$}"));
        let (width, shown) = (self.graph_width, String::from_iter(shown));
        format!("{:width$}  {}{shown}\n", "graph", self.games)
    }

    fn row(&mut self, line: &[u8], out: &mut Vec<u8>) {
        let rest = line.iter().skip(GRAPH_WIDTH).take_while(|&&byte| byte != b' ').count();
        let (graph, values) = line.split_at((GRAPH_WIDTH + rest).min(line.len()));
        let mut cells = values.split(|&byte| byte == b'\t');
        let games = cells.next().unwrap_or_default();

        // Room to spare keeps the headings few.
        let (mut has_grown, has_heading) = (false, self.has_heading);
        let mut fit = |width: &mut usize, cell: &[u8]| {
            if cell.len() > *width {
                *width = cell.len().max(if has_heading { 2 * *width } else { 0 });
                has_grown = true;
            }
        };
        fit(&mut self.graph_width, graph);
        self.shown.iter_mut().zip(cells.clone()).for_each(|((_, width), cell)| fit(width, cell));
        if has_grown || !has_heading {
            out.extend(self.heading().as_bytes());
            self.has_heading = true;
        }

        out.extend_from_slice(graph);
        out.resize(out.len() + self.graph_width - graph.len(), b' ');
        out.extend_from_slice(games);
        for ((_, width), cell) in self.shown.iter().zip(cells) {
            out.resize(out.len() + 2 + width - cell.len(), b' ');
            out.extend_from_slice(cell);
        }
        out.push(b'\n');
    }
}

impl<W: Write> Write for TextTable<W> {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        let text = std::str::from_utf8(lines).map_err(io::Error::other)?;
        let is_bare = self.has_heading && self.graph_width == GRAPH_WIDTH && self.shown.is_empty();
        if is_bare && text.lines().all(|line| line.as_bytes().get(GRAPH_WIDTH) == Some(&b' ')) {
            return self.output.write_all(lines).map(|()| lines.len());
        }
        let mut out = Vec::with_capacity(lines.len());
        text.lines().for_each(|line| self.row(line.as_bytes(), &mut out));
        self.output.write_all(&out).map(|()| lines.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
