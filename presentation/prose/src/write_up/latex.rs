//! A write-up as one LaTeX file, which any engine compiles in one pass.

use itertools::Itertools;

use super::document::{Block, Kind, Prose, Span};
use super::picture::Picture;
use super::{WriteUp, tikz};
use mbd_drawing::latex;

pub fn document(all: &[Block]) -> String {
    let (preamble, body) = (include_str!("preamble.tex"), blocks(all));
    let mark = WriteUp::MARK;
    format!("% {mark}\n{preamble}\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n")
}

fn blocks(blocks: &[Block]) -> String {
    blocks.iter().map(block).filter(|text| !text.is_empty()).join("\n\n")
}

fn block(block: &Block) -> String {
    let within = |name: &str, body: String| format!("\\begin{{{name}}}\n{body}\n\\end{{{name}}}");
    match block {
        Block::Title(title) => within("center", format!("\\LARGE {}", prose(title))),
        Block::Section(title) => format!("\\section{{{title}}}"),
        Block::Paragraph(text) => prose(text),
        Block::List(items) if items.is_empty() => String::new(),
        Block::List(items) => {
            let items = items.iter().map(|item| format!("\\item {}", prose(item))).join("\n");
            within("itemize", format!("\\setlength{{\\itemsep}}{{0pt}}\n{items}"))
        }
        Block::Picture(picture) => {
            format!("\\nopagebreak\\smallskip{{\\centering\n{}}}\\smallskip", drawn(picture))
        }
        Block::Claim(kind, number, body) => {
            let name = format!("{kind:?}").to_lowercase();
            let claim = within(&name, blocks(body));
            // A picture stays on the page of its statement.
            match kind {
                Kind::Theorem => claim,
                _ => format!(
                    "\\bigskip\\begin{{minipage}}{{\\linewidth}}\\hypertarget{{{name}.{number}.start}}{{}}\n\
                     {claim}\n\\end{{minipage}}\\nopagebreak"
                ),
            }
        }
        Block::Proof(body) if matches!(body.last(), Some(Block::Table(_) | Block::List(_))) => {
            format!("\\emph{{Proof.}} {}", blocks(body))
        }
        Block::Proof(body) => format!("\\emph{{Proof.}} {}\\qed", blocks(body)),
        Block::Table(rows) => {
            let mut rows = rows.iter().map(|row| row.iter().map(prose).join(" & ") + " \\\\\n");
            let heading = rows.next().unwrap_or_default();
            let columns = "{@{}P{.37}P{.22}P{.35}@{}}";
            format!(
                "{{\\small\\begin{{longtable}}{columns}\n\\hline\n{heading}\\hline\\endhead\n\
                 \\hline\\endfoot\n{}\\end{{longtable}}}}",
                rows.join("")
            )
        }
    }
}

fn drawn(picture: &Picture) -> String {
    let set =
        |index, set: &str| format!("\\textcolor{{{}}}{{${}$}}", tikz::colour(index), math(set));
    format!("{}\n\n{{\\small {}\\par}}", tikz::picture(picture, math), picture.listed(",\n", set))
}

fn prose(Prose(spans): &Prose) -> String {
    let span = |span: &Span| match span {
        Span::Text(text) => latex(text),
        // The typewriter's font has no dashes, and other signs in the places of some accents.
        Span::Name(name)
            if name.chars().all(|c| c.is_ascii_alphanumeric() || ":,.() ".contains(c)) =>
        {
            format!("\\texttt{{{name}}}")
        }
        Span::Name(name) => latex(name),
        Span::Emphasis(text) => format!("\\emph{{{}}}", latex(text)),
        Span::Math(text) => format!("${}$", math(text)),
        Span::Formula(formula, count) => format!("${}$", formula.latex(*count)),
        Span::Lemma(number) => format!("\\hyperlink{{lemma.{number}.start}}{{Lemma~{number}}}"),
    };
    spans.iter().map(span).collect()
}

fn math(text: &str) -> String {
    const SIGNS: [(&str, &str); 15] = [
        ("}, ", r"},\allowbreak "),
        ("⌊", r"\lfloor "),
        ("⌋", r"\rfloor "),
        ("log₂", r"\log_2"),
        ("max", r"\max"),
        ("min", r"\min"),
        // Moves that follow one another.
        ("} ", r"}\;\allowbreak "),
        ("≥", r"\ge"),
        ("≤", r"\le"),
        ("≡", r"\equiv"),
        ("∞", r"\infty"),
        ("ℓ", r"{\ell}"),
        ("′", "'"),
        ("⦃", r"\{"),
        ("⦄", r"\}"),
    ];
    SIGNS.iter().fold(text.to_owned(), |text, (sign, name)| text.replace(sign, name))
}
