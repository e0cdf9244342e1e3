//! Splitting a line into labels, which may be quoted or be Python's tuples, such as `(0, 1)`.

use super::{Result, fail};

/// The fields of one line.
pub(super) struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

/// The pieces between the separators that stand outside brackets and quotes, up to a comment.
pub(super) fn split(text: &str, separates: impl Fn(char) -> bool) -> Vec<&str> {
    let (mut pieces, mut start, mut end) = (Vec::new(), 0, text.len());
    let (mut depth, mut quote, mut previous) = (0_usize, None, ' ');
    for (at, c) in text.char_indices() {
        match c {
            _ if quote.is_some() => quote = quote.filter(|&open| open != c),
            // Within a word, as in `u'`, a quotation mark is a letter.
            '"' | '\'' if previous.is_whitespace() || "([{,;".contains(previous) => quote = Some(c),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            '#' if depth == 0 && previous.is_whitespace() => {
                end = at;
                break;
            }
            _ if depth == 0 && separates(c) => {
                pieces.push(text[start..at].trim());
                start = at + c.len_utf8();
            }
            _ => {}
        }
        previous = c;
    }
    pieces.push(text[start..end].trim());
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// The labels on a line. Tabs separate them, or else spaces, or else commas and semicolons.
pub(super) fn row(line: usize, text: &str) -> Result<Row> {
    let is_comma = |c| c == ',' || c == ';';
    let several_numbers = |piece: &&str| piece.contains(' ') && piece.split(' ').all(is_number);
    let mut pieces = split(text, |c| c == '\t');
    if pieces.len() < 2 || pieces.iter().any(several_numbers) {
        pieces = split(text, char::is_whitespace);
        if pieces.len() < 2 || pieces.iter().any(|piece| piece.ends_with(is_comma)) {
            pieces = split(text, |c| is_comma(c) || c.is_whitespace());
        }
    }
    let unclosed = |piece: &&&str| {
        piece.starts_with(['"', '\'']) && unquoted(piece) == **piece
            || piece.matches(['(', '[']).count() != piece.matches([')', ']']).count()
                && !piece.starts_with(['"', '\'', '{'])
    };
    if let Some(piece) = pieces.iter().find(unclosed) {
        return fail(line, format!("a quote or a bracket is unmatched in `{piece:.40}`"));
    }
    Ok(Row { line, cells: pieces.into_iter().map(|piece| unquoted(piece).to_owned()).collect() })
}

/// The text between `open` and `close`, if they enclose it.
pub(super) fn inside(text: &str, open: char, close: char) -> Option<&str> {
    text.trim().strip_prefix(open)?.strip_suffix(close)
}

pub(super) fn unquoted(text: &str) -> &str {
    inside(text, '"', '"').or_else(|| inside(text, '\'', '\'')).unwrap_or(text)
}

pub(super) fn is_number(text: &str) -> bool {
    text.parse().is_ok_and(f64::is_finite)
}

/// Whether this is the line that `listg` and `showg` put before a graph: `Graph 1, order 10.`
pub(super) fn is_title(text: &str) -> bool {
    text.trim_start().starts_with("Graph ") && text.contains(", order ")
}

/// Whether this is an edge's data, as networkx writes them.
pub(super) fn is_data(text: &str) -> bool {
    text == "{}" || text.starts_with('{') && text.contains(':')
}

/// Whether this is what a language, a database or a spreadsheet writes where a value is missing.
pub(super) fn is_missing(text: &str) -> bool {
    const WORDS: &str = "NA N/A n/a n.a. <NA> NaN nan NAN -nan NaT null NULL Null None none nil \
                         missing undefined (blank) (null) (empty) \
                         Indeterminate np.nan pd.NA \\N ? - – — . #N/A #NV";
    WORDS.split(' ').any(|word| word == text)
        || text.starts_with("Missing(")
        || text.starts_with('#') && text.ends_with(['!', '?'])
}

/// Refuses as a label what is an edge's data, or stands for a missing value.
pub(super) fn check_label(line: usize, label: &str) -> Result<()> {
    if is_data(label) {
        return fail(line, format!("expected a label, not the data `{label:.40}`"));
    } else if is_missing(label) {
        let way = "leave it out, or give the vertex another label";
        return fail(line, format!("`{label:.40}` stands for a missing value; {way}"));
    }
    Ok(())
}
