//! `completions` and `man`: the help, in the forms that shells and `man` read.

use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;
use mbd_runner::Error;

use crate::exit::Exit;

pub fn completions(mut mbd: Command, shell: Shell) -> Result<Exit, Error> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut mbd, "mbd", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Done)
}

pub fn man(mbd: Command, command: Option<&str>) -> Result<Exit, Error> {
    let mut mbd = mbd.disable_help_subcommand(true);
    mbd.build();
    let page = match command {
        None => &mbd,
        Some(name) => mbd
            .find_subcommand(name)
            .ok_or_else(|| Error::about(name, "no such command; `mbd --help` lists them"))?,
    };
    clap_mangen::Man::new(page.clone()).render(&mut io::stdout())?;
    Ok(Exit::Done)
}
