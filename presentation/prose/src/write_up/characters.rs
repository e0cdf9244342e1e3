//! A picture in characters. Each set stands beneath the strip, as the rows that it has in each
//! column, joined by a line.

use itertools::Itertools;

use super::picture::{Picture, Slot, Spot, letter};

/// The columns of text before the first slot.
const MARGIN: usize = 6;

/// Lines of text that grow where they are written to.
#[derive(Default)]
struct Canvas(Vec<Vec<char>>);

impl Canvas {
    fn write(&mut self, line: usize, start: usize, text: &str) {
        self.0.resize(self.0.len().max(line + 1), Vec::new());
        let line = &mut self.0[line];
        line.resize(line.len().max(start + text.chars().count()), ' ');
        line[start..].iter_mut().zip(text.chars()).for_each(|(old, new)| *old = new);
    }

    fn centre(&mut self, line: usize, middle: usize, text: &str) {
        self.write(line, middle - text.chars().count().saturating_sub(1) / 2, text);
    }
}

pub fn picture(picture: &Picture) -> String {
    let Picture { rows, run_rows, slots, vertices, runs, sets, .. } = picture;
    let columns = |set: &[Spot]| {
        let letters =
            |column: &[Spot]| column.iter().map(|spot| letter(spot.1)).collect::<String>();
        set.chunk_by(|a, b| a.0 == b.0).map(|column| (column[0].0, letters(column))).collect_vec()
    };
    let letters = sets.iter().flat_map(|set| columns(set)).map(|column| column.1);
    let texts = slots.iter().map(Slot::number).chain(letters);
    let pitch = texts.map(|text| text.chars().count() + 2).fold(5, usize::max);
    let x = |slot: usize| MARGIN + (pitch - 5) / 2 + slot * pitch;

    let mut canvas = Canvas::default();
    for (span, length) in runs {
        let (left, right) = (x(*span.start()) - 1, x(*span.end()) + 1);
        (1..=*run_rows).for_each(|line| canvas.write(line, left, &"░".repeat(right - left + 1)));
        canvas.write(rows + 1, left, &format!("└{}┘", "─".repeat(right - left - 1)));
        canvas.centre(rows + 1, (left + right) / 2, &format!(" {length} "));
    }
    (0..*rows).for_each(|row| canvas.write(row + 1, 0, &letter(row)));
    for (index, slot) in slots.iter().enumerate() {
        canvas.centre(0, x(index), &slot.number());
        if *slot == Slot::Dots {
            (1..=*run_rows).for_each(|line| canvas.centre(line, x(index), "..."));
        }
    }
    vertices.iter().for_each(|&(slot, row)| canvas.centre(row + 1, x(slot), "o"));

    let span = |set: &[Spot]| set.first().zip(set.last()).map(|(first, last)| (first.0, last.0));
    let lanes =
        picture.lanes(|a, b| span(a).zip(span(b)).is_some_and(|(a, b)| a.0 <= b.1 && b.0 <= a.1));
    for (set, lane) in sets.iter().zip(lanes) {
        let (Some((first, last)), line) = (span(set), rows + 2 + lane) else { continue };
        canvas.write(line, x(first), &"─".repeat(x(last) - x(first)));
        columns(set).iter().for_each(|(slot, letters)| canvas.centre(line, x(*slot), letters));
    }
    canvas.0.iter().map(|line| String::from_iter(line).trim_end().to_owned()).join("\n")
}
