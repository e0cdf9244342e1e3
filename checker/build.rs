//! Joins the modules of the Python checker into files that stand alone: one for each game, one for
//! both, and one for theorems. Each holds only the modules that it needs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{env, fs};

const PACKAGE: &str = "mbdcheck";

fn main() {
    println!("cargo::rerun-if-changed=check.py");
    println!("cargo::rerun-if-changed={PACKAGE}");
    let script = read("check.py");
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    for games in
        [&["domination"][..], &["percolation"], &["domination", "percolation"], &["theorems"]]
    {
        let target = Path::new(&out).join(games.join("-") + ".py");
        fs::write(target, join(&script, games)).expect("OUT_DIR can be written");
    }
}

fn read(path: &str) -> String {
    let text = fs::read_to_string(path).unwrap_or_else(|cause| panic!("{path}: {cause}"));
    text.replace("\r\n", "\n")
}

fn join(script: &str, games: &[&str]) -> String {
    let mut joined = Joined::default();
    ["command"].iter().chain(games).for_each(|module| joined.add(module));
    let (head, _) = script.split_once(&format!("\nfrom {PACKAGE}")).expect("it imports its parts");
    let imports = joined.imports.iter().map(|(start, names)| {
        format!("{start}{}\n", Vec::from_iter(names.iter().map(String::as_str)).join(", "))
    });
    let (imports, games) = (String::from_iter(imports), games.join(", ").to_uppercase());
    let code = joined.code;
    format!(
        "{head}\n{imports}{code}\n\nif __name__ == \"__main__\":\n    main([{games}], __doc__)\n"
    )
}

#[derive(Default)]
struct Joined {
    modules: BTreeSet<String>,
    /// The start of each import from the standard library, and the names after it.
    /// `from __future__` sorts first, as it must.
    imports: BTreeMap<String, BTreeSet<String>>,
    defined: BTreeSet<String>,
    code: String,
}

impl Joined {
    /// Adds a module, after those that it imports.
    fn add(&mut self, module: &str) {
        if !self.modules.insert(module.to_owned()) {
            return;
        }
        let text = read(&format!("{PACKAGE}/{module}.py"));
        let mut lines = text.lines();
        let title = lines.next().expect("a module opens with a line about it").trim_matches('"');
        let mut code = String::new();
        while let Some(line) = lines.next() {
            if let Some(rest) = line.strip_prefix("from .") {
                self.add(rest.split(' ').next().unwrap_or(rest));
                if line.ends_with('(') {
                    lines.find(|&line| line == ")");
                }
            } else if line.starts_with("import ") {
                self.imports.entry(line.to_owned()).or_default();
            } else if line.starts_with("from ") {
                let (source, names) = line.split_once(" import ").expect("it imports something");
                let known = self.imports.entry(format!("{source} import ")).or_default();
                known.extend(names.split(", ").map(str::to_owned));
            } else {
                let definition = line.trim_start_matches("def ").trim_start_matches("class ");
                if definition.starts_with(char::is_alphabetic) {
                    let name = definition.split([' ', '(', ':', ',']).next().unwrap_or(definition);
                    assert!(self.defined.insert(name.to_owned()), "two modules define {name}");
                }
                code.extend([line, "\n"]);
            }
        }
        self.code += &format!("\n\n# ---- {title}\n\n{}\n", code.trim());
    }
}
