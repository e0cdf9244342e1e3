//! Results on standard output, messages on standard error, and text that is safe to show in a terminal.

use std::fmt::Display;
use std::io::{self, Write};

use mbd_core::text::is_unprintable;

/// Writes to standard output in one piece, so that a kill leaves no half line.
pub fn show(text: impl Display) -> io::Result<()> {
    io::stdout().write_all(text.to_string().as_bytes())
}

pub fn show_line(text: impl Display) -> io::Result<()> {
    show(format_args!("{text}\n"))
}

/// Writes a line to standard error. A closed one must not end a night's work.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

pub fn warn(message: impl Display) {
    say(format_args!("warning: {message}"));
}

/// The text without the characters by which a label or a file's name could command a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| is_unprintable(c) && c != '\n', " ")
}
