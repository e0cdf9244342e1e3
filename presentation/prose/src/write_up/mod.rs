//! A theorem's proof, written for a mathematician. Each module uses only those above it.
//!
//! | module | holds |
//! | --- | --- |
//! | `linear`, `bound` | expressions in the lengths of runs |
//! | `picture`, `document` | the description of a write-up, in no format |
//! | `figure` | where the vertices of a shape lie, and what it states |
//! | `lines` | a proof followed to each of its ends |
//! | `symmetry` | the replies that a rotation or a reflection makes needless |
//! | `folding`, `copies` | the shapes that need no lemma of their own |
//! | `outline` | the choice and the order of the lemmas |
//! | `checks` | reasons for statements about single positions |
//! | `claim`, `argument`, `short_cases` | statements and lines of play in words and tables |
//! | `marks`, `statement`, `idea`, `set_up`, `start`, `sections` | the document's parts, and the whole |
//! | `tikz`, `latex`; `characters`, `markdown`; `svg`, `html` | the formats, each with its pictures |
//! | `placing`, `tour` | the same proof from a certificate alone, page by page |

mod argument;
mod bound;
mod characters;
mod checks;
mod claim;
mod copies;
mod document;
mod figure;
mod folding;
mod html;
mod idea;
mod latex;
mod linear;
mod lines;
mod markdown;
mod marks;
mod outline;
mod picture;
mod placing;
mod sections;
mod set_up;
mod short_cases;
mod start;
mod statement;
mod svg;
mod symmetry;
#[cfg(test)]
mod tests;
mod tikz;
mod tour;

use mbd_engine::{Error, StripProblem, Theorems};

use crate::statement::Statement;
pub use markdown::markdown_text;
pub use statement::sentences;
pub use tour::Tour;

/// The proof of a family's theorems, as a document.
pub struct WriteUp(Vec<document::Block>);

impl WriteUp {
    /// These words are in a comment on the first line, in either format.
    pub const MARK: &str = "A write-up by mbd prove.";

    /// The proof of what was found, with one of `statements` for each theorem.
    pub fn new(
        problem: &StripProblem,
        found: &Theorems,
        statements: &[Statement],
    ) -> Result<Self, Error> {
        sections::all(problem, found, statements).map(Self)
    }

    /// A whole LaTeX file, with pictures in TikZ.
    pub fn latex(&self) -> String {
        latex::document(&self.0)
    }

    /// A Markdown file, with pictures in characters.
    pub fn markdown(&self) -> String {
        markdown::document(&self.0)
    }
}
