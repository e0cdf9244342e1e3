//! `unroll`: a theorem's proof for one n, as a certificate of version 1.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;
use mbd_certificate::{Line, Reader, Writer};
use mbd_checker::Checker;
use mbd_engine::UnrollError;
use mbd_prose::phrases::{count, one_line};
use mbd_runner::{Destination, Error};

use crate::exit::{Exit, unfinished};
use crate::message::{say, warn};
use crate::stopping::{TimeLimit, stopped_by, take_over};

const EXAMPLES: &str = "\
Example:
  mbd prove path:n --certificate paths.cert
  mbd unroll paths.cert 200 --certificate path200.cert && mbd check path200.cert";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct UnrollArgs {
    /// A certificate that `mbd prove` wrote
    file: PathBuf,
    /// The value of n. The graph may have up to 256 vertices
    n: u32,
    /// Where to write the certificate for that n
    #[arg(long, value_name = "OUT")]
    certificate: PathBuf,
    #[command(flatten)]
    limit: TimeLimit,
}

/// It writes nothing until the end, so the watchdog may end it anywhere before that.
pub fn unroll(args: &UnrollArgs) -> Result<Exit, Error> {
    let UnrollArgs { file, n, certificate, limit } = args;
    let open = || File::open(file).map_err(|cause| Error::about(file.display(), cause));
    let input = open()?;
    if file.is_dir() {
        return Err(Error::about(file.display(), "it is a folder, and not a certificate"));
    } else if file.is_file() && Reader::new(open()?).is_ok() {
        let why = "it proves single values, and no theorem to unroll";
        return Err(Error::about(file.display(), why));
    }
    let out = Destination::of_certificate(certificate)?;
    if out.replaces(file) {
        return Err(Error::unwritable(out.path, "it is the theorem's own certificate"));
    }

    let (mut bytes, mut checker, mut graphs) = (Vec::new(), Checker::default(), Vec::new());
    let (mut writer, mut rejection) = (Writer::new(io::Cursor::new(&mut bytes)), None);
    let emit = |line: &Line| {
        if let Line::Claim(claim) = line {
            graphs.push(one_line(&claim.graph));
        }
        writer.write(line)?;
        checker.feed(line).map_err(|why| io::Error::other(rejection.insert(why).to_string()))
    };
    match (mbd_engine::unroll(input, *n, || limit.stop().is_some(), emit), rejection) {
        (_, Some(why)) => return Err(Error::rejected(out.path.display(), why)),
        (Ok(()) | Err(UnrollError::Stopped), _) => {}
        (Err(UnrollError::Rejected(why)), _) => return Err(Error::rejected(file.display(), why)),
        (Err(cause), _) => return Err(Error::about(file.display(), cause)),
    }
    writer.end_member()?;
    if let Some(stop) = limit.stop() {
        let (why, path) = (stopped_by(stop), out.path.display());
        return Ok(unfinished(format_args!("{why}, so {path} is not written.")));
    }
    take_over();
    out.write(&bytes, &mut |kept| warn(kept))?;
    let (values, graphs) = (count(graphs.len(), "value"), graphs.iter().unique().join(", "));
    say(format_args!("Wrote {}, which proves {values} of {graphs}.", out.path.display()));
    Ok(Exit::Done)
}
