//! Graphs from files and standard input.

mod format;

pub use format::InputFormat;

use crate::graph6::{Decoder, Parsed};
use crate::{Error, Graph};

/// Every graph of a file, or of standard input for `-`.
///
/// # Errors
/// If the file cannot be read.
pub fn read_all(
    path: impl AsRef<std::path::Path>,
    _format: Option<InputFormat>,
) -> Result<impl Iterator<Item = Result<Graph, Error>>, Error> {
    let file = path.as_ref().display().to_string();
    let text = if file == "-" {
        std::io::read_to_string(std::io::stdin())
    } else {
        std::fs::read_to_string(path)
    };
    let text = text.map_err(|error| Error::File {
        file: file.clone(),
        line: None,
        cause: error.to_string(),
    })?;
    let mut decoder = Decoder::default();
    let graphs =
        text.lines().zip(1..).filter_map(|(text, line)| match decoder.decode(text.as_bytes()) {
            Ok(parsed) => (parsed == Parsed::Graph).then(|| Ok(decoder.graph())),
            Err(error) => Some(Err(Error::File {
                file: file.clone(),
                line: Some(line),
                cause: error.to_string(),
            })),
        });
    Ok(graphs.collect::<Vec<_>>().into_iter())
}

/// The only graph of a file.
pub(crate) fn read_one(path: &str, format: Option<InputFormat>) -> Result<Graph, Error> {
    let fault =
        |cause: &str| Error::File { file: path.to_owned(), line: None, cause: cause.to_owned() };
    let mut graphs = read_all(path, format)?;
    let graph = graphs.next().ok_or_else(|| fault("it holds no graph"))??;
    match graphs.next().transpose()? {
        None => Ok(graph),
        Some(_) => Err(fault("it holds several graphs, where one is needed; use `mbd census`")),
    }
}
