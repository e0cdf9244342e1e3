//! A write-up as one Markdown file, which also reads well as plain text.

use itertools::Itertools;

use super::document::{Block, Prose, Span};
use super::{WriteUp, characters};

pub fn document(all: &[Block]) -> String {
    format!("<!-- {} -->\n\n{}\n", WriteUp::MARK, blocks(all))
}

fn blocks(blocks: &[Block]) -> String {
    blocks.iter().map(block).filter(|text| !text.is_empty()).join("\n\n")
}

fn block(block: &Block) -> String {
    match block {
        Block::Title(title) => format!("# {}", prose(title)),
        Block::Section(title) => format!("## {title}"),
        Block::Paragraph(text) => prose(text),
        Block::List(items) => items.iter().map(|item| format!("- {}", prose(item))).join("\n"),
        Block::Picture(picture) => {
            let sets = picture.listed(", ", |_, set| math(set));
            format!("```text\n{}\n```\n\n{sets}", characters::picture(picture))
        }
        Block::Claim(kind, number, body) => format!("### {kind:?} {number}\n\n{}", blocks(body)),
        Block::Proof(body) => format!("*Proof.* {}", blocks(body)),
        Block::Table(rows) => {
            let row = |row: &[Prose; 3]| format!("| {} |", row.iter().map(prose).join(" | "));
            let mut rows = rows.iter().map(row).collect_vec();
            rows.insert(1, "| --- | --- | --- |".to_owned());
            rows.join("\n")
        }
    }
}

fn prose(Prose(spans): &Prose) -> String {
    let span = |span: &Span| match span {
        Span::Text(text) | Span::Name(text) => markdown_text(text),
        Span::Emphasis(text) => format!("*{text}*"),
        Span::Math(text) => math(text),
        Span::Formula(formula, count) => formula.text(*count).replace("inf", "∞"),
        Span::Lemma(number) => format!("[Lemma {number}](#lemma-{number})"),
    };
    spans.iter().map(span).collect::<String>().trim_end().to_owned()
}

/// A subscript follows its letter as in `a3`, or as in `a(k+1)` if it is not a number.
fn math(text: &str) -> String {
    let subscripted = |part: &str| match part.split_once('}') {
        Some((number, rest)) if number.parse::<u64>().is_ok() => format!("{number}{rest}"),
        Some((subscript, rest)) => format!("({subscript}){rest}"),
        None => part.to_owned(),
    };
    text.split("_{").map(subscripted).collect::<String>().replace('⦃', "{").replace('⦄', "}")
}

/// Any text as text for Markdown, within a line.
pub fn markdown_text(text: &str) -> String {
    let escaped =
        |c: char| if r"\`*_[]<>|~&$".contains(c) { format!("\\{c}") } else { c.to_string() };
    text.replace(mbd_core::text::is_unprintable, " ").chars().map(escaped).collect()
}
