//! While the solver finds a certificate's lines, one thread checks them and another compresses them.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::{self, Builder, ScopedJoinHandle};

use mbd_certificate::{Line, Rule};

use crate::error::Error;

/// Lines are handed over once they have this many steps. The last batch is checked after the solver
/// has ended.
const BATCH: usize = 1024;
/// The solver waits once it is this many batches ahead.
const BACKLOG: usize = 32;

type Batch = Arc<Vec<Line>>;

/// Passes the lines that `prove` makes to `check` and to `write`, each on a thread of its own.
/// If either fails, `halt` is called.
pub(super) fn relay<T>(
    prove: impl FnOnce(&mut (dyn FnMut(Line) + Send)) -> T,
    check: impl FnMut(&Line) -> Result<(), Error> + Send,
    write: impl FnMut(&Line) -> Result<(), Error> + Send,
    halt: impl Fn() + Sync,
) -> Result<T, Error> {
    thread::scope(|scope| {
        let (to_check, unchecked) = sync_channel(BACKLOG);
        let (to_write, unwritten) = sync_channel(BACKLOG);
        let checking = Builder::new().spawn_scoped(scope, || drain(unchecked, &halt, check));
        let checking = checking.map_err(Error::no_thread)?;
        let writing = Builder::new().spawn_scoped(scope, || drain(unwritten, &halt, write));
        let writing = writing.map_err(Error::no_thread)?;
        let send = move |lines| {
            let batch = Batch::new(lines);
            // A thread that has hung up has an error, which joining it gives.
            let _ = (to_check.send(batch.clone()), to_write.send(batch));
        };
        let (mut batch, mut size) = (Vec::new(), 0);
        let result = prove(&mut |line| {
            size += if let Line::Lemma(lemma) = &line { steps(&lemma.proof) } else { BATCH / 64 };
            batch.push(line);
            if size >= BATCH {
                send(std::mem::take(&mut batch));
                size = 0;
            }
        });
        send(batch);
        drop(send);
        join(checking).and(join(writing)).map(|()| result)
    })
}

fn steps(proof: &[Rule]) -> usize {
    let within = |rule: &Rule| match rule {
        Rule::Replies(it) | Rule::Zones(it) => it.moves.iter().map(|(_, proof)| steps(proof)).sum(),
        _ => 1,
    };
    proof.iter().map(within).sum()
}

/// Gives each line to `take`, and stops the solver at the first error.
fn drain(
    batches: Receiver<Batch>,
    halt: impl Fn(),
    mut take: impl FnMut(&Line) -> Result<(), Error>,
) -> Result<(), Error> {
    let result = batches.iter().try_for_each(|batch| batch.iter().try_for_each(&mut take));
    result.inspect_err(|_| halt())
}

fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
