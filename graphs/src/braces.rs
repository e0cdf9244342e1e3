//! Ranges in braces, as in `mobius{3..12}.edges`, expanded as a shell would.

use crate::limits::MAX_SERIES;
use crate::{Error, Range};

/// The names that `text` stands for. The last range varies fastest.
pub(crate) fn expand(text: &str) -> Result<Vec<String>, Error> {
    let mut pieces = text.split('{');
    let mut names = vec![pieces.next().unwrap_or_default().to_owned()];
    for piece in pieces {
        let braced =
            piece.split_once('}').and_then(|(inside, rest)| Some((numbers(inside)?, rest)));
        let Some((numbers, rest)) = braced else {
            names.iter_mut().for_each(|name| name.extend(["{", piece]));
            continue;
        };
        let numbers = numbers?;
        if names.len() * numbers.len() > MAX_SERIES {
            let cause = format!("its braces stand for more than {MAX_SERIES} names; narrow them");
            return Err(Error::File { file: text.to_owned(), line: None, cause });
        }
        let all = itertools::iproduct!(&names, &numbers);
        names = all.map(|(name, number)| format!("{name}{number}{rest}")).collect();
    }
    Ok(names)
}

/// The numbers of `A..B` or `A..B..STEP`, up to one past the limit, or `None` for any other text.
fn numbers(inside: &str) -> Option<Result<Vec<String>, Error>> {
    let number = |digits: &str| digits.parse::<u64>().ok().filter(|_| !digits.starts_with('+'));
    let mut parts = inside.splitn(3, "..");
    let ends = [parts.next()?, parts.next()?];
    let step = parts.next().map_or(Some(1), number)?;
    if ends[1].is_empty() && number(ends[0]).is_some() {
        let cause = format!("expected an end to the range in braces, but found `{{{inside}}}`");
        return Some(Err(Error::Invalid(cause)));
    }
    let is_padded = ends.iter().any(|end| end.len() > 1 && end.starts_with('0'));
    let width = if is_padded { ends[0].len().max(ends[1].len()) } else { 0 };
    let range = Range::new(number(ends[0])?, Some(number(ends[1])?), step);
    let spelled = |value: u64| {
        let digits = value.to_string();
        "0".repeat(width.saturating_sub(digits.len())) + &digits
    };
    Some(range.map(|range| range.values().take(MAX_SERIES + 1).map(spelled).collect()))
}

#[cfg(test)]
mod tests {
    use super::expand;

    #[test]
    fn ranges_expand_as_in_a_shell() {
        for (text, names) in [
            ("m{9..11}.el", "m9.el m10.el m11.el"),
            ("m{08..12..2}", "m08 m10 m12"),
            ("m{0..10..10}", "m0 m10"),
            ("{1..2}/{x}{3..4}", "1/{x}3 1/{x}4 2/{x}3 2/{x}4"),
            ("g6:D{}{", "g6:D{}{"),
        ] {
            assert_eq!(expand(text).unwrap().join(" "), names);
        }
        for text in ["m{3..}", "m{4..3}", "m{1..2..0}", "m{1..99999999999}", "{1..200}{1..200}"] {
            assert!(expand(text).is_err(), "{text}");
        }
    }
}
