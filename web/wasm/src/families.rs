//! The families that the page can open, in the manual's words.

/// A link to the page in docs/, so that the packaged crate has it too.
const MANUAL: &str = include_str!("../graphs.md");

/// The manual's tables, each with its heading and the rows of the families that need no file.
pub fn families() -> Vec<Vec<Vec<&'static str>>> {
    let usages = mbd_graphs::families().filter(|usage| !usage.contains("FILE"));
    let usages = Vec::from_iter(usages.map(|usage| format!("`{usage}`")));
    let is_family = |row: &Vec<&str>| usages.iter().any(|usage| row[0].contains(usage));
    let cells = |line: &'static str| {
        Some(Vec::from_iter(line.strip_prefix('|')?.split_terminator('|').map(str::trim)))
    };
    let lines = Vec::from_iter(MANUAL.lines().map(cells));
    let tables = lines.split(Option::is_none).map(|table| {
        let mut rows = table.iter().flatten().cloned();
        Vec::from_iter(rows.next().into_iter().chain(rows.filter(is_family)))
    });
    tables.filter(|rows| rows.len() > 1).collect()
}
