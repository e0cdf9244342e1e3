//! What a reader needs before the proof: the terms, the rules of inference, and the motif.

use itertools::Itertools;
use mbd_certificate::Vertices;
use mbd_certificate::theorem::Motif;
use mbd_core::{Count, Variant};

use super::document::{Block, paragraph, prose};
use super::linear::Linear;
use super::picture::{Picture, Slot};
use crate::phrases;

/// So many sets of the motif stand side by side.
const ABREAST: usize = 4;

/// A proof may use a position as large as its own if that one's lemma is `earlier`, or `later`.
pub fn terms(variant: Variant, direction: &str) -> Vec<Block> {
    let neighbourhood = if variant.game.is_closed() { "closed" } else { "open" };
    let is_counted = variant.rules.count != Count::None;
    let entry = match is_counted {
        true => {
            "What is left is a sum of lemmas, each with the lengths of its runs in brackets, and \
             of a number, which bounds a finite part. Dominator's moves in the play add to it."
        }
        false => "A lemma is followed by the lengths of its runs, in brackets.",
    };
    let rules = [
        phrases::MOVES.to_owned(),
        phrases::INFERIOR.to_owned(),
        "*Comparison.* If every set of $P$ contains a set of $Q$, then Dominator does at least as \
         well in $P$ as in $Q$. So we may shrink sets to prove his bound, and drop sets to prove \
         Staller's. It never hurts to have the move. A lemma also holds of any copy of its \
         position, such as a mirror image. A proof says where the two ends of row $a$ of each \
         run come to lie."
            .to_owned(),
        phrases::sums(is_counted),
        "*Finite parts.* A finite part is a position whose number of vertices does not grow \
         with the runs. *A finite part that Staller wins* consists of some of the sets that are \
         left: playing only in those, she empties one. So she wins the whole game, whatever the \
         other sets are. If it is small, its vertices are named."
            .to_owned(),
        "*Finite checks.* A statement about one position, such as a finite part, is proved by a \
         finite case analysis. Those are in the certificate, and are not repeated here."
            .to_owned(),
    ];
    vec![
        Block::Section("The method"),
        paragraph(format!(
            "A *position* is a family of sets of free vertices. At the start, each vertex that is \
             not yet dominated gives a set, its {neighbourhood} neighbourhood. When Dominator \
             claims a vertex, the sets that hold it are deleted. When Staller does, it is removed \
             from them. He has won when no set is left, and she when a set is empty. A set that \
             contains another changes nothing."
        )),
        paragraph(
            "The vertices lie in rows and columns: $b_{3}$ is in row $b$ and column $3$, counted \
             from the left of each picture. Away from the ends, the same sets begin in every \
             column. They are the *motif*. A *run* is a stretch of whole columns, together with \
             each shift of a set of the motif that fits in it. Each lemma is about a position \
             that consists of runs, which are shaded, and of some *fixed sets*, which are drawn \
             and listed. It holds for all lengths of its runs that it allows. The dots stand for \
             further columns, if there are any. On a ring, a fixed set may join the two ends.",
        ),
        paragraph("The proofs use these rules."),
        Block::List(rules.iter().map(prose).collect()),
        paragraph(format!(
            "All lemmas are proved together, by *induction* on the number of vertices, and then on \
             the order of the lemmas. A proof may use any lemma, even its own, on a position with \
             fewer vertices than it began with. On one with as many, it uses only {direction} lemmas."
        )),
        paragraph(format!(
            "In a table, a *play* is a move, followed by the moves that answer it, by each player \
             in turn. The column of a move in the middle of a run is called $i$. {entry}"
        )),
    ]
}

pub fn motif(motif: &Motif) -> Vec<Block> {
    let rows = usize::from(motif.rows);
    let picture = |sets: &[Vertices]| {
        let mut picture = Picture { rows, caption: "Sets", ..Picture::default() };
        for cells in sets {
            let start = picture.slots.len();
            let cells = cells.0.iter().map(|&cell| usize::from(cell));
            let set = cells.map(|cell| (start + cell / rows, cell % rows)).sorted().collect_vec();
            for slot in start..=set.last().map_or(start, |spot| spot.0) {
                picture.slots.push(Slot::Column(Linear::variable('j') + (slot - start) as i64));
                picture.vertices.extend((0..rows).map(|row| (slot, row)));
            }
            picture.slots.push(Slot::Gap);
            picture.sets.push(set);
        }
        picture.slots.pop();
        Block::Picture(picture)
    };
    let opening = paragraph("A run has these sets, for each $j$ for which they fit in it.");
    let pictures = motif.sets.chunks(ABREAST).map(picture);
    [Block::Section("The motif"), opening].into_iter().chain(pictures).collect()
}
