//! The reasons as pictures: a board for each paragraph, with its turns numbered and its pairs, sets
//! or parts lettered.

use itertools::Itertools;
use mbd_drawing::{Figure, Notation, Panel};
use mbd_engine::{Explanation, Player, State};

use super::Reasons;
use super::telling::{Paragraph, tell};
use super::text::numbering;

/// The figure of several games' reasons.
pub fn figure<'a>(notation: &'a Notation, all: &[(Explanation, Reasons)]) -> Figure<'a> {
    let mut panels = Vec::new();
    for (explanation, reasons) in all {
        let (start, mut caption) = (&explanation.start, vec![notation.headline(explanation)]);
        for telling in reasons.iter().map(|argument| tell(notation, start, argument)) {
            caption.push(format!("{}:", telling.statement));
            for paragraph in &telling.paragraphs {
                caption.push(numbering(paragraph) + &paragraph.text);
                // A bare board says nothing, so its words go above the next one.
                if !paragraph.turns.is_empty() || !paragraph.groups.is_empty() {
                    panels.push(panel(notation, start, paragraph, std::mem::take(&mut caption)));
                }
            }
        }
        if !caption.is_empty() {
            panels.push(panel(notation, start, &Paragraph::default(), caption));
        }
    }
    Figure::new(notation, panels)
}

/// A board for every paragraph, whose caption is what is being shown and then the paragraph.
pub fn steps(notation: &Notation, start: &State, reasons: &Reasons) -> Vec<Panel> {
    let mut panels = Vec::new();
    for telling in reasons.iter().map(|argument| tell(notation, start, argument)) {
        panels.extend(telling.paragraphs.iter().map(|paragraph| {
            let caption = vec![telling.statement.clone(), numbering(paragraph) + &paragraph.text];
            panel(notation, start, paragraph, caption)
        }));
    }
    panels
}

fn panel(notation: &Notation, start: &State, paragraph: &Paragraph, caption: Vec<String>) -> Panel {
    let mut panel = Panel::of_state(notation, start, &[]);
    let (graph, game) = (notation.graph(), notation.variant().game);
    panel.caption = caption;
    for ((player, turn), number) in paragraph.turns.iter().zip(1..) {
        for &vertex in turn {
            panel.vertices[vertex].status.owner = Some(*player);
            panel.vertices[vertex].note = format!("{number}");
            if *player == Player::Dominator && notation.has_domination() {
                let itself = game.is_closed().then_some(&vertex);
                for &near in graph.neighbours(vertex).iter().chain(itself) {
                    panel.vertices[near].status.dominated = true;
                }
            }
        }
    }
    let letters =
        (1..).flat_map(|times| ('a'..='z').map(move |letter| letter.to_string().repeat(times)));
    for (group, letter) in paragraph.groups.iter().zip(letters) {
        let is_joined =
            |&(a, b): &(usize, usize)| group.len() == 2 || graph.neighbours(a).contains(&b);
        panel.bands.extend(group.iter().copied().tuple_combinations().filter(is_joined));
        for &vertex in group {
            (panel.vertices[vertex].note, panel.vertices[vertex].bold) = (letter.clone(), true);
        }
    }
    panel
}
