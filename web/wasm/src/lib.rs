//! The web page's way into the library: one function, which answers a named request in JSON.
//!
//! `web/src/protocol.ts` has the types of the requests and the answers. Nothing but the solver's table,
//! the last theorem and the game against it is kept between two calls.

mod certificates;
mod drawing;
mod duel;
mod families;
mod findings;
mod reasons;
mod report;
mod scene;
mod setup;
mod source;

use serde::Serialize;
use serde::de::DeserializeOwned;
#[cfg(target_family = "wasm")]
use wasm_bindgen::prelude::wasm_bindgen;

/// An answer, or the message with which a request is refused.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Answers the `request` of this `name`. `bytes` is the content of a file, if it needs one.
///
/// # Errors
/// A refusal is thrown as a string, and leaves the module sound. Anything else that is thrown does not.
#[cfg_attr(target_family = "wasm", wasm_bindgen)]
pub fn call(name: &str, request: &str, bytes: &[u8]) -> std::result::Result<String, String> {
    let answer = match name {
        "formats" => answer(request, |()| Ok(source::formats())),
        "families" => answer(request, |()| Ok(families::families())),
        "read" => answer(request, |file| source::read(file, bytes)),
        "pack" => answer(request, source::pack),
        "draw" => answer(request, drawing::draw),
        "pose" => answer(request, scene::pose),
        "isWholeTurn" => answer(request, scene::is_whole_turn),
        "search" => answer(request, report::search),
        "narrow" => answer(request, report::narrow),
        "figure" => answer(request, report::figure),
        "reasons" => answer(request, reasons::reasons),
        "isCertificate" => answer(request, |()| Ok(certificates::is_certificate(bytes))),
        "check" => answer(request, |name: String| certificates::check(&name, bytes)),
        "proofPage" => answer(request, certificates::page),
        "duel" => answer(request, duel::duel),
        _ => Err(format!("there is no request `{name}`").into()),
    };
    answer.map_err(|refusal| refusal.to_string())
}

fn answer<Q: DeserializeOwned, A: Serialize>(
    request: &str,
    work: impl FnOnce(Q) -> Result<A>,
) -> Result<String> {
    let request = serde_json::from_str(request)?;
    Ok(serde_json::to_string(&work(request)?)?)
}

/// Makes a panic throw its message, where it would only trap.
#[cfg(target_family = "wasm")]
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}
