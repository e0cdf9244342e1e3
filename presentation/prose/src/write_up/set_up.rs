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

const COMPARISON: &str = "*Comparison.* If every set of $P$ contains a set of $Q$, then Dominator \
    does at least as well in $P$ as in $Q$. So we may shrink sets to prove his bound, and drop sets \
    to prove Staller's. It never hurts to have the move. A lemma also holds of any copy of its \
    position, such as a mirror image. A proof says where the two ends of row $a$ of each run come \
    to lie.";
const TWISTS: &str = "*Twisted copies.* The motif stays the same if the rows of a run are permuted \
    in certain ways, which may differ between odd and even columns. A twisted copy of a position \
    arises so, perhaps with runs reversed, and with new places for the vertices outside the runs.";
const FINITE_PARTS: &str = "*Finite parts.* A finite part consists of a few sets near the ends of \
    runs, whose number does not grow with the lengths. It is given by its sets, or is called \
    $F_{1}$, $F_{2}$, and so on, and then a note gives the strategy in it, and any sets \
    that this does not name. If Staller \
    wins a finite part, she plays only there until she has emptied one of its sets. So she wins \
    the whole game, whatever the other sets are.";
const FINITE_CHECKS: &str = "*Finite checks.* Where all runs are short, a statement is about one \
    position. The appendix gives the reason if a short one was found. The certificate has a case \
    analysis in any event. A reason names each set by the vertices that it had at the outset.";
const AS_IN_FILE: &str = "*Finite parts and checks.* A finite part consists of a few sets near the \
    ends of runs. If Staller wins it, she wins the whole game by playing only there. Its bound, \
    like any statement about one position, is proved by a case analysis in the certificate.";
const LEAST: &str = "So Staller, who needs only one set, plays in one part, and Dominator can make \
    her take as long as in the part where she is quickest. He may also leave out a set that is *not \
    too small*: one with so many vertices that she cannot fill it sooner than the bound says.";
const LOGARITHMS: &str = "*Logarithms.* For a whole number $x ≥ 2$, $⌊log₂⌊x/2⌋⌋ = ⌊log₂ x⌋-1$. A \
    move cuts a run into two sides, of which the longer has at least half of the other columns, and \
    a move in the middle leaves no more on either side. Where a bound has a logarithm, a table \
    also gives what each line yields in all.";

/// What a position is.
pub fn position(variant: Variant) -> Block {
    let neighbourhood = if variant.game.is_closed() { "closed" } else { "open" };
    paragraph(format!(
        "A *position* is a family of sets of free vertices. At the start, each vertex that is not \
         yet dominated gives a set, its {neighbourhood} neighbourhood. When Dominator claims a \
         vertex, the sets that hold it are deleted. When Staller does, it is removed from them. He \
         has won when no set is left, and she when a set is empty. A set that contains another \
         changes nothing."
    ))
}

/// What a proof makes use of.
#[derive(Clone, Copy)]
pub struct Means {
    /// Whether the lemmas are the certificate's shapes, in its order and with no reasons added.
    pub follows_file: bool,
    pub twists: bool,
    pub logarithms: bool,
}

pub fn terms(variant: Variant, Means { follows_file, twists, logarithms }: Means) -> Vec<Block> {
    let (entry, sums) = match variant.rules.count {
        Count::Dominator => {
            (" Dominator's moves in the play add to their bounds.", phrases::sums(true))
        }
        Count::Staller => (
            " Staller's moves in the play add to the least of their bounds.",
            format!("{} {LEAST}", phrases::SUMS),
        ),
        Count::None => ("", phrases::sums(false)),
    };
    let rules = [
        (true, phrases::MOVES),
        (true, phrases::INFERIOR),
        (true, COMPARISON),
        (twists, TWISTS),
        (true, &sums),
        (logarithms, LOGARITHMS),
        (follows_file, AS_IN_FILE),
        (!follows_file, FINITE_PARTS),
        (!follows_file, FINITE_CHECKS),
    ];
    let direction = if follows_file { "earlier" } else { "later" };
    vec![
        Block::Section("The method"),
        position(variant),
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
        Block::List(rules.into_iter().filter(|rule| rule.0).map(|rule| prose(rule.1)).collect()),
        paragraph(format!(
            "All lemmas are proved together, by *induction* on the number of vertices, and then on \
             the order in which they are stated. A proof may use any lemma, even its own, on a \
             position with fewer vertices than it began with. On one with as many, it uses only \
             {direction} statements."
        )),
        paragraph(format!(
            "In a table, a *play* is a move, followed by the moves that answer it, by each player \
             in turn. The column of a move in the middle of a run is called $i$, and that of a \
             second such move $h$. What is left is compared with a sum of lemmas, each with the \
             lengths of its runs in brackets, and of a finite part.{entry}"
        )),
    ]
}

pub fn motif(motif: &Motif) -> Vec<Block> {
    let rows = usize::from(motif.rows);
    let picture = |sets: &[Vertices]| {
        let mut picture = Picture { rows, run_rows: rows, caption: "Sets", ..Picture::default() };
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
