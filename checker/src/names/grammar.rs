//! From a name to its graph.

use super::families::FAMILIES;
use super::graph::{Built, Graph, MAX_ORDER};
use super::graph6;

const MAX_DEPTH: usize = 16;
const MAX_TERMS: usize = 512;
const MAX_BYTES: usize = 1 << 16;
const MISSPELT: &str = "it is not written as its family is";

/// What a name means.
pub struct Meaning {
    /// The name in its normal spelling.
    pub name: String,
    pub params: Vec<u64>,
    pub graph: Graph,
}

/// What a name means, or `None` if that depends on a file. An error says why it means nothing.
pub fn meaning(name: &str) -> Result<Option<Meaning>, &'static str> {
    let text = String::from_iter(name.split_ascii_whitespace());
    let mut reader = Reader { rest: &text, terms: 0, name: String::new(), params: Vec::new() };
    let built = if text.len() > MAX_BYTES { Err("it is too long") } else { reader.term(0) };
    match built {
        Ok(graph) if reader.rest.is_empty() => {
            Ok(Some(Meaning { name: reader.name, params: reader.params, graph }))
        }
        _ if mentions_file(&text) => Ok(None),
        Ok(_) => Err(MISSPELT),
        Err(cause) => Err(cause),
    }
}

/// Whether it has no colon, as every built name has, or some part of it is a path.
fn mentions_file(name: &str) -> bool {
    let is_file = |piece: &str| {
        let part = piece.trim_end_matches(['(', ')', ',']);
        let has_extension =
            part.as_bytes().windows(2).any(|two| two[0] == b'.' && two[1].is_ascii_alphabetic());
        let is_path = has_extension || part.contains(['/', '\\']);
        let is_word = !part.contains(':') && part.contains(|c| !matches!(c, '0'..='9' | '.'));
        is_path && !part.to_ascii_lowercase().starts_with("g6:") || is_word && !piece.ends_with('(')
    };
    !name.contains(':') || name.split_inclusive(['(', ')', ',']).any(is_file)
}

/// Reads a name from left to right, as each family's usage directs.
struct Reader<'a> {
    rest: &'a str,
    terms: usize,
    name: String,
    params: Vec<u64>,
}

impl<'a> Reader<'a> {
    fn term(&mut self, depth: usize) -> Built {
        self.terms += 1;
        if depth > MAX_DEPTH || self.terms > MAX_TERMS {
            return Err("it has too many parts");
        }
        let word = self.run_of(|c| c.is_ascii_alphanumeric());
        if word.eq_ignore_ascii_case("g6") {
            self.name += "g6";
            self.sign(':')?;
            let text = self.run_of(|c| c != ',' && c != ')');
            self.name += text;
            return graph6::decode(text);
        }
        let known = FAMILIES.iter().find_map(|family| {
            let (name, form) = family.usage.split_at(family.usage.find([':', '('])?);
            name.eq_ignore_ascii_case(word).then_some((family, name, form))
        });
        let (family, name, form) = known.ok_or("its family is unknown")?;
        self.name += name;
        let (mut numbers, mut parts) = (Vec::new(), Vec::new());
        let mut form = form.chars().peekable();
        while let Some(sign) = form.next() {
            let repeats = form.next_if_eq(&'*').is_some();
            loop {
                match sign {
                    'N' => numbers.push(self.number(family.least)?),
                    'G' => parts.push(self.term(depth + 1)?),
                    _ => self.sign(sign)?,
                }
                match self.rest.as_bytes() {
                    [b',', b'0'..=b'9', ..] if repeats => self.sign(',')?,
                    [b',', ..] if repeats && sign == 'G' => self.sign(',')?,
                    _ => break,
                }
            }
        }
        (family.build)(&numbers, &parts)
    }

    fn number(&mut self, least: usize) -> Result<usize, &'static str> {
        let digits = self.run_of(|c| c.is_ascii_digit());
        if digits.is_empty() {
            return Err(MISSPELT);
        }
        let fits = |number: &usize| digits.len() <= 20 && (least..=MAX_ORDER).contains(number);
        let number = digits.parse().ok().filter(fits).ok_or("a number is out of range")?;
        self.name += &number.to_string();
        self.params.push(number as u64);
        Ok(number)
    }

    fn sign(&mut self, sign: char) -> Result<(), &'static str> {
        self.rest = self.rest.strip_prefix([sign, sign.to_ascii_uppercase()]).ok_or(MISSPELT)?;
        self.name.push(sign);
        Ok(())
    }

    fn run_of(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let whole = self.rest;
        self.rest = whole.trim_start_matches(wanted);
        &whole[..whole.len() - self.rest.len()]
    }
}
