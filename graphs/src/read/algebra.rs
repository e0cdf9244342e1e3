//! What `listg` writes for systems of computer algebra: Magma's `Graph<n|[...]>`, Maple's
//! `Matrix(n,n,[...])`, and GRAPE's records.

use super::builder::Numbered;
use super::lines::number;
use super::literal::{label, sequence};
use super::printed;
use super::tokens::{Dialect, Tokens};
use super::{Fault, Format, NO_LINE, fail, gather, literal};
use crate::Graph;

pub(super) fn read(text: &str) -> Result<Vec<Graph>, Fault> {
    let tokens = &mut Tokens::new(text, Dialect::Expression)?;
    let (mut order, mut closed) = (None, true);
    gather(|| {
        while !tokens.ended() {
            let token = tokens.next()?;
            closed = token.text == ";";
            match token.text.as_str() {
                "Graph" if tokens.eat("<")? => {
                    let order = count(tokens)?;
                    tokens.expect("|")?;
                    return neighbours(tokens, order)?
                        .map(Numbered::finish)
                        .map(Some)
                        .ok_or_else(|| miscounted(token.line));
                }
                "Matrix" if tokens.eat("(")? => {
                    for _ in 0..2 {
                        count(tokens)?;
                        tokens.expect(",")?;
                    }
                    let rows = literal::value(tokens, 0)?;
                    return printed::graph(&rows, Some(Format::Matrix)).map(Some);
                }
                "order" if tokens.eat(":=")? => order = Some(count(tokens)?),
                // Under a group, only one vertex of each orbit has a list, and the count differs.
                "adjacencies" if tokens.eat(":=")? => {
                    let graph =
                        neighbours(tokens, order.take().ok_or_else(|| miscounted(token.line))?)?;
                    return graph.ok_or_else(|| miscounted(token.line))?.symmetric().map(Some);
                }
                _ => {}
            }
        }
        if closed { Ok(None) } else { fail(NO_LINE, "it ends without a `;`") }
    })
}

fn miscounted(line: usize) -> Fault {
    Fault::new(line, "expected the order, and a list of neighbours for each vertex")
}

fn count(tokens: &mut Tokens) -> Result<usize, Fault> {
    number(tokens.ahead.line, &tokens.atom("a number")?)
}

/// The lists of neighbours, if there is one for each vertex.
fn neighbours(tokens: &mut Tokens, order: usize) -> Result<Option<Numbered>, Fault> {
    let line = tokens.ahead.line;
    let (mut graph, bracketed) = (Numbered::new(line, order, 1)?, tokens.at("["));
    let lists = literal::value(tokens, 0)?;
    if !bracketed || sequence(&lists)?.len() != order {
        return Ok(None);
    }
    for (list, a) in sequence(&lists)?.iter().zip(1..) {
        for b in sequence(list)? {
            graph.arc(line, a, number(line, &label(b)?)?)?;
        }
    }
    Ok(Some(graph))
}
