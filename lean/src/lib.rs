//! The files of a Lake project in which `lake build` proves what a certificate states.
//! `docs/lean.md` describes it. Nothing here opens a file, and nothing here has to be trusted: a
//! reader reads the statement, and Lean checks its proof.

mod claims;
mod literal;
mod says;
mod text;
mod theorems;

use mbd_certificate::AnyReader;
use mbd_core::{Bias, Skip, Variant};

/// The names and the texts of the files that are the same in every project.
pub const LIBRARY: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/library.rs"));
/// The name of the certificate, which a project holds unpacked.
pub const CERTIFICATE: &str = "certificate.jsonl";
/// The names of the two [`modules`]: the one that is to be read, and the one that loads the certificate.
pub const MODULES: [&str; 2] = ["Result.lean", "Certificate.lean"];
/// The name of the [`lakefile`].
pub const LAKEFILE: &str = "lakefile.toml";

/// Lean's interpreter takes longer on a certificate of more bytes than compiling the checker does.
const INTERPRETED_BYTES: u64 = 8 << 20;
/// Long lists and long checks pass Lean's default limits.
const OPTIONS: &str = "set_option maxRecDepth 100000\nset_option maxHeartbeats 0\n";

/// Why there can be no project.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The library has no definition of some rule, or no proof of it.
    #[error("the checker in Lean does not take {0}")]
    Refused(&'static str),
    /// The certificate cannot be read.
    #[error(transparent)]
    Unreadable(#[from] mbd_certificate::theorem::Error),
}

impl From<mbd_certificate::Error> for Error {
    fn from(cause: mbd_certificate::Error) -> Self {
        Self::Unreadable(cause.into())
    }
}

/// Tells before any search whether a game's results can be stated.
///
/// # Errors
/// If it has a bias or passing.
pub fn admit(Variant { rules, .. }: Variant) -> Result<(), Error> {
    if rules.bias != Bias::default() {
        return Err(Error::Refused("a bias"));
    }
    match rules.skip {
        Skip::None => Ok(()),
        Skip::Must => Err(Error::Refused("an owed pass")),
        Skip::Dominator | Skip::Staller => {
            Err(Error::Refused("passing; the value is the same without it"))
        }
    }
}

/// The settings of a project whose certificate has so many bytes, unpacked.
#[must_use]
pub fn lakefile(bytes: u64) -> String {
    format!(
        "{}precompileModules = {}\n",
        include_str!("../project.toml"),
        bytes > INTERPRETED_BYTES
    )
}

/// The texts of [`MODULES`], for a checked certificate about a game that is [admitted](admit).
///
/// # Errors
/// If the proof has a logarithm, or is not one that this release writes for the domination game.
pub fn modules(certificate: &[u8]) -> Result<[String; 2], Error> {
    let (import, statement, loading) = match AnyReader::new(certificate)? {
        AnyReader::Claims(lines) => {
            let (statement, literal) = claims::read(lines)?;
            ("Check.Claims", statement, literal.ok_or("values"))
        }
        AnyReader::Theorems(lines) => ("Theorem", theorems::read(lines)?, Err("theorems")),
    };
    let loading = loading.unwrap_or_else(|parser| {
        format!(
            "import Mbd.Parse\n\n\
             def certificate := Mbd.Parse.{parser} (include_str \"{CERTIFICATE}\")\n"
        )
    });
    let head = format!(
        "import Mbd.{import}\nimport Certificate\n\n\
         /-! A result of mbd's. README.md says what has to be read, and how to check it. -/\n\n\
         open Mbd\n{OPTIONS}"
    );
    Ok([head + &statement, loading])
}
