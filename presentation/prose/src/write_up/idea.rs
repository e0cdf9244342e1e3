//! The plan of a proof, and a table of its lemmas that shows the order of the induction.

use itertools::Itertools;

use super::claim::{conclusion, hypothesis};
use super::document::{Block, paragraph, prose};
use super::lines::Library;
use super::outline::Outline;
use crate::phrases::count;

pub fn of(library: &Library, outline: &Outline) -> Vec<Block> {
    if outline.lemmas.is_empty() {
        return Vec::new();
    }
    let row = |&shape: &usize| {
        let figure = &library.figures[&shape];
        let (lengths, mover) = (hypothesis(figure), figure.shape.mover.title());
        let cited =
            |(used, is_as_large)| outline.cite(used) + if is_as_large { " (as large)" } else { "" };
        let uses = outline.uses(shape).into_iter().sorted_by_key(|used| outline.place(used.0));
        let stated = format!("{}: {}", outline.cite(shape), conclusion(figure));
        [stated, format!("{lengths}; {mover} moves"), uses.map(cited).join(", ")].map(prose)
    };
    let rows = outline.lemmas.iter().flatten().map(row);
    let short = match outline.lemmas.len() - outline.main {
        0 => String::new(),
        short => format!(", and {short} more in the appendix for the shortest stretches"),
    };
    let mut shapes = outline.lemmas.iter().flatten();
    let order = match shapes.any(|&shape| outline.uses(shape).into_values().any(|tie| tie)) {
        true => {
            ", unless they are marked *as large*, and that mark stands only at statements further down"
        }
        false => "",
    };
    vec![
        Block::Section("The idea"),
        paragraph(format!(
            "Away from its ends, $G_{{n}}$ looks the same in every column. A move disturbs that only \
             nearby, and leaves shorter stretches with new ends. So we prove more than is stated: a \
             lemma for each kind of position that a strategy must pass through, and for all lengths \
             $k$, $ℓ$, and so on, of its regular stretches. That takes {}{short}. In each, the player \
             chooses a move, or answers every move of the other, or sees at once that the position \
             is at least as good as a sum of such positions and a finite part.",
            count(outline.main, "lemma"),
        )),
        paragraph(format!(
            "The table shows what each proof uses. Those positions have fewer vertices{order}. So \
             the induction comes to an end."
        )),
        Block::Table([["lemma", "if", "uses"].map(prose)].into_iter().chain(rows).collect()),
    ]
}
