//! Runs wasm-bindgen on a module, and writes the result to a folder. Unlike an installed
//! `wasm-bindgen`, it always has the version in the lock file, which has to be the module's.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("expected MODULE and FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).remove_name_section(true);
    Ok(bindgen.omit_default_module_path(true).generate(folder)?)
}
