//! Lists the files that every project gets, so that the crate embeds them.

use std::path::Path;
use std::{env, fs};

/// A name in the project, and the file here that is copied to it.
const COPIES: [(&str, &str); 4] = [
    ("Verify.lean", "Verify.lean"),
    ("README.md", "project.md"),
    ("lake-manifest.json", "lake-manifest.json"),
    ("lean-toolchain", "lean-toolchain"),
];

/// The starts of the modules about the ladder paper, which no other result needs.
const PAPER: [&str; 2] = ["Mbd/Certificates", "Mbd/Ladder"];

fn main() {
    println!("cargo::rerun-if-changed=Mbd\ncargo::rerun-if-changed=Verify");
    let modules = [modules("Mbd"), modules("Verify")].concat();
    let files = COPIES.into_iter().chain(modules.iter().map(|path| (path.as_str(), path.as_str())));
    let entries = files.map(|(name, path)| {
        format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{path}\"))),\n")
    });
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("library.rs"), format!("&[{}]", String::from_iter(entries)))
        .expect("OUT_DIR can be written");
}

fn modules(folder: &str) -> Vec<String> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).expect("the library is there") {
        let entry = entry.expect("the library can be read");
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            found.extend(modules(&path));
        } else if entry.path().extension().is_some_and(|extension| extension == "lean") {
            found.push(path);
        }
    }
    found.retain(|path| !PAPER.iter().any(|start| path.starts_with(start)));
    found.sort();
    found
}
