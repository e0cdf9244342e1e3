//! Reading a `--where` expression, by recursive descent. Numbers and conditions do not mix.

use std::cmp::Ordering;
use std::str::FromStr;

use mbd_engine::{Count, Player};

use super::filter::{Filter, Name, Term, Test};
use super::number::Number;
use crate::error::Error;

const MAX_BYTES: usize = 2000;
const MAX_DEPTH: usize = 40;

const NAMES: [(&str, Name); 9] = [
    ("n", Name::Order),
    ("m", Name::Size),
    ("mindeg", Name::MinDegree),
    ("maxdeg", Name::MaxDegree),
    ("gamma", Name::Gamma),
    ("gmb", Name::Game(Count::Dominator, Player::Dominator)),
    ("gmb_s", Name::Game(Count::Dominator, Player::Staller)),
    ("gsmb", Name::Game(Count::Staller, Player::Dominator)),
    ("gsmb_s", Name::Game(Count::Staller, Player::Staller)),
];

#[derive(Clone, Copy)]
enum Operator {
    Either(bool),
    Compare(fn(Ordering) -> bool),
    Arithmetic(fn(Number, Number) -> Option<Number>),
}

const COMPARISON: u8 = 2;
const OPERAND: u8 = 5;

/// Each with how tightly it binds. A symbol stands before its prefixes.
const OPERATORS: [(&str, u8, Operator); 13] = [
    ("||", 0, Operator::Either(true)),
    ("&&", 1, Operator::Either(false)),
    ("==", COMPARISON, Operator::Compare(Ordering::is_eq)),
    ("!=", COMPARISON, Operator::Compare(Ordering::is_ne)),
    ("<=", COMPARISON, Operator::Compare(Ordering::is_le)),
    (">=", COMPARISON, Operator::Compare(Ordering::is_ge)),
    ("<", COMPARISON, Operator::Compare(Ordering::is_lt)),
    (">", COMPARISON, Operator::Compare(Ordering::is_gt)),
    ("+", 3, Operator::Arithmetic(Number::plus)),
    ("-", 3, Operator::Arithmetic(Number::minus)),
    ("*", 4, Operator::Arithmetic(Number::times)),
    ("/", 4, Operator::Arithmetic(Number::over)),
    ("%", 4, Operator::Arithmetic(Number::modulo)),
];

enum Node {
    Term(Term),
    Test(Test),
}

/// A node, or a complaint, with the byte where it begins.
type At<T> = (usize, T);
type Parsed<T> = Result<T, At<String>>;

fn term((at, node): At<Node>) -> Parsed<Term> {
    match node {
        Node::Term(term) => Ok(term),
        Node::Test(_) => {
            Err((at, "expected a number, not a condition; && joins conditions".into()))
        }
    }
}

fn test((at, node): At<Node>) -> Parsed<Test> {
    match node {
        Node::Test(test) => Ok(test),
        Node::Term(_) => Err((at, "expected a condition, such as gmb > 2, not a number".into())),
    }
}

impl FromStr for Filter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.len() > MAX_BYTES {
            return Err(Error::about("--where", format_args!("longer than {MAX_BYTES} bytes")));
        }
        let mut parser = Parser { text, at: 0, depth: 0, names: Vec::new() };
        let test = parser.all().map_err(|(at, cause)| {
            let (column, line) = (text[..at].chars().count(), text.replace(char::is_control, " "));
            let place = format!("--where, column {}", column + 1);
            Error::about(place, format_args!("{cause}\n  {line}\n  {:column$}^", ""))
        })?;
        Ok(Self { test, names: parser.names })
    }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    names: Vec<Name>,
}

impl<'a> Parser<'a> {
    /// Skips spaces, and returns what is left.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let found = self.rest().starts_with(symbol);
        self.at += if found { symbol.len() } else { 0 };
        found
    }

    fn expected<T>(&mut self, what: &str) -> Parsed<T> {
        let hint = match self.rest().chars().next() {
            Some('=') => "; equality is written ==",
            Some('.') => "; write a fraction, such as 3/2",
            _ => "",
        };
        Err((self.at, format!("expected {what}{hint}")))
    }

    fn all(&mut self) -> Parsed<Test> {
        let node = self.expression(0)?;
        if self.rest().is_empty() { test(node) } else { self.expected("an operator or the end") }
    }

    /// An expression whose operators bind at least as tightly as `least`.
    fn expression(&mut self, least: u8) -> Parsed<At<Node>> {
        let mut left = self.operand()?;
        loop {
            let rest = self.rest();
            let next = OPERATORS.iter().find(|(symbol, ..)| rest.starts_with(symbol));
            let Some(&(symbol, power, operator)) = next.filter(|next| next.1 >= least) else {
                return Ok(left);
            };
            self.at += symbol.len();
            let (start, right) = (left.0, self.expression(power + 1)?);
            let node = match operator {
                Operator::Either(or) => {
                    Node::Test(Test::Either(or, Box::new([test(left)?, test(right)?])))
                }
                Operator::Compare(by) => Node::Test(Test::Compare(by, [term(left)?, term(right)?])),
                Operator::Arithmetic(apply) => {
                    Node::Term(Term::Binary(apply, Box::new([term(left)?, term(right)?])))
                }
            };
            left = (start, node);
        }
    }

    fn nested(&mut self, least: u8) -> Parsed<At<Node>> {
        if self.depth == MAX_DEPTH {
            return Err((self.at, format!("nested more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let node = self.expression(least);
        self.depth -= 1;
        node
    }

    fn bracketed(&mut self) -> Parsed<At<Node>> {
        if !self.eat("(") {
            return self.expected("(");
        }
        let node = self.nested(0)?;
        if self.eat(")") { Ok(node) } else { self.expected("an operator or )") }
    }

    fn operand(&mut self) -> Parsed<At<Node>> {
        let (rest, start) = (self.rest(), self.at);
        let unary = |apply, node| Ok(Node::Term(Term::Unary(apply, Box::new(term(node)?))));
        let word = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("");
        self.at += word.len();
        let node = match word {
            "" if rest.starts_with('(') => self.bracketed()?.1,
            "" if self.eat("!") => Node::Test(Test::Not(Box::new(test(self.nested(COMPARISON)?)?))),
            "" if self.eat("-") => unary(Number::negated, self.nested(OPERAND)?)?,
            "" => return self.expected("a number, a name or ("),
            "finite" => Node::Test(Test::Finite(term(self.bracketed()?)?)),
            "floor" => unary(Number::floor, self.bracketed()?)?,
            "ceil" => unary(Number::ceil, self.bracketed()?)?,
            _ => Node::Term(self.word(word).map_err(|cause| (start, cause))?),
        };
        Ok((start, node))
    }

    fn word(&mut self, word: &str) -> Result<Term, String> {
        if let Some(&(_, name)) = NAMES.iter().find(|(known, _)| *known == word) {
            self.names.push(name);
            Ok(Term::Name(name))
        } else if word == "inf" {
            Ok(Term::Constant(Number::Above))
        } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
            let number = word.parse().map_err(|_| "the number is too large")?;
            Ok(Term::Constant(Number::whole(number)))
        } else {
            let names = NAMES.map(|(name, _)| name).join(", ");
            Err(format!(
                "unknown name {word}; there are {names}, inf, finite(x), floor(x), ceil(x)"
            ))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The truth of `text` where n is 7, gmb is infinite, and nothing else may be asked.
    fn truth(text: &str) -> Option<bool> {
        text.parse::<Filter>().unwrap().test.holds(&mut |name| match name {
            Name::Order => Some(Number::whole(7)),
            Name::Game(Count::Dominator, Player::Dominator) => Some(Number::Above),
            _ => panic!("{text} asked for {name:?}"),
        })
    }

    #[test]
    fn arithmetic_is_exact_and_lazy() {
        for text in [
            "1 + 2 * 3 == n && 9 - 1 - 1 == n && n / 3 * 3 == n && n / 2 > 3 && -n % 4 == 1",
            "floor(n / 2) == 3 && ceil(n / 2) == 4 && floor(-n / 2) == -4",
            "gmb + 1 == inf && gmb > 99 && !finite(gmb) && n - gmb < 0 && n / gmb == 0",
            "n == 7 || gamma > 1",
            "!(n < 7 && gamma > 1)",
            "1 / 0 > 0 || n == 7",
        ] {
            assert_eq!(truth(text), Some(true), "{text}");
        }
        for text in ["gmb - gmb == 0", "!(n / 0 > 1)", "0 * gmb < 1", "9223372036854775807 + n > 0"]
        {
            assert_eq!(truth(text), None, "{text}");
        }
    }

    #[test]
    fn errors_point_at_the_place() {
        let deep = "(".repeat(500);
        for (text, place) in
            [("n > gama", 5), ("n = 3", 3), ("n", 1), ("1 < n < 3", 1), ("(n > 1", 7), (&deep, 42)]
        {
            let error = text.parse::<Filter>().unwrap_err().to_string();
            assert!(error.contains(&format!("column {place}:")), "{error}");
        }
    }

    #[test]
    fn random_text_never_panics() {
        let words: Vec<_> =
            "n gmb inf 0 1 3 9223372036854775807 -9223372036854775807 floor(n/m) ceil(m/n) ( ) ! γ finite("
                .split(' ')
                .collect();
        let numbers = [Number::ZERO, Number::whole(2), Number::whole(i64::MAX), Number::Above];
        let (mut random, mut accepted) = (fastrand::Rng::with_seed(4), 0);
        for _ in 0..100_000 {
            let mut text = String::new();
            for place in 0..random.usize(..12) {
                text += match (place % 2 == 1) == (random.u8(..20) > 0) {
                    true => OPERATORS[random.usize(..OPERATORS.len())].0,
                    false => words[random.usize(..words.len())],
                };
            }
            if let Ok(filter) = text.parse::<Filter>() {
                filter.test.holds(&mut |_| random.choice(numbers));
                accepted += 1;
            }
        }
        assert!(accepted > 1000, "{accepted}");
    }
}
