//! Tables for people, as aligned text, Markdown or LaTeX, printed a line at a time.

use std::io::{self, Write};

use super::Format;
use crate::drawing::latex;

pub struct Column {
    pub title: &'static str,
    pub width: usize,
    pub right: bool,
}

pub enum Cell {
    /// Shown as it is, whatever characters it holds.
    Text(String),
    /// A number or an interval, in which `inf` stands for infinity.
    Math(String),
}

pub struct Grid {
    format: Format,
    columns: Vec<Column>,
    begun: bool,
}

impl Grid {
    pub fn new(format: Format, mut columns: Vec<Column>) -> Self {
        for column in &mut columns {
            column.width = column.width.max(column.title.len());
        }
        Self { format, columns, begun: false }
    }

    /// Prints a line, after the heading if it is the first.
    pub fn line(&mut self, cells: &[Cell]) -> io::Result<()> {
        if !std::mem::replace(&mut self.begun, true) {
            self.heading()?;
        }
        self.write(cells.iter().map(|cell| render(self.format, cell)))
    }

    pub fn finish(self) -> io::Result<()> {
        if self.begun && self.format == Format::Latex {
            writeln!(io::stdout(), "\\hline\n\\end{{tabular}}")?;
        }
        Ok(())
    }

    fn heading(&self) -> io::Result<()> {
        if self.format == Format::Latex {
            let sides: String =
                self.columns.iter().map(|c| if c.right { 'r' } else { 'l' }).collect();
            writeln!(io::stdout(), "\\begin{{tabular}}{{{sides}}}\n\\hline")?;
        }
        self.write(self.columns.iter().map(|column| column.title.to_owned()))?;
        let rule = |c: &Column| "-".repeat(c.width - 1) + if c.right { ":" } else { "-" };
        match self.format {
            Format::Markdown => self.write(self.columns.iter().map(rule)),
            Format::Latex => writeln!(io::stdout(), "\\hline"),
            _ => Ok(()),
        }
    }

    fn write(&self, cells: impl Iterator<Item = String>) -> io::Result<()> {
        let pad = |(cell, &Column { width, right, .. })| match right {
            true => format!("{cell:>width$}"),
            false => format!("{cell:<width$}"),
        };
        let cells: Vec<_> = cells.zip(&self.columns).map(pad).collect();
        let line = match self.format {
            Format::Markdown => format!("| {} |\n", cells.join(" | ")),
            Format::Latex => format!("{} \\\\\n", cells.join(" & ")),
            _ => format!("{}\n", cells.join("  ").trim_end()),
        };
        io::stdout().write_all(line.as_bytes())
    }
}

fn render(format: Format, cell: &Cell) -> String {
    match (format, cell) {
        (Format::Latex, Cell::Math(math)) => format!("${}$", math.replace("inf", "\\infty")),
        (Format::Markdown, Cell::Math(math)) => math.replace("inf", "∞"),
        (_, Cell::Math(math)) => math.clone(),
        (Format::Latex, Cell::Text(text)) => latex(text),
        (_, Cell::Text(text)) => text.chars().map(|c| escape(format, c)).collect(),
    }
}

fn escape(format: Format, c: char) -> String {
    match c {
        _ if c.is_control() => " ".to_owned(),
        _ if format == Format::Markdown && r"\`*_[]<>|~&$".contains(c) => format!("\\{c}"),
        _ => c.to_string(),
    }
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
