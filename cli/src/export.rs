//! `export`: a store's rows, without solving any.

use mbd_runner::{Error, Export, Selection};

use crate::args::{ExportArgs, First};
use crate::console::{count, say};
use crate::exit::Exit;
use crate::output::{Detail, Printer};
use crate::status::read;

/// How many of the unsolved rows the closing message names.
const NAMED: usize = 5;

pub fn export(args: ExportArgs) -> Result<Exit, Error> {
    let selection = Selection {
        graphs: args.graphs,
        firsts: args.start.first.map(First::players).unwrap_or_default(),
        variants: args.rules.into(),
        input_format: args.input.input_format,
        marks: args.start.marks(),
    };
    let Export { mut rows, missing } = read(&args.store)?.export(&selection)?;
    let bounded = rows.iter().filter(|row| row.value().is_none());
    let mut unsolved: Vec<_> = bounded.map(|row| row.question.to_string()).chain(missing).collect();
    if args.verified_only || args.bundle.is_some() {
        let left_out = rows.extract_if(.., |row| row.answer.proof.is_none()).count();
        if left_out > 0 {
            say(format_args!("Left out {} without a certificate.", count(left_out, "row")));
        }
        // Unless graphs are named, only certified rows were asked for.
        unsolved.retain(|_| !selection.graphs.is_empty());
    }
    if let Some(dir) = &args.bundle {
        crate::bundle::write(dir, &args.store, &rows)?;
    }
    let questions: Vec<_> = rows.iter().map(|row| &row.question).collect();
    let mut printer = Printer::new(args.format, Detail::Values, &questions);
    rows.iter().try_for_each(|row| printer.row(row))?;
    printer.finish(&rows)?;

    if !unsolved.is_empty() {
        let named = unsolved[..unsolved.len().min(NAMED)].join("; ");
        let more = if unsolved.len() > NAMED { "; ..." } else { "" };
        say(format_args!("Unsolved ({}): {named}{more}", count(unsolved.len(), "row")));
        return Ok(Exit::Unfinished);
    }
    if rows.is_empty() {
        say("The store has no such rows.");
    }
    Ok(Exit::Done)
}
