//! Finding a position's bias thresholds. Each game on the way is an ordinary row without a count.

use mbd_engine::{Engine, Method};

use super::domination::Runner;
use crate::error::Error;
use crate::plan::Instance;
use crate::rows::Row;

impl Runner<'_> {
    /// Solves the games that a line's thresholds need, and then proves those on their two sides.
    pub(super) fn bias_row(&mut self, line: &Instance) -> Result<(), Error> {
        let Some((engine, _)) = self.pose(line)? else { return Ok(()) };
        let (plan, mut finished) = (self.game.plan, true);
        // Which games need a proof is known only when the search has ended.
        let to_file = std::mem::take(&mut self.game.to_file);
        let found = line.bias_row(&plan.show, |question| {
            let mut game = line.only(question);
            game.verify = false;
            self.play(&engine, &game, &mut finished).map(Some)
        });
        self.game.to_file = to_file;
        let mut row = found?;
        for side in row.sides.iter_mut().filter(|_| to_file || line.verify) {
            let mut game = line.only(side.question.clone());
            // A cross-check has just been made, and this method is content with its value.
            game.method = Method::Auto;
            let proved = self.play(&engine, &game, &mut finished)?;
            *side = Row { new_nodes: side.new_nodes + proved.new_nodes, ..proved };
        }
        self.session.observer.bias_row(&row)?;
        self.report.bias_rows.push(row);
        self.report.unfinished += usize::from(!finished);
        Ok(())
    }

    /// The one row of `game`, which has the row limit to itself.
    fn play(
        &mut self,
        engine: &Engine,
        game: &Instance,
        finished: &mut bool,
    ) -> Result<Row, Error> {
        self.session.begin_row(self.report.bias_rows.len(), self.total);
        let (row, is_finished) = self.row(engine, game, &game.questions[0], &game.problem()?)?;
        *finished &= is_finished;
        Ok(row)
    }
}
