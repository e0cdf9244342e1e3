//! Parts of a write-up as HTML. A link to a lemma is a button whose `data-lemma` has its number.

use html_escape::encode_text;
use itertools::Itertools;

use super::document::{Block, Prose, Span};
use super::svg;

pub fn blocks(all: &[Block]) -> String {
    all.iter().map(block).join("\n")
}

fn block(block: &Block) -> String {
    let each = |tag: &str, items: &[Prose]| {
        items.iter().map(|item| format!("<{tag}>{}</{tag}>", prose(item))).join("")
    };
    match block {
        Block::Title(title) => format!("<h3>{}</h3>", prose(title)),
        Block::Section(title) => format!("<h4>{title}</h4>"),
        Block::Paragraph(text) => format!("<p>{}</p>", prose(text)),
        Block::List(items) => format!("<ul>{}</ul>", each("li", items)),
        Block::Picture(picture) => {
            let set =
                |index, set: &str| format!("<span {}>{}</span>", svg::marks(index), math(set));
            let (image, sets) = (svg::picture(picture), picture.listed(", ", set));
            format!("<figure><div>{image}</div><figcaption>{sets}</figcaption></figure>")
        }
        Block::Claim(kind, number, body) => format!("<h4>{kind:?} {number}</h4>{}", blocks(body)),
        Block::Proof(body) => format!("<section><h5>Proof</h5>{}</section>", blocks(body)),
        Block::Table(rows) => {
            let row = |(index, row): (usize, &[Prose; 3])| {
                format!("<tr>{}</tr>", each(if index == 0 { "th" } else { "td" }, row))
            };
            format!("<table>{}</table>", rows.iter().enumerate().map(row).join(""))
        }
    }
}

fn prose(Prose(spans): &Prose) -> String {
    let span = |span: &Span| match span {
        Span::Text(text) => encode_text(text).into_owned(),
        Span::Name(name) => format!("<code>{}</code>", encode_text(name)),
        Span::Emphasis(text) => format!("<em>{}</em>", encode_text(text)),
        Span::Math(text) => math(text),
        Span::Formula(formula, count) => math(&formula.text(*count).replace("inf", "∞")),
        Span::Lemma(number) => {
            format!(r#"<button type="button" data-lemma="{number}">Lemma {number}</button>"#)
        }
    };
    spans.iter().map(span).collect()
}

fn math(text: &str) -> String {
    let signs = [("_{", "<sub>"), ("}", "</sub>"), ("⦃", "{"), ("⦄", "}"), ("-", "−")];
    let text = encode_text(text).into_owned();
    format!("<var>{}</var>", signs.iter().fold(text, |text, (sign, tag)| text.replace(sign, tag)))
}
