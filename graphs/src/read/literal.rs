//! The syntax of what Python and Mathematica print.

use unicode_normalization::UnicodeNormalization;

use super::tokens::{Dialect, Kind, Tokens};
use super::{Fault, NO_LINE, Result, deeper, directed, fail, fields};

#[derive(Clone, PartialEq)]
pub(super) enum Value {
    /// A number or a name.
    Word(String),
    Text(String),
    /// Python's list or set, or Mathematica's list.
    List(Vec<Value>),
    Tuple(Vec<Value>),
    Map(Vec<(Value, Value)>),
    Call(String, Vec<Value>),
    /// Mathematica's `a <-> b`.
    Edge(Box<[Value; 2]>),
    /// Mathematica's `a -> b` or Python's `a=b`, with `...` for a formula on the right.
    Rule(Box<Value>, Box<Value>),
}

impl Value {
    pub fn atom(&self) -> Option<&str> {
        match self {
            Self::Word(text) | Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn items(&self) -> Option<&[Self]> {
        match self {
            Self::List(items) | Self::Tuple(items) => Some(items),
            _ => None,
        }
    }

    /// What a map has for the first of `keys` that it knows.
    pub fn get(&self, keys: &[&str]) -> Option<&Self> {
        let Self::Map(entries) = self else { return None };
        let entry = |key: &&str| entries.iter().find(|(known, _)| known.atom() == Some(key));
        keys.iter().find_map(entry).map(|(_, value)| value)
    }

    /// The value as the label of a vertex.
    pub fn label(&self) -> Option<String> {
        let list = |items: &[Self]| {
            items.iter().map(Self::label).collect::<Option<Vec<_>>>().map(|items| items.join(", "))
        };
        match self {
            Self::Word(text) if text == "..." => None,
            Self::Word(text) | Self::Text(text) => Some(text.clone()),
            Self::List(items) | Self::Tuple(items) => Some(format!("({})", list(items)?)),
            Self::Call(name, items) => Some(format!("{name}({})", list(items)?)),
            Self::Map(_) | Self::Edge(_) | Self::Rule(..) => None,
        }
    }
}

/// The values of a text, each of which begins a line. A name that one is assigned to is dropped.
pub(super) fn parse(text: &str) -> Result<Vec<Value>> {
    let (tokens, mut values) = (&mut Tokens::new(text, Dialect::Expression)?, Vec::new());
    while !tokens.ended() {
        let mut value = operand(tokens, 0)?;
        if matches!(value, Value::Word(_) | Value::Call(..)) && tokens.eat("=")? {
            value = operand(tokens, 0)?;
        }
        values.push(infix(tokens, value, 0)?);
        if !tokens.eat(",")? {
            tokens.eat(";")?;
        }
        if !tokens.ended() && tokens.ahead.line == tokens.last_line {
            return tokens.unexpected("the end of the line");
        }
    }
    Ok(values)
}

pub(super) fn value(tokens: &mut Tokens, depth: usize) -> Result<Value> {
    let left = operand(tokens, depth)?;
    infix(tokens, left, depth)
}

fn infix(tokens: &mut Tokens, left: Value, depth: usize) -> Result<Value> {
    if tokens.eat("<->")? {
        return Ok(Value::Edge(Box::new([left, operand(tokens, depth)?])));
    } else if !(tokens.eat("->")? || tokens.eat("=")?) {
        return Ok(left);
    }
    // An option's value may be any formula.
    let (mut words, mut open) = (Vec::new(), 0_usize);
    let closes = |tokens: &Tokens| [")", "]", "}"].iter().any(|mark| tokens.at(mark));
    while !tokens.ended() && (open > 0 || !closes(tokens) && !tokens.at(",")) {
        open += usize::from(["(", "[", "{"].iter().any(|mark| tokens.at(mark)));
        open -= usize::from(closes(tokens));
        words.push(tokens.next()?.text);
        if depth == 0 && open == 0 && tokens.ahead.line != tokens.last_line {
            break;
        }
    }
    let right = if words.len() == 1 { words.remove(0) } else { "...".to_owned() };
    Ok(Value::Rule(Box::new(left), Box::new(Value::Word(right))))
}

fn operand(tokens: &mut Tokens, depth: usize) -> Result<Value> {
    let depth = deeper(tokens.ahead.line, depth)?;
    if tokens.eat("(")? {
        return items(tokens, ")", depth, Vec::new()).map(Value::Tuple);
    } else if tokens.eat("[")? {
        return items(tokens, "]", depth, Vec::new()).map(Value::List);
    } else if tokens.eat("{")? {
        return braces(tokens, depth);
    } else if tokens.ahead.kind == Kind::Quoted {
        return Ok(Value::Text(tokens.next()?.text));
    }
    let name = tokens.atom("a value")?;
    let close = if tokens.at("(") { ")" } else { "]" };
    if tokens.ahead.line != tokens.last_line || !(tokens.eat("(")? || tokens.eat("[")?) {
        return Ok(Value::Word(name));
    }
    let mut arguments = items(tokens, close, depth, Vec::new())?;
    Ok(match (name.as_str(), arguments.len()) {
        ("List", _) | ("set", 0) => Value::List(arguments),
        ("UndirectedEdge" | "TwoWayRule", 2 | 3) => {
            Value::Edge(Box::new([arguments.remove(0), arguments.remove(0)]))
        }
        ("DirectedEdge" | "Rule", 2 | 3) => {
            Value::Rule(Box::new(arguments.remove(0)), Box::new(arguments.remove(0)))
        }
        // NumPy wraps its numbers, as in `np.int64(3)`.
        (_, 1) if name.starts_with("np.") && arguments[0].atom().is_some() => arguments.remove(0),
        _ => Value::Call(name, arguments),
    })
}

/// Adds the values up to `close`.
fn items(
    tokens: &mut Tokens,
    close: &str,
    depth: usize,
    mut items: Vec<Value>,
) -> Result<Vec<Value>> {
    while more(tokens, close, items.is_empty())? {
        items.push(value(tokens, depth)?);
    }
    Ok(items)
}

/// Takes a comma or the closing bracket, and says whether a value follows.
fn more(tokens: &mut Tokens, close: &str, first: bool) -> Result<bool> {
    if !first && !tokens.eat(",")? && !tokens.at(close) {
        return tokens.unexpected(&format!("`,` or `{close}`"));
    }
    Ok(!tokens.eat(close)?)
}

fn braces(tokens: &mut Tokens, depth: usize) -> Result<Value> {
    let mut entries = Vec::new();
    while more(tokens, "}", entries.is_empty())? {
        let key = value(tokens, depth)?;
        if entries.is_empty() && !tokens.at(":") {
            return items(tokens, "}", depth, vec![key]).map(Value::List);
        }
        tokens.expect(":")?;
        entries.push((key, value(tokens, depth)?));
    }
    Ok(if entries.is_empty() { Value::List(Vec::new()) } else { Value::Map(entries) })
}

pub(super) fn label(value: &Value) -> Result<String> {
    let expected = || Fault::new(NO_LINE, "expected a vertex: a number, a string or a tuple");
    let label = value.label().ok_or_else(expected)?;
    // In quotes, any word is a label.
    if !matches!(value, Value::Text(_)) {
        fields::check_label(NO_LINE, &label)?;
    }
    Ok(label.nfc().collect())
}

pub(super) fn sequence(value: &Value) -> Result<&[Value]> {
    value.items().ok_or_else(|| Fault::new(NO_LINE, "expected a list"))
}

/// The labels of an edge's ends. A third member is its label, weight or data.
pub(super) fn ends(edge: &Value) -> Result<[String; 2]> {
    match (edge, edge.items()) {
        (Value::Edge(ends), _) => Ok([label(&ends[0])?, label(&ends[1])?]),
        (Value::Rule(a, b), _) => {
            directed(NO_LINE, "an edge is an arc")?;
            Ok([label(a)?, label(b)?])
        }
        (_, Some([a, b] | [a, b, _])) => Ok([label(a)?, label(b)?]),
        _ => fail(NO_LINE, "expected an edge: two vertices, and perhaps its data"),
    }
}
