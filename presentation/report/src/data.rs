//! JSON Lines and CSV: one flat object a line.

use mbd_core::text::escaped;
use serde_json::Value;

use crate::format::Format;

pub struct Data {
    format: Format,
    needs_header: bool,
}

impl Data {
    pub fn new(format: Format) -> Self {
        Self { format, needs_header: format == Format::Csv }
    }

    /// Writes the CSV header, unless that was done.
    pub fn header<T: AsRef<[u8]>>(&mut self, names: impl IntoIterator<Item = T>) -> String {
        if std::mem::take(&mut self.needs_header) { csv_line(names) } else { String::new() }
    }

    /// Writes an object. Each has the same keys, in the same order.
    pub fn object(&mut self, object: &Value) -> String {
        match object.as_object().filter(|_| self.format == Format::Csv) {
            Some(fields) => self.header(fields.keys()) + &csv_line(fields.values().map(cell)),
            None => escaped(&object.to_string()) + "\n",
        }
    }
}

fn csv_line<T: AsRef<[u8]>>(cells: impl IntoIterator<Item = T>) -> String {
    let mut line = csv::Writer::from_writer(Vec::new());
    line.write_record(cells).expect("memory takes any line");
    String::from_utf8_lossy(&line.into_inner().expect("memory takes any line")).into_owned()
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
