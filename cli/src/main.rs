//! The program `mbd`.

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    mbd::main(env::args_os(), None).into()
}
