//! Reading the expressions of `--where` and `--show`, by recursive descent. Numbers and conditions do not mix.

use std::cmp::Ordering;
use std::num::NonZeroU8;
use std::str::FromStr;

use itertools::Itertools;

use super::board::Change;
use super::filter::{BIASES, EXTREMES, Filter, NAMES, Name, Node, Term, Test, Use, as_bias};
use super::number::Number;
use super::real::Real;
use super::show::Show;
use crate::error::Error;
use crate::rows::BiasThreshold;

const MAX_BYTES: usize = 2000;
const MAX_DEPTH: usize = 40;

#[derive(Clone, Copy)]
enum Operator {
    Either(bool),
    Compare(fn(Ordering) -> bool),
    Arithmetic(fn(Real, Real) -> Option<Real>),
    Power,
}

const COMPARISON: u8 = 2;
const OPERAND: u8 = 5;

/// Each with how tightly it binds. A symbol stands before its prefixes.
const OPERATORS: [(&str, u8, Operator); 15] = [
    ("^", OPERAND, Operator::Power),
    ("**", OPERAND, Operator::Power),
    ("||", 0, Operator::Either(true)),
    ("&&", 1, Operator::Either(false)),
    ("==", COMPARISON, Operator::Compare(Ordering::is_eq)),
    ("!=", COMPARISON, Operator::Compare(Ordering::is_ne)),
    ("<=", COMPARISON, Operator::Compare(Ordering::is_le)),
    (">=", COMPARISON, Operator::Compare(Ordering::is_ge)),
    ("<", COMPARISON, Operator::Compare(Ordering::is_lt)),
    (">", COMPARISON, Operator::Compare(Ordering::is_gt)),
    ("+", 3, Operator::Arithmetic(Real::plus)),
    ("-", 3, Operator::Arithmetic(Real::minus)),
    ("*", 4, Operator::Arithmetic(Real::times)),
    ("/", 4, Operator::Arithmetic(Real::over)),
    ("%", 4, Operator::Arithmetic(Real::modulo)),
];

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

/// Refuses a power of constants that has no value, since no graph could give it one.
fn power(at: usize, terms: [Term; 2]) -> Parsed<Term> {
    let [base, exponent] = terms.each_ref().map(|term| term.value(&mut |_| None));
    match base.zip(exponent).map(|(base, exponent)| base.power(exponent)) {
        Some(None) => Err((at, "this power is undefined, or does not fit in 64 bits".into())),
        _ => Ok(Term::Binary(Real::power, Box::new(terms))),
    }
}

/// Reads the text of an `option`, and gives the parser too, with the names that it met.
fn parse<'a, T>(
    option: &str,
    text: &'a str,
    read: fn(&mut Parser<'a>) -> Parsed<T>,
) -> Result<(T, Parser<'a>), Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::about(option, format_args!("longer than {MAX_BYTES} bytes")));
    }
    let mut parser = Parser { text, ..Parser::default() };
    let parsed = read(&mut parser).map_err(|(at, cause)| {
        let (column, line) = (text[..at].chars().count(), text.replace(char::is_control, " "));
        let place = format!("{option}, column {}", column + 1);
        Error::about(place, format_args!("{cause}\n  {line}\n  {:column$}^", ""))
    })?;
    Ok((parsed, parser))
}

impl FromStr for Filter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (test, Parser { names, words, .. }) = parse("--where", text, Parser::condition)?;
        Ok(Self { test, names, words })
    }
}

impl FromStr for Show {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (columns, Parser { names, .. }) = parse("--show", text, Parser::columns)?;
        Ok(Self { columns, names })
    }
}

#[derive(Default)]
struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    names: Vec<Use>,
    words: Vec<(String, Node)>,
}

impl<'a> Parser<'a> {
    /// Skips spaces, and returns what is left.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    /// What was read from `start` on, with single spaces.
    fn since(&self, start: usize) -> String {
        self.text[start..self.at].split_whitespace().join(" ")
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

    fn condition(&mut self) -> Parsed<Test> {
        let node = self.expression(0)?;
        if self.rest().is_empty() { test(node) } else { self.expected("an operator or the end") }
    }

    /// Expressions between commas, each with its text. There may be none.
    fn columns(&mut self) -> Parsed<Vec<(String, Node)>> {
        let mut columns = Vec::new();
        while !self.rest().is_empty() {
            if !columns.is_empty() && !self.eat(",") {
                return self.expected("an operator, a comma or the end");
            }
            let (start, node) = self.expression(0)?;
            columns.push((self.since(start), node));
        }
        Ok(columns.into_iter().unique_by(|(title, _)| title.clone()).collect())
    }

    /// An expression whose operators bind at least as tightly as `least`.
    fn expression(&mut self, least: u8) -> Parsed<At<Node>> {
        let mut left = self.operand()?;
        loop {
            let rest = self.rest();
            let next = OPERATORS.iter().find(|(symbol, ..)| rest.starts_with(symbol));
            let Some(&(symbol, binding, operator)) = next.filter(|next| next.1 >= least) else {
                return Ok(left);
            };
            self.at += symbol.len();
            let right = match operator {
                Operator::Power => self.nested(binding)?,
                _ => self.expression(binding + 1)?,
            };
            let start = left.0;
            let node = match operator {
                Operator::Either(or) => {
                    Node::Test(Test::Either(or, Box::new([test(left)?, test(right)?])))
                }
                Operator::Compare(by) => Node::Test(Test::Compare(by, [term(left)?, term(right)?])),
                Operator::Power => Node::Term(power(start, [term(left)?, term(right)?])?),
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

    /// The arguments of `min` or `max`, of which there are at least two.
    fn extreme(&mut self, choose: fn(Real, Real) -> Option<Real>) -> Parsed<Node> {
        if !self.eat("(") {
            return self.expected("(");
        }
        let mut chosen = term(self.nested(0)?)?;
        if !self.eat(",") {
            return self.expected("an operator, or a comma and another number");
        }
        loop {
            chosen = Term::Binary(choose, Box::new([chosen, term(self.nested(0)?)?]));
            if self.eat(")") {
                return Ok(Node::Term(chosen));
            } else if !self.eat(",") {
                return self.expected("an operator, a comma or )");
            }
        }
    }

    fn operand(&mut self) -> Parsed<At<Node>> {
        let (rest, start) = (self.rest(), self.at);
        let unary = |apply, node| Ok(Node::Term(Term::Unary(apply, Box::new(term(node)?))));
        let word = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("");
        self.at += word.len();
        let node = match word {
            "" if rest.starts_with('(') => self.bracketed()?.1,
            "" if self.eat("!") => Node::Test(Test::Not(Box::new(test(self.nested(COMPARISON)?)?))),
            "" if self.eat("-") => unary(Real::negated, self.nested(OPERAND)?)?,
            "" => return self.expected("a number, a name or ("),
            "finite" => Node::Test(Test::Finite(term(self.bracketed()?)?)),
            "floor" => unary(Real::floor, self.bracketed()?)?,
            "ceil" => unary(Real::ceil, self.bracketed()?)?,
            "log2" => unary(Real::log2, self.bracketed()?)?,
            "min" => self.extreme(Real::min)?,
            "max" => self.extreme(Real::max)?,
            "inf" => Node::Term(Term::Constant(Number::Above)),
            _ if word.bytes().all(|byte| byte.is_ascii_digit()) => {
                let number =
                    word.parse().map_err(|_| (start, "the number is too large".to_owned()))?;
                Node::Term(Term::Constant(Number::whole(number)))
            }
            _ => {
                let outer = self.words.len();
                let node = self.word((start, word))?;
                self.words.truncate(outer);
                self.words.push((self.since(start), node.clone()));
                node
            }
        };
        Ok((start, node))
    }

    /// A word that asks something of the graph, with its argument.
    fn word(&mut self, (start, word): At<&str>) -> Parsed<Node> {
        let earlier = self.names.len();
        if let Some(&(_, name)) = NAMES.iter().find(|known| known.0 == word) {
            self.names.push(Use { name, is_dominated: false });
            Ok(Node::of(name))
        } else if let Some(&(_, player, first)) = BIASES.iter().find(|known| known.0 == word) {
            let (at, node) = self.bracketed()?;
            let against = Box::new(term((at, node))?);
            if against.value(&mut |_| None).is_some_and(|constant| as_bias(&constant).is_none()) {
                return Err((at, "a bias is a whole number from 1 to 255".into()));
            }
            let name = Name::Bias(BiasThreshold { player, against: NonZeroU8::MIN, first });
            self.names.push(Use { name, is_dominated: false });
            Ok(Node::Term(Term::Bias { player, first, against }))
        } else if let Some(&(_, side, change)) = EXTREMES.iter().find(|known| known.0 == word) {
            let inner = Box::new(term(self.bracketed()?)?);
            for used in &mut self.names[earlier..] {
                used.is_dominated |= change == Change::Dominated;
            }
            Ok(Node::Term(Term::Extreme(side, change, inner)))
        } else {
            let names = NAMES.map(|known| known.0).join(", ");
            let biases = BIASES.map(|known| known.0).join("(x), ");
            let extremes = EXTREMES.map(|known| known.0).join("(x), ");
            let cause = format!(
                "unknown name {word}; there are {names}, {biases}(x), {extremes}(x), inf, finite(x), \
                 floor(x), ceil(x), log2(x), min(x,y), max(x,y)"
            );
            Err((start, cause))
        }
    }
}

#[cfg(test)]
mod tests {
    use mbd_engine::{Count, Player};

    use super::*;

    /// The truth of `text` where n is 7, gmb is infinite, and nothing else may be asked.
    fn truth(text: &str) -> Option<bool> {
        text.parse::<Filter>().unwrap().test.holds(&mut |name| match name {
            Name::Order => Some(Number::whole(7)),
            Name::Game(None, Count::Dominator, Player::Dominator) => Some(Number::Above),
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
    fn powers_and_logarithms_are_right_or_undecided() {
        for text in [
            "2^3^2 == 512 && -2^2 == -4 && (-2)^3 == -8 && 2^-2 == 1/4 && 2*n**2 == 98 && 0^0 == 1",
            "(27/8)^(-2/3) == 4/9 && (n*n)^(1/2) == n && (-1)^(2^62+1) == -1 && 0^(2^62) == 0",
            "log2(n+1) == 3 && log2(1/4) == -2 && floor(log2(n)) == 2 && ceil(log2(n)) == 3",
            "log2(2^62+1) > 61 && log2(2*n) == log2(n) + 1 && log2(4*n) - log2(n) == 2",
            "n^(1/2) == n^(1/2) && n^(1/2) > 2645751/10^6 && n^(1/2) < 2645752/10^6",
            "n/log2(n) > 2 && 2*log2(n) == log2(n)*2 && (-log2(n))^3 < -22 && log2(n) % 1 < 1",
            "log2(gmb) == inf && 2^gmb == inf && (1/2)^gmb == 0 && gmb^2 == inf && gmb^-1 == 0",
            "log2(n) < gmb && log2(n) - gmb == -inf && log2(n) / gmb == 0 && 0 * log2(n) == 0",
            "min(n, gmb, 9) == n && max(n, gmb) == inf && max(log2(n), 3) == 3",
        ] {
            assert_eq!(truth(text), Some(true), "{text}");
        }
        for text in [
            "n^23 > 0",
            "n^(2^62) > 0",
            "n^(2^62/3) > 0",
            "(-n)^(1/2) > 0",
            "log2(n-7) < 0",
            "1^gmb == 1",
            "2*log2(n) < log2(n*n)",
            "floor(2^log2(n)) == 6",
            "log2(2^62+1) == 62",
        ] {
            assert_eq!(truth(text), None, "{text}");
        }
    }

    #[test]
    fn comparisons_of_logarithms_and_roots_agree_with_whole_numbers() {
        for (a, b, k) in itertools::iproduct!(1..20_u32, 1..12_u32, 1..4) {
            for (text, order) in [
                (format!("{k} * log2({a}) < {b}"), a.pow(k).cmp(&(1 << b))),
                (format!("{a}^(1/{k}) < {b}/2"), (a << k).cmp(&b.pow(k))),
                (format!("log2({a}) < log2({b}) + {k}"), a.cmp(&(b << k))),
            ] {
                assert_eq!(truth(&text), Some(order.is_lt()), "{text}");
            }
        }
    }

    #[test]
    fn errors_point_at_the_place() {
        let deep = "(".repeat(500);
        for (text, place) in [
            ("n > gama", 5),
            ("n = 3", 3),
            ("n", 1),
            ("1 < n < 3", 1),
            ("(n > 1", 7),
            ("n < 9^9^9", 5),
            ("min(n) > 1", 6),
            ("connected > 0", 1),
            ("dominator_bias(0) > 1", 16),
            ("staller_bias_s(3/2) > 1", 16),
            ("staller_bias > 1", 14),
            ("min_edge(connected) > 0", 10),
            (&deep, 42),
        ] {
            let error = text.parse::<Filter>().unwrap_err().to_string();
            assert!(error.contains(&format!("column {place}:")), "{error}");
        }
    }

    #[test]
    fn random_text_never_panics() {
        let words: Vec<_> =
            "n gmb inf 0 1 3 9223372036854775807 -9223372036854775807 floor(n/m) ceil(m/n) log2(n) log2(3) min(n,m) (1/2) ( ) ! γ finite("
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
