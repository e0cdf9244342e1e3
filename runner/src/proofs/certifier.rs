//! One run's certificate. While the solver finds lemmas, one thread checks them and another
//! compresses them.

use std::fmt::Display;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::{self, ScopedJoinHandle};

use mbd_certificate::{Line, Reader};
use mbd_checker::Checker;
use mbd_solver::{Control, Lemmas, Rules, Solver, Value};

use super::ProofFile;
use super::claims::claim;
use crate::error::Error;
use crate::rows::{Board, Certified, Question};

/// Lemmas are handed over this many at a time.
const BATCH: usize = 256;
/// The solver waits once it is this many batches ahead.
const BACKLOG: usize = 16;

type Batch = Arc<Vec<Line>>;

pub(crate) struct Certifier {
    lemmas: Lemmas,
    checker: Checker,
    pub(crate) proof_file: ProofFile,
}

impl Certifier {
    pub(crate) fn new(proof_file: ProofFile) -> Self {
        Self { lemmas: Lemmas::default(), checker: Checker::default(), proof_file }
    }

    /// Takes over the lemmas in another's file, checking those that are new.
    pub(crate) fn adopt(&mut self, path: &Path, rules: Rules) -> Result<(), Error> {
        let rejected = |why: &dyn Display| Error::rejected(path.display(), why);
        let file = File::open(path).map_err(|cause| Error::about(path.display(), cause))?;
        // A lemma that cannot be read is proved again, as are all after it.
        let lines = Reader::new(file).map_err(|why| rejected(&why))?;
        let others = lines
            .map_while(|line| if let Ok(Line::Lemma(lemma)) = line { Some(lemma) } else { None });
        let mut taken = Ok(());
        self.lemmas.adopt(others, rules, &mut |lemma| {
            let line = Line::Lemma(lemma);
            if taken.is_ok() {
                taken = self
                    .checker
                    .feed(&line)
                    .map_err(|why| rejected(&why))
                    .and_then(|()| self.proof_file.write(&line));
            }
        })?;
        taken
    }

    /// Proves a value, and returns once the checker has accepted it and the proof is on the disk.
    /// `None` means that `control` was stopped first. After an error, no more can be proved.
    pub(crate) fn certify(
        &mut self,
        solver: &Solver,
        (question, board): (&Question, &Board),
        value: Value,
        control: &Control,
    ) -> Result<Option<Certified>, Error> {
        let position = &board.position()?;
        let Self { lemmas, checker, proof_file } = self;
        let mut check = |line: &Line| checker.feed(line).map_err(|e| Error::rejected(question, e));
        let Question { rules, first, .. } = *question;
        let prove = |sink: &mut (dyn FnMut(Line) + Send)| {
            let mut sink = |lemma| sink(Line::Lemma(lemma));
            solver.prove(position, rules, first, value, lemmas, control, &mut sink)
        };
        let proofs = relay(prove, &mut check, proof_file, || control.stop())?;
        let proofs = proofs.map_err(|cause| match cause {
            mbd_solver::Error::Contradiction => {
                Error::rejected(question, "the value that the search found cannot be proved")
            }
            other => other.into(),
        })?;
        let Some(proofs) = proofs else { return Ok(None) };
        let line = Line::Claim(Box::new(claim(board, question, value, proofs)));
        check(&line)?;
        proof_file.write(&line)?;
        proof_file.commit().map(Some)
    }
}

/// Passes the lines that `prove` makes to `check` and to `proof_file`, each on a thread of its own.
/// If either fails, `halt` is called.
pub(crate) fn relay<T>(
    prove: impl FnOnce(&mut (dyn FnMut(Line) + Send)) -> T,
    check: impl FnMut(&Line) -> Result<(), Error> + Send,
    proof_file: &mut ProofFile,
    halt: impl Fn() + Sync,
) -> Result<T, Error> {
    thread::scope(|scope| {
        let (to_check, unchecked) = sync_channel(BACKLOG);
        let (to_write, unwritten) = sync_channel(BACKLOG);
        let checking = scope.spawn(|| drain(unchecked, &halt, check));
        let writing = scope.spawn(|| drain(unwritten, &halt, |line| proof_file.write(line)));
        let send = move |lines| {
            let batch = Batch::new(lines);
            // A thread that has hung up has an error, which joining it gives.
            let _ = (to_check.send(batch.clone()), to_write.send(batch));
        };
        let mut batch = Vec::new();
        let result = prove(&mut |line| {
            batch.push(line);
            if batch.len() == BATCH {
                send(std::mem::replace(&mut batch, Vec::with_capacity(BATCH)));
            }
        });
        send(batch);
        drop(send);
        join(checking).and(join(writing)).map(|()| result)
    })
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
