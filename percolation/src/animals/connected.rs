//! Every connected shape of a size, by Redelmeier's method, which meets each once and stores none.

use super::normalise;
use crate::Edge;
use crate::shapes::star;

/// Visits one shape of each class under rotation and reflection. Returns the number of all shapes
/// up to translation.
pub(super) fn each_free(edges: usize, visit: &mut dyn FnMut(&[Edge])) -> u64 {
    let (mut fixed, mut own, mut image) = (0, Vec::new(), Vec::new());
    let mut keep_least = |shape: &[Edge]| {
        fixed += 1;
        shape.clone_into(&mut own);
        normalise(&mut own);
        let least = (1..8).all(|symmetry| {
            image.clear();
            image.extend(shape.iter().map(|edge| edge.turned(symmetry)));
            normalise(&mut image);
            own <= image
        });
        if least {
            visit(&own);
        }
    };
    for vertical in [false, true] {
        let first = Edge { x: 0, y: 0, vertical };
        grow(edges, &mut Vec::new(), &mut vec![first], 0, &mut keep_least);
    }
    fixed
}

/// `met` holds the shape's least edge, and then the greater edges that touch the shape. Those
/// before `next` are in the shape or barred from it.
fn grow(
    edges: usize,
    shape: &mut Vec<Edge>,
    met: &mut Vec<Edge>,
    next: usize,
    visit: &mut impl FnMut(&[Edge]),
) {
    let known = met.len();
    for index in next..known {
        shape.push(met[index]);
        if shape.len() == edges {
            visit(shape);
        } else {
            for edge in met[index].ends().into_iter().flat_map(star) {
                if edge > met[0] && !met.contains(&edge) {
                    met.push(edge);
                }
            }
            grow(edges, shape, met, index + 1, visit);
            met.truncate(known);
        }
        shape.pop();
    }
}
