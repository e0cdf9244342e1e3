//! nauty's digraph6: `&`, the order as in graph6, and the whole matrix, six bits to a byte.

use super::builder::Numbered;
use super::lines::Line;
use super::{Result, directed, fail};
use crate::Graph;

/// What follows the `&` of a line that has one.
pub(super) fn body(line: &Line) -> Option<&str> {
    line.text.trim().trim_start_matches(">>digraph6<<").strip_prefix('&')
}

/// The underlying graph.
pub(super) fn read(line: usize, body: &str) -> Result<Graph> {
    directed(line, "this is digraph6")?;
    let digit = |byte| (b'?'..=b'~').contains(&byte).then(|| usize::from(byte - b'?'));
    let digits: Option<Vec<_>> = body.bytes().map(digit).collect();
    let (order, bits) = match digits.as_deref() {
        Some([63, a, b, c, bits @ ..]) => (a << 12 | b << 6 | c, bits),
        Some([order, bits @ ..]) => (*order, bits),
        _ => return fail(line, "digraph6 has only the characters from `?` to `~`"),
    };
    let mut graph = Numbered::new(line, order, 0)?;
    if bits.len() != (order * order).div_ceil(6) {
        return fail(line, format!("the length is wrong for digraph6 on {order} vertices"));
    }
    let mut arcs = (0..order * order).filter(|at| bits[at / 6] >> (5 - at % 6) & 1 == 1);
    arcs.try_for_each(|at| graph.join(line, at / order, at % order))?;
    Ok(graph.finish())
}
