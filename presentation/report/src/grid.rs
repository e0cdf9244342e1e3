//! Tables for people, as aligned text, Markdown or LaTeX, written a line at a time.

use itertools::Itertools;
use mbd_drawing::latex;
use mbd_prose::phrases::one_line;
use serde_json::Value;

use crate::data::plain;
use crate::format::Format;

/// The title of the column that numbers a family.
pub const N: &str = "n";

/// In points: an indented line of LaTeX's `article`, a character, the gaps round a cell, and the
/// narrowest column that is broken into lines.
const LINE: usize = 328;
const CHARACTER: usize = 5;
const GAPS: usize = 12;
const NARROWEST: usize = 60;

pub struct Column {
    title: String,
    width: usize,
    right: bool,
}

impl Column {
    pub fn left(title: &str, width: usize) -> Self {
        Self { title: title.to_owned(), width: width.max(title.chars().count()), right: false }
    }

    pub fn right(title: &str, width: usize) -> Self {
        Self { right: true, ..Self::left(title, width) }
    }
}

pub enum Cell {
    /// Shown as it is, whatever characters it holds.
    Text(String),
    /// A number or an interval, in which `inf` stands for infinity.
    Math(String),
}

/// A line above the columns' titles: texts, each with the number of columns that it spans.
pub type Spans = Vec<(String, usize)>;

pub struct Grid {
    format: Format,
    columns: Vec<Column>,
    caption: Vec<String>,
    spans: Vec<Spans>,
    begun: bool,
}

impl Grid {
    pub fn new(format: Format, columns: Vec<Column>) -> Self {
        Self { format, columns, caption: Vec::new(), spans: Vec::new(), begun: false }
    }

    /// Puts the lines of a caption, and then these, above the titles. Markdown has no place for them.
    pub fn under(mut self, caption: Vec<String>, spans: Vec<Spans>) -> Self {
        for line in spans.iter().filter(|_| self.format == Format::Text) {
            let mut start = 0;
            for (text, span) in line {
                let lack = text.chars().count().saturating_sub(self.width(start, *span));
                self.columns[start].width += lack;
                start += span;
            }
        }
        Self { caption, spans, ..self }
    }

    /// The width in text of `span` columns from `start`, with the gaps between them.
    fn width(&self, start: usize, span: usize) -> usize {
        self.columns[start..start + span].iter().map(|column| column.width + 2).sum::<usize>() - 2
    }

    fn write_spans(&self, line: &Spans) -> String {
        let (mut cells, mut start) = (Vec::new(), 0);
        for (text, span) in line {
            cells.push(match self.format {
                Format::Latex => format!(r"\multicolumn{{{span}}}{{c}}{{{}}}", latex(text)),
                _ => format!("{:^1$}", one_line(text), self.width(start, *span)),
            });
            start += span;
        }
        self.joined(&cells)
    }

    /// Writes the values of a flat object as a line, with a dash for null.
    pub fn object(&mut self, object: &Value) -> String {
        let values = object.as_object().into_iter().flat_map(|fields| fields.values());
        self.line(&Vec::from_iter(values.map(|value| Cell::Text(plain(value, "-")))))
    }

    /// Writes a line, after the heading if it is the first.
    pub fn line(&mut self, cells: &[Cell]) -> String {
        let (heading, widths) = (self.heading(), self.paragraphs());
        let show = |(index, cell): (usize, &Cell)| match (cell, widths.get(index)) {
            (Cell::Text(text), Some(&width)) => {
                format!(r"\raggedright {}", breakable(text, width.div_ceil(CHARACTER), 5))
            }
            _ => render(self.format, cell),
        };
        heading + &self.write(cells.iter().enumerate().map(show))
    }

    /// In a LaTeX table that is wider than a line, the widths in points to which its first columns
    /// of text are broken.
    fn paragraphs(&self) -> Vec<usize> {
        let texts = self.columns.iter().position(|column| column.right).unwrap_or(0);
        let natural =
            |columns: &[Column]| columns.iter().map(|c| CHARACTER * c.width).sum::<usize>();
        let (texts, others) = self.columns.split_at(texts);
        let room = LINE.saturating_sub(natural(others) + GAPS * self.columns.len());
        if self.format != Format::Latex || natural(texts) <= room {
            return Vec::new();
        }
        let spare = room.saturating_sub(NARROWEST * texts.len());
        texts.iter().map(|c| NARROWEST + spare * CHARACTER * c.width / natural(texts)).collect()
    }

    pub fn finish(self) -> String {
        if self.begun && self.format == Format::Latex { "\\hline\n\\end{tabular}\n" } else { "" }
            .into()
    }

    /// Writes the heading, unless that was done.
    pub fn heading(&mut self) -> String {
        if std::mem::replace(&mut self.begun, true) {
            return String::new();
        }
        let mut text = String::new();
        if self.format == Format::Latex {
            let broken = self.paragraphs().into_iter().map(|width| format!("p{{{width}pt}}"));
            let others = self.columns[broken.len()..].iter();
            let sides =
                broken.chain(others.map(|c| if c.right { "r" } else { "l" }.into())).join("");
            text = format!("\\begin{{tabular}}{{{sides}}}\n\\hline\n");
        }
        for line in &self.caption {
            let span = self.columns.len();
            text += &(match self.format {
                Format::Latex => format!(r"\multicolumn{{{span}}}{{l}}{{{}}} \\", latex(line)),
                _ => one_line(line),
            } + "\n");
        }
        text.extend(self.spans.iter().map(|line| self.write_spans(line)));
        let title = |column: &Column| match column.title.as_str() {
            N => Cell::Math(N.to_owned()),
            title => Cell::Text(title.to_owned()),
        };
        text += &self.write(self.columns.iter().map(|column| render(self.format, &title(column))));
        let rule = |c: &Column| "-".repeat(c.width - 1) + if c.right { ":" } else { "-" };
        match self.format {
            Format::Markdown => text + &self.write(self.columns.iter().map(rule)),
            Format::Latex => text + "\\hline\n",
            _ => text,
        }
    }

    fn write(&self, cells: impl Iterator<Item = String>) -> String {
        let pad = |(cell, &Column { width, right, .. })| match right {
            true => format!("{cell:>width$}"),
            false => format!("{cell:<width$}"),
        };
        self.joined(&cells.zip(&self.columns).map(pad).collect_vec())
    }

    fn joined(&self, cells: &[String]) -> String {
        match self.format {
            Format::Markdown => format!("| {} |\n", cells.join(" | ")),
            Format::Latex => format!("{} \\\\\n", cells.join(" & ")),
            _ => cells.join("  ").trim_end().to_owned() + "\n",
        }
    }
}

fn render(format: Format, cell: &Cell) -> String {
    match (format, cell) {
        (Format::Latex, Cell::Math(math)) => format!("${}$", math.replace("inf", "\\infty")),
        (Format::Markdown, Cell::Math(math)) => math.replace("inf", "∞"),
        (_, Cell::Math(math)) => math.clone(),
        (Format::Latex, Cell::Text(text)) => latex(text),
        (Format::Markdown, Cell::Text(text)) => mbd_prose::markdown_text(text),
        (_, Cell::Text(text)) => one_line(text),
    }
}

/// Text for LaTeX, in which a word of `long` characters or more may break after each `piece` of them.
pub fn breakable(text: &str, long: usize, piece: usize) -> String {
    let word = |word: &str| match word.chars().collect_vec() {
        short if short.len() < long => latex(word),
        all => all.chunks(piece).map(|it| latex(&String::from_iter(it))).join(r"\allowbreak{}"),
    };
    text.split(' ').map(word).join(" ")
}

#[cfg(test)]
mod tests {
    use super::{Cell, Format, render};

    #[test]
    fn text_stays_text() {
        let text = Cell::Text("[a_b|\\&\n".into());
        assert_eq!(render(Format::Markdown, &text), r"\[a\_b\|\\\& ");
    }
}
