//! Data in Lean's notation.

use std::fmt::Display;

use itertools::Itertools;
use mbd_core::text::escaped;
use textwrap::{Options, WordSplitter};

const WIDTH: usize = 110;

/// A user's text is only ever written in this way, and never in a name or a comment.
pub fn string(text: &str) -> String {
    format!("\"{}\"", escaped(&text.replace('\\', r"\\").replace('"', "\\\"")))
}

pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", items.into_iter().format(", "))
}

/// A list that begins on a new line, and has lines that end between its items.
pub fn long_list(items: impl IntoIterator<Item = impl Display>) -> String {
    let (mut text, mut used) = (String::from("\n  ["), 3);
    for (index, item) in items.into_iter().enumerate() {
        let item = item.to_string();
        let length = item.chars().count() + 2;
        if index > 0 {
            let fits = used + length <= WIDTH;
            text += if fits { ", " } else { ",\n   " };
            used = if fits { used } else { 3 };
        }
        text += &item;
        used += length;
    }
    text + "]"
}

/// A declaration with its comment, after an empty line.
pub fn declaration(comment: &str, code: impl Display) -> String {
    let options = Options::new(WIDTH).word_splitter(WordSplitter::NoHyphenation);
    format!("\n{}\n{code}\n", textwrap::fill(&format!("/-- {comment} -/"), options))
}
