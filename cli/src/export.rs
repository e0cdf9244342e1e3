//! `export`: a store's rows, without solving any.

use mbd_percolation::Game;
use mbd_runner::percolation::name;
use mbd_runner::{Error, Export, Selection};

use crate::args::ExportArgs;
use crate::console::{count, say};
use crate::exit::Exit;
use crate::output::{self, Detail, Format};
use crate::rule_args::First;
use crate::status::read;

/// How many of the unsolved rows the closing message names.
const NAMED: usize = 5;
/// The argument that selects the percolation game's rows.
const PERCOLATION: &str = "percolation";

/// Whether the selection names nothing that only the domination game has.
fn allows_percolation(Selection { graphs, firsts, variants, .. }: &Selection) -> bool {
    let rules = variants.games.len() + variants.counts.len() + variants.skips.len();
    graphs.is_empty() && firsts.is_empty() && rules == 0
}

pub fn export(args: ExportArgs) -> Result<Exit, Error> {
    let (named_games, graphs): (Vec<_>, Vec<_>) =
        args.graphs.into_iter().partition(|name| name.eq_ignore_ascii_case(PERCOLATION));
    let selection = Selection {
        graphs,
        firsts: args.start.first.map(First::players).unwrap_or_default(),
        variants: args.rules.into(),
        input_format: None,
        marks: args.start.marks(),
    };
    let archive = read(&args.store)?;
    let Export { mut rows, missing } = match named_games.is_empty() || !selection.graphs.is_empty()
    {
        true => args.input.read(|files| archive.export_in(&selection, files))?,
        false => Export::default(),
    };
    let allows_games = !named_games.is_empty() || allows_percolation(&selection);
    let biases = selection.variants.biases.iter().map(|b| [b.dominator, b.staller]);
    let biases: Vec<_> = biases.map(|pair| pair.map(|side| u32::from(side.get()))).collect();
    let wanted = |&game: &Game| {
        allows_games && (biases.is_empty() || biases.contains(&[game.maker, game.breaker]))
    };
    let mut games: Vec<_> =
        archive.percolation().rows().filter(|row| wanted(&row.game)).cloned().collect();

    let bounded = rows.iter().filter(|row| row.value().is_none());
    let mut unsolved: Vec<_> = bounded.map(|row| row.question.to_string()).chain(missing).collect();
    let bounded = games.iter().filter(|row| row.value().is_none()).map(|row| row.game);
    unsolved.extend(bounded.chain(archive.percolation().missing()?).filter(wanted).map(name));
    if args.verified_only || args.bundle.is_some() {
        let left_out = rows.extract_if(.., |row| row.answer.proof.is_none()).count()
            + games.extract_if(.., |row| row.proof.is_none()).count();
        if left_out > 0 {
            say(format_args!("Left out {} without a certificate.", count(left_out, "row")));
        }
        // Unless graphs are named, only certified rows were asked for.
        unsolved.retain(|_| !selection.graphs.is_empty());
    }
    if let Some(dir) = &args.bundle {
        crate::bundle::write(dir, &args.store, &rows, &games)?;
    }
    // One CSV header or one chart cannot serve both games.
    if matches!(args.format, Format::Csv | Format::Svg) && !rows.is_empty() && !games.is_empty() {
        let apart = count(std::mem::take(&mut games).len(), "percolation row");
        say(format_args!("Not printed here: {apart}. Use `mbd export {PERCOLATION}`."));
    }
    output::print(args.format, Detail::Values, &rows, &games)?;

    if !unsolved.is_empty() {
        let named = unsolved[..unsolved.len().min(NAMED)].join("; ");
        let more = if unsolved.len() > NAMED { "; ..." } else { "" };
        say(format_args!("Unsolved ({}): {named}{more}", count(unsolved.len(), "row")));
        return Ok(Exit::Unfinished);
    }
    if rows.is_empty() && games.is_empty() {
        say("The store has no such rows.");
    }
    Ok(Exit::Done)
}
