//! Users' labels and names inside the program's own sentences, which they must not change.

use std::fmt::Write;

/// Whether a character could command a terminal, break a line, or reorder or hide text.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
}

/// The text with each [unprintable](is_unprintable) character as in `\u202e`. JSON on one line
/// keeps its meaning.
pub fn escaped(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unprintable(c) {
            write!(shown, "\\u{:04x}", u32::from(c)).expect("a string takes any text");
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Labels with commas between them. One that could be read as more or less than one label is
/// written as a JSON string.
pub fn label_list<T: AsRef<str>>(labels: impl IntoIterator<Item = T>) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || c.is_ascii_punctuation() && !r#",;:"\(){}"#.contains(c);
    let spelt = |label: T| match label.as_ref() {
        label if !label.is_empty() && label.chars().all(is_plain) => label.to_owned(),
        label => format!("\"{}\"", escaped(&label.replace('\\', r"\\").replace('"', "\\\""))),
    };
    Vec::from_iter(labels.into_iter().map(spelt)).join(",")
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_label_that_could_mislead_is_quoted() {
        let labels = ["2.vn-1", "é", "", "a,b", "a; staller b", "\"\\", "a\u{202e}\u{2028}\n"];
        let list = r#"2.vn-1,é,"","a,b","a; staller b","\"\\","a\u202e\u2028\u000a""#;
        assert_eq!(super::label_list(labels), list);
    }
}
