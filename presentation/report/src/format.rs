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
        let all = [
            Self::Text,
            Self::Json,
            Self::Csv,
            Self::Markdown,
            Self::Latex,
            Self::Svg,
            Self::Tikz,
            Self::Graph6,
        ];
        all.into_iter().find(|format| format.name() == name.replace("pgfplots", "tikz"))
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
