//! JSON Lines and CSV: one flat object a line, written out at once.

use std::io::{self, Write};

use mbd_core::text::escaped;
use serde_json::Value;

use super::Format;
use crate::message::show_line;

pub struct Data {
    format: Format,
    needs_header: bool,
}

impl Data {
    pub fn new(format: Format) -> Self {
        Self { format, needs_header: format == Format::Csv }
    }

    /// Prints the CSV header, unless that was done.
    pub fn header<T: AsRef<[u8]>>(&mut self, names: impl IntoIterator<Item = T>) -> io::Result<()> {
        if std::mem::take(&mut self.needs_header) { csv_line(names) } else { Ok(()) }
    }

    /// Prints an object. Each has the same keys, in the same order.
    pub fn print(&mut self, object: &Value) -> io::Result<()> {
        match object.as_object().filter(|_| self.format == Format::Csv) {
            Some(fields) => {
                self.header(fields.keys())?;
                csv_line(fields.values().map(cell))
            }
            None => show_line(escaped(&object.to_string())),
        }
    }
}

fn csv_line<T: AsRef<[u8]>>(cells: impl IntoIterator<Item = T>) -> io::Result<()> {
    let mut line = csv::Writer::from_writer(Vec::new());
    line.write_record(cells)?;
    io::stdout().write_all(&line.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// Null is empty and a list stays JSON, so that a pass differs from no move, and a label may hold
/// any character.
fn cell(value: &Value) -> String {
    let guard = formula_guard(value.as_str().unwrap_or_default().as_bytes());
    guard.to_owned() + &escaped(&plain(value, ""))
}

/// A value without the quotes of a string, and with `null` in place of null.
pub fn plain(value: &Value, null: &str) -> String {
    value.as_str().or(value.is_null().then_some(null)).map_or_else(|| value.to_string(), Into::into)
}

/// The apostrophe for text that a spreadsheet would run as a formula.
pub fn formula_guard(text: &[u8]) -> &'static str {
    if text.first().is_some_and(|first| b"=+-@\t\r".contains(first)) { "'" } else { "" }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn no_cell_is_a_formula() {
        assert_eq!(super::cell(&json!("=1+1")), "'=1+1");
        assert_eq!(super::cell(&json!(["=1+1"])), r#"["=1+1"]"#);
    }
}
