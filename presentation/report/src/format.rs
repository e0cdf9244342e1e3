//! The values of `--format`. Each command takes some of them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
    Csv,
    Markdown,
    Latex,
    Svg,
    Tikz,
    Graph6,
}

impl Format {
    pub fn named(name: &str) -> Option<Self> {
        use Format::{Csv, Graph6, Json, Latex, Markdown, Svg, Text, Tikz};
        let all = [Text, Json, Csv, Markdown, Latex, Svg, Tikz, Graph6];
        all.into_iter().find(|format| format.name() == name.replace("pgfplots", "tikz"))
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
