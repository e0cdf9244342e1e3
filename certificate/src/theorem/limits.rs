//! The limits on one line. Those on the positions within a proof are for a checker to test.

use super::{Error, Label, Line, Step, Strip, Theorem};
use crate::Excess;
use crate::limits::{LABELS, RULES};

const COLLAR: usize = 256;
const SETS: usize = 256;
const SETS_A_ROW: usize = 4;
const LABEL_BYTES: usize = 1024;
const PERIOD: usize = 256;
const DEPTH: usize = 32;
const PIECES: usize = 4096;
const CASES: usize = 4096;
const EDGES: usize = 65_536;

impl Line {
    /// Tests the limits on what one line may say.
    pub fn within_limits(&self) -> Result<(), Error> {
        match self {
            Self::Lemma(lemma) => lemma.within_limits().map_err(excess),
            Self::Motif(motif) => {
                let [rows, span] = [motif.rows, motif.span].map(usize::from);
                at_most("the number of vertices in two ports", 2 * span * rows, COLLAR)?;
                let limit = SETS.min(SETS_A_ROW * rows);
                at_most("the number of the motif's sets", motif.sets.len(), limit)
            }
            Self::Shape(shape) => {
                at_most("the number of fixed sets", shape.sets.len(), SETS)?;
                at_most("the period", shape.period.into(), PERIOD)?;
                proof(&shape.proof, 0, false)
            }
            Self::Theorem(line) => theorem(line),
        }
    }
}

fn theorem(theorem: &Theorem) -> Result<(), Error> {
    at_most("the number of pieces", theorem.pieces.len(), PIECES)?;
    at_most("the number of cases", theorem.cases.len(), CASES)?;
    for marks in [&theorem.dominator, &theorem.staller, &theorem.dominated] {
        at_most("the number of marks of one kind", marks.len(), LABELS)?;
    }
    for file in &theorem.files {
        at_most("the number of a file's labels", file.labels.len(), LABELS)?;
        let longest = file.labels.iter().map(String::len).max().unwrap_or(0);
        at_most("the number of bytes in a file's label", longest, LABEL_BYTES)?;
    }
    theorem.strip.iter().try_for_each(strip)?;
    for piece in &theorem.pieces {
        at_most("a piece's step", piece.step.into(), PERIOD)?;
    }
    theorem.cases.iter().try_for_each(|case| {
        at_most("the number of a case's labels", case.labels.len(), LABELS)?;
        at_most("a case's step", case.step.map_or(0, usize::from), PERIOD)?;
        proof(&case.proof, 0, false)
    })
}

fn strip(strip: &Strip) -> Result<(), Error> {
    let Strip { rows, links, fixed, edges, dominator, staller, dominated, .. } = strip;
    at_most("the number of a strip's rows", rows.len(), LABELS)?;
    at_most("the number of a strip's fixed vertices", fixed.len(), LABELS)?;
    at_most("the number of a strip's links and edges", links.len() + edges.len(), EDGES)?;
    for marks in [dominator, staller, dominated] {
        at_most("the number of marks of one kind", marks.len(), LABELS)?;
    }
    let fixed = fixed.iter().map(|label| match label {
        Label::Plain(text) => text.len(),
        Label::Numbered(label) => label.0.len() + label.2.len(),
    });
    let longest = rows.iter().map(|row| row.0.len() + row.2.len()).chain(fixed).max();
    at_most("the number of bytes in a strip's label", longest.unwrap_or(0), LABEL_BYTES)
}

/// Tests a proof that lies inside `depth` steps.
fn proof(steps: &[Step], depth: usize, inside_replies: bool) -> Result<(), Error> {
    at_most("the number of steps in a proof", steps.len(), RULES)?;
    at_most("the depth of steps within steps", depth, DEPTH)?;
    steps.iter().try_for_each(|step| {
        let replies = matches!(step, Step::Replies(_));
        if replies && inside_replies {
            return Err(excess(Excess::Nesting));
        }
        step.branches().try_for_each(|inner| proof(inner, depth + 1, inside_replies || replies))
    })
}

fn at_most(what: &'static str, found: usize, limit: usize) -> Result<(), Error> {
    if found > limit { Err(Error::Limit { what, found, limit }) } else { Ok(()) }
}

fn excess(limit: Excess) -> Error {
    Error::File(limit.into())
}
