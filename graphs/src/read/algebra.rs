//! What `listg` writes for systems of computer algebra: Magma's `Graph<n|[...]>`, Maple's
//! `Matrix(n,n,[...])`, and GRAPE's records.

use super::builder::Numbered;
use super::lines::number;
use super::literal::{label, sequence};
use super::printed;
use super::tokens::{Dialect, Tokens};
use super::{Format, NO_LINE, Result, fail, gather, literal};
use crate::Graph;

const MISCOUNTED: &str = "expected the order, and a list of neighbours for each vertex";

pub(super) fn read(text: &str) -> Result<Vec<Graph>> {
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
                    return Ok(Some(neighbours(tokens, token.line, order)?.finish()));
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
                    let Some(order) = order.take() else { return fail(token.line, MISCOUNTED) };
                    return neighbours(tokens, token.line, order)?.symmetric().map(Some);
                }
                _ => {}
            }
        }
        if closed { Ok(None) } else { fail(NO_LINE, "it ends without a `;`") }
    })
}

fn count(tokens: &mut Tokens) -> Result<usize> {
    number(tokens.ahead.line, &tokens.atom("a number")?)
}

/// The lists of neighbours of the graph that opens in the line `top`.
fn neighbours(tokens: &mut Tokens, top: usize, order: usize) -> Result<Numbered> {
    let line = tokens.ahead.line;
    let (mut graph, bracketed) = (Numbered::new(line, order, 1)?, tokens.at("["));
    let lists = literal::value(tokens, 0)?;
    ensure!(bracketed && sequence(&lists)?.len() == order, top, "{MISCOUNTED}");
    for (list, a) in sequence(&lists)?.iter().zip(1..) {
        for b in sequence(list)? {
            graph.arc(line, a, number(line, &label(b)?)?)?;
        }
    }
    Ok(graph)
}
