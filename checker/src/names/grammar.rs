//! From a name to its graph, or to its strip.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::families::{FAMILIES, Family};
use super::graph::{Graph, MAX_ORDER, Room};
use super::graph6;

const MAX_DEPTH: usize = 16;
const MAX_TERMS: usize = 512;
const MAX_BYTES: usize = 1 << 16;
const MISSPELT: &str = "it is not written as its family is";

/// A family with all its arguments but one, which is `n` or a strip.
pub struct Layer {
    pub family: &'static Family,
    pub numbers: Vec<usize>,
    pub parts: Vec<Rc<Graph>>,
    /// The place of the missing argument among the numbers, or among the parts.
    pub slot: usize,
}

/// What a name means.
pub struct Meaning {
    /// The name in its normal spelling.
    pub name: String,
    pub params: Vec<u64>,
    pub graph: Rc<Graph>,
}

/// What a name means, or `None` if that depends on a file. An error says why it means nothing.
pub fn meaning(name: &str) -> Result<Option<Meaning>, &'static str> {
    let text = unspaced(name);
    let mut reader = Reader::new(&text, None);
    match reader.whole() {
        Ok(Term::Graph(graph)) => {
            Ok(Some(Meaning { name: reader.name, params: reader.params, graph }))
        }
        _ if depends_on_file(&text, |_| false) => Ok(None),
        other => Err(other.err().unwrap_or(MISSPELT)),
    }
}

/// Whether a name that builds no graph is taken for a file's. Every name that is built has a colon.
pub fn depends_on_file(text: &str, is_number: impl Fn(&str) -> bool) -> bool {
    let mut pieces = text.split_inclusive(['(', ')', ',']);
    !text.contains(':') || pieces.any(|piece| is_file(piece) && !is_number(piece))
}

pub fn unspaced(name: &str) -> String {
    String::from_iter(name.split_ascii_whitespace())
}

/// Whether a part of a name, with the bracket or comma after it, is a file's name.
pub fn is_file(piece: &str) -> bool {
    let part = piece.trim_end_matches(['(', ')', ',']);
    let has_extension =
        part.as_bytes().windows(2).any(|two| two[0] == b'.' && two[1].is_ascii_alphabetic());
    let is_path = has_extension || part.contains(['/', '\\']);
    let is_word = !part.contains(':') && part.contains(|c| !matches!(c, '0'..='9' | '.'));
    is_path && !part.to_ascii_lowercase().starts_with("g6:") || is_word && !piece.ends_with('(')
}

/// A part of a name.
pub enum Term {
    Graph(Rc<Graph>),
    /// One that holds `n`: the family in which it stands, and then those around that.
    Strip(Vec<Layer>),
}

/// A file that a theorem states.
pub struct Given<'a> {
    pub name: &'a str,
    pub graph: Rc<Graph>,
    pub is_named: bool,
}

/// Reads a name from left to right, as each family's usage directs.
pub struct Reader<'a> {
    rest: &'a str,
    terms: usize,
    params: Vec<u64>,
    /// In a theorem: its files, by their names without white space. Only there may `n` stand.
    pub files: Option<BTreeMap<String, Given<'a>>>,
    /// What has been read, in its normal spelling.
    pub name: String,
    /// Where that has `n`.
    pub place_of_n: Option<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(rest: &'a str, files: Option<BTreeMap<String, Given<'a>>>) -> Self {
        let (name, params) = Default::default();
        Self { rest, terms: 0, params, files, name, place_of_n: None }
    }

    pub fn whole(&mut self) -> Result<Term, &'static str> {
        if self.rest.len() > MAX_BYTES {
            return Err("it is too long");
        }
        let term = self.term(0)?;
        if self.rest.is_empty() { Ok(term) } else { Err(MISSPELT) }
    }

    fn count_term(&mut self, depth: usize) -> Result<(), &'static str> {
        self.terms += 1;
        let fits = depth <= MAX_DEPTH && self.terms <= MAX_TERMS;
        if fits { Ok(()) } else { Err("it has too many parts") }
    }

    fn term(&mut self, depth: usize) -> Result<Term, &'static str> {
        self.count_term(depth)?;
        match self.file() {
            Some(graph) if graph.links.is_empty() => return Ok(Term::Graph(graph)),
            Some(_) => return Err("a file with links is not a column there"),
            None => {}
        }
        let word = self.run_of(|c| c.is_ascii_alphanumeric());
        if word.eq_ignore_ascii_case("g6") {
            self.name += "g6";
            self.sign(':')?;
            let text = self.run_of(|c| c != ',' && c != ')');
            self.name += text;
            return Ok(Term::Graph(graph6::decode(text)?.into()));
        }
        let known = FAMILIES.iter().find(|family| family.name().eq_ignore_ascii_case(word));
        let family = known.ok_or("its family is unknown")?;
        self.name += family.name();
        let mut layer = Layer { family, numbers: Vec::new(), parts: Vec::new(), slot: 0 };
        let mut inner = None;
        let mut form = family.usage[word.len()..].chars().peekable();
        while let Some(sign) = form.next() {
            let repeats = form.next_if_eq(&'*').is_some();
            loop {
                match sign {
                    'N' if self.takes_n()? => {
                        (inner, layer.slot) = (Some(Vec::new()), layer.numbers.len());
                    }
                    'N' => layer.numbers.push(self.number(family.least)?),
                    'G' => match self.term(depth + 1)? {
                        Term::Graph(graph) => layer.parts.push(graph),
                        Term::Strip(layers) => {
                            (inner, layer.slot) = (Some(layers), layer.parts.len());
                        }
                    },
                    'F' => {
                        self.count_term(depth + 1)?;
                        layer.parts.push(self.file().ok_or("its column is not a file's")?);
                    }
                    _ => self.sign(sign)?,
                }
                match self.rest.as_bytes() {
                    [b',', b'0'..=b'9', ..] | [b',', b'n'] | [b',', b'n', b',' | b')', ..]
                        if repeats =>
                    {
                        self.sign(',')?
                    }
                    [b',', ..] if repeats && sign == 'G' => self.sign(',')?,
                    _ => break,
                }
            }
        }
        let is_union = matches!(family.name(), "union" | "copies");
        if !is_union && layer.parts.iter().any(|part| part.sets.is_some()) {
            return Err("a hypergraph stands outside a union");
        }
        let Some(mut layers) = inner else {
            let parts = Vec::from_iter(layer.parts.iter().map(Rc::as_ref));
            return Ok(Term::Graph((family.build)(Room::CLAIM, &layer.numbers, &parts)?.into()));
        };
        layers.push(layer);
        Ok(Term::Strip(layers))
    }

    /// Reads the name of one of a theorem's files, if that comes next.
    fn file(&mut self) -> Option<Rc<Graph>> {
        let part = self.rest.split([',', ')']).next()?;
        let file = self.files.as_mut()?.get_mut(part)?;
        file.is_named = true;
        self.rest = &self.rest[part.len()..];
        self.name += file.name;
        Some(file.graph.clone())
    }

    /// Reads a theorem's `n`, if that comes next.
    fn takes_n(&mut self) -> Result<bool, &'static str> {
        let (Some(rest), Some(_)) = (self.rest.strip_prefix('n'), &self.files) else {
            return Ok(false);
        };
        if self.place_of_n.replace(self.name.len()).is_some() {
            return Err("it has `n` twice");
        }
        self.rest = rest;
        self.name.push('n');
        Ok(true)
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
