//! The engine as a WebAssembly module with one function. `scripts/check-wasm` runs it.

use mbd_engine::{Engine, Limits, Problem, Value, check};

fn certified(name: &str) -> Option<Value> {
    let problem = Problem::named(name).ok()?;
    let certificate = Engine::new(64 << 20).certify(&problem, &Limits::default()).ok()??;
    Some(check(&certificate[..]).ok()?.first()?.value.into())
}

/// The checked value of the ladder with so many columns, with Dominator first; −1 for a failure.
#[expect(unsafe_code, reason = "the name is exported to the host")]
#[unsafe(no_mangle)]
pub extern "C" fn ladder(columns: u32) -> i32 {
    match certified(&format!("ladder:{columns}")) {
        Some(Value::Finite(moves)) => moves as i32,
        _ => -1,
    }
}
