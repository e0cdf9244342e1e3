//! What a write-up says, in no format.

use std::ops::Add;

use itertools::Itertools;
use mbd_core::{Count, Formula};

use super::picture::Picture;

pub enum Block {
    Title(Prose),
    Section(&'static str),
    Paragraph(Prose),
    List(Vec<Prose>),
    Picture(Picture),
    /// Each kind is numbered from 1, in the order of the document.
    Claim(Kind, usize, Vec<Block>),
    Proof(Vec<Block>),
    /// The first row is the heading.
    Table(Vec<[Prose; 3]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Theorem,
    Case,
    Lemma,
}

#[derive(Clone, Default, PartialEq)]
pub struct Prose(pub Vec<Span>);

#[derive(Clone, PartialEq)]
pub enum Span {
    /// Shown as it is, whatever characters it holds.
    Text(String),
    /// The same for a name or a label, in a typewriter's letters where the format has them.
    Name(String),
    Emphasis(String),
    /// Plain Unicode, with subscripts as in `a_{k+1}`, and `⦃` and `⦄` for a set's braces.
    Math(String),
    Formula(Formula, Count),
    /// A link to the lemma of this number.
    Lemma(usize),
}

/// Reads our own words, never a user's: `$mathematics$`, `*emphasis*`, and `@4@` for Lemma 4.
pub fn prose(marked: impl AsRef<str>) -> Prose {
    let (mut spans, mut rest) = (Vec::new(), marked.as_ref());
    while let Some(start) = rest.find(['$', '*', '@']) {
        let sign = &rest[start..=start];
        let (inner, after) = rest[start + 1..].split_once(sign).expect("signs come in pairs");
        spans.push(Span::Text(rest[..start].to_owned()));
        spans.push(match sign {
            "$" => Span::Math(inner.to_owned()),
            "*" => Span::Emphasis(inner.to_owned()),
            _ => Span::Lemma(inner.parse().expect("a link is a number")),
        });
        rest = after;
    }
    spans.push(Span::Text(rest.to_owned()));
    Prose(spans)
}

pub fn paragraph(marked: impl AsRef<str>) -> Block {
    Block::Paragraph(prose(marked))
}

impl Add<Span> for Prose {
    type Output = Self;

    fn add(mut self, span: Span) -> Self {
        self.0.push(span);
        self
    }
}

impl Add<&str> for Prose {
    type Output = Self;

    fn add(mut self, marked: &str) -> Self {
        self.0.extend(prose(marked).0);
        self
    }
}

/// That a variable has one of these residues, as in `$k$ odd`. Modulo 1 there is nothing to say.
pub fn congruence(variable: char, residues: &[u64], modulus: u64) -> Option<String> {
    match (modulus, residues) {
        (1, _) => None,
        (2, [0]) => Some(format!("${variable}$ even")),
        (2, [1]) => Some(format!("${variable}$ odd")),
        _ => Some(format!("${variable} ≡ {}$ (mod {modulus})", residues.iter().join(", "))),
    }
}
