//! The plan of a proof, and a table of its lemmas that shows the order of the induction.

use itertools::Itertools;
use mbd_core::Player;

use super::argument::{conclusion, hypothesis};
use super::document::{Block, paragraph, prose};
use super::lines::Library;
use super::outline::Outline;
use crate::phrases::count;

pub fn of(library: &Library, outline: &Outline) -> Vec<Block> {
    if outline.shapes.is_empty() {
        return Vec::new();
    }
    let strategy = |hero: Player| {
        let own = outline.shapes.iter().filter(|shape| library.figures[shape].shape.hero == hero);
        let own = own.count();
        (own > 0).then(|| format!("{}'s strategy takes {}. ", hero.title(), count(own, "lemma")))
    };
    let strategies = [Player::Dominator, Player::Staller].into_iter().filter_map(strategy).join("");
    let row = |(&shape, number): (&usize, usize)| {
        let figure = &library.figures[&shape];
        let (lengths, mover) = (hypothesis(figure), figure.shape.mover.title());
        let cited = |(used, is_as_large)| {
            if is_as_large { format!("@{used}@ (as large)") } else { format!("@{used}@") }
        };
        let uses = outline.uses(shape).into_iter().map(cited).join(", ");
        [format!("@{number}@: {}", conclusion(figure)), format!("{lengths}; {mover} moves"), uses]
            .map(prose)
    };
    let rows = outline.shapes.iter().zip(1..).map(row);
    vec![
        Block::Section("The idea"),
        paragraph(format!(
            "Away from its ends, $G_{{n}}$ looks the same in every column. A move disturbs that only \
             nearby, and leaves shorter stretches with new ends. So we prove more than is stated: a \
             lemma for each kind of position that a strategy must pass through, and for all lengths \
             $k$, $ℓ$, and so on, of its regular stretches. {strategies}In each lemma, the player chooses a \
             move, or answers every move of the other, or sees at once that the position is at least \
             as good as a sum of such positions and a finite part."
        )),
        paragraph(
            "The table shows what each proof uses. Those positions have fewer vertices, unless they \
             are marked *as large*, and that mark stands only at lemmas further down. So the \
             induction comes to an end.",
        ),
        Block::Table([["lemma", "if", "uses"].map(prose)].into_iter().chain(rows).collect()),
    ]
}
