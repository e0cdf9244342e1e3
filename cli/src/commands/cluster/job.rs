//! A job array: which units each task runs, and the script that runs them.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use itertools::Itertools;
use mbd_runner::Error;

use super::units::list;

/// Slurm takes seconds to start a task, so a task gets about this much work or more.
const TASK_SECONDS: f64 = 60.0;
/// A collector may have to begin again after a stop, so it does not requeue itself for ever.
const COLLECTOR_REQUEUES: u32 = 5;

/// Shares out units, each with its estimated seconds, among at most `limit` tasks.
/// A unit without an estimate counts as a long one.
pub fn bundle(units: impl Iterator<Item = (usize, Option<f64>)>, limit: usize) -> Vec<Vec<usize>> {
    let (mut bundles, mut short, mut seconds) = (Vec::new(), Vec::new(), 0.0);
    for (unit, estimate) in units {
        let Some(estimate) = estimate.filter(|&estimate| estimate < TASK_SECONDS) else {
            bundles.push(vec![unit]);
            continue;
        };
        short.push(unit);
        seconds += estimate;
        if seconds >= TASK_SECONDS {
            bundles.push(std::mem::take(&mut short));
            seconds = 0.0;
        }
    }
    bundles.extend((!short.is_empty()).then_some(short));

    // Neighbouring units tend to be equally hard, so they are dealt to different tasks.
    let mut tasks = vec![Vec::new(); bundles.len().min(limit)];
    for (index, bundle) in bundles.into_iter().enumerate() {
        tasks[index % limit].extend(bundle);
    }
    tasks.iter_mut().for_each(|task| task.sort_unstable());
    tasks
}

/// The batch script in which `mbd` runs the tasks of the plan in the folder `plan`.
pub fn for_units(mbd: &Path, plan: &Path, tasks: &[Vec<usize>]) -> Result<Vec<u8>, Error> {
    let lists = tasks.iter().map(|units| format!("    {}\n", list(units))).join("");
    let units = format!(
        "last=()\nmost_requeues=\nunits=(\n{lists})\ntitle=\"units ${{units[SLURM_ARRAY_TASK_ID]}}\"\n"
    );
    let command = [b"command=(work ", &quote([plan])?[..], br#""${units[SLURM_ARRAY_TASK_ID]}")"#];
    script(mbd, tasks.len(), &[units.as_bytes(), &command.concat()].concat())
}

/// The script of a collector, which gives `cluster carry` these words and options for sbatch.
pub fn for_collector(
    mbd: &Path,
    words: &[OsString],
    options: &[OsString],
) -> Result<Vec<u8>, Error> {
    let head = format!("title=collecting\nmost_requeues={COLLECTOR_REQUEUES}\ncommand=(carry ");
    let middle = b"--job \"$SLURM_ARRAY_JOB_ID\")\nlast=(-- ";
    script(mbd, 1, &[head.as_bytes(), &quote(words)?, middle, &quote(options)?, b")"].concat())
}

fn script(mbd: &Path, tasks: usize, settings: &[u8]) -> Result<Vec<u8>, Error> {
    let (head, tail) = include_str!("job.sh").split_once("@PLAN@").expect("job.sh has the mark");
    let array = format!("#SBATCH --array=0-{}\n\n", tasks - 1);
    // sbatch reads no directive after the first command, so a path cannot pose as one.
    let parts = [head.as_bytes(), array.as_bytes(), b"mbd=", &quote([mbd])?, b"\n", settings];
    Ok([&parts.concat(), tail.as_bytes()].concat())
}

/// What to give sbatch's `--output` for logs in `folder`.
pub fn log_pattern(folder: &Path) -> Result<String, Error> {
    let not_text = || Error::about(folder.display(), "the path is not UTF-8");
    let folder = folder.to_str().ok_or_else(not_text)?;
    // A backslash anywhere turns off every % of the pattern, so those tasks share one log.
    Ok(if folder.contains('\\') {
        format!("{}/tasks.log", folder.replace('\\', r"\\"))
    } else {
        format!("{}/%A_%a.log", folder.replace('%', "%%"))
    })
}

/// Words for the shell, each with a space after it.
fn quote(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Vec<u8>, Error> {
    let mut text = Vec::new();
    for word in words {
        let quoted = shlex::bytes::try_quote(word.as_ref().as_encoded_bytes());
        text.extend(&*quoted.map_err(|cause| Error::about(word.as_ref().display(), cause))?);
        text.push(b' ');
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lists(estimates: &[Option<f64>], limit: usize) -> Vec<String> {
        bundle(estimates.iter().copied().enumerate(), limit).iter().map(|task| list(task)).collect()
    }

    #[test]
    fn short_units_share_a_task() {
        let estimates = [Some(1.0), Some(30.0), Some(900.0), Some(30.0), None, Some(1.0)];
        assert_eq!(lists(&estimates, 100), ["2", "0,1,3", "4", "5"]);
    }

    #[test]
    fn units_past_the_limit_are_dealt_out() {
        assert_eq!(lists(&[None; 5], 2), ["0,2,4", "1,3"]);
    }
}
