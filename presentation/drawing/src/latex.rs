//! Any text as text for LaTeX, under any engine and with no package.

use itertools::Itertools;

/// The letters of Latin-1 and Latin Extended-A that LaTeX's default font encoding cannot compose.
const BEYOND_OT1: &str = "×÷ÐðÞþĄąĘęĮįŲųĐđĦħĸĿŀŉŊŋŦŧſ";
/// The names of α to ω. Omicron has none.
const GREEK: &str = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi  \
                     pi rho varsigma sigma tau upsilon varphi chi psi omega";

/// The text with every special character escaped.
pub fn latex(text: &str) -> String {
    let mut out = String::new();
    for (portable, run) in &text.chars().chunk_by(|&c| spelling(c).is_some()) {
        let run: Vec<char> = run.collect();
        if portable {
            for (index, &c) in run.iter().enumerate() {
                // Two of these in a row would become a dash or a quotation mark.
                if "-',–".contains(c) && run[..index].last().is_some_and(|&b| "-',–".contains(b))
                {
                    out += r"\kern0pt{}";
                }
                out.extend(spelling(c));
            }
        } else {
            // LuaLaTeX and XeLaTeX take any script. pdfLaTeX shows code points, which stay distinct.
            let points = run.iter().map(|&c| format!("U+{:04X}", u32::from(c))).join(" ");
            let run = String::from_iter(run);
            out += &format!(r"{{\ifdefined\Umathcode{{}}{run}\else[{points}]\fi}}");
        }
    }
    out
}

/// How every engine can set a character, if there is a way.
fn spelling(c: char) -> Option<String> {
    let math = |name: &str| format!(r"$\{name}$");
    Some(match c {
        _ if c.is_control() => " ".into(),
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!(r"\{c}"),
        '\\' => r"\textbackslash{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '<' => r"\textless{}".into(),
        '>' => r"\textgreater{}".into(),
        '|' => r"\textbar{}".into(),
        '"' => r"\texttt{\char34}".into(),
        '`' => r"\textasciigrave{}".into(),
        // At the start of a line these would become arguments of the `\\` before them.
        '[' | '*' => format!("{{{c}}}"),
        ' '..='~' | '–' => c.into(),
        'À'..='ſ' if !BEYOND_OT1.contains(c) => c.into(),
        '∞' => math("infty"),
        '×' => math("times"),
        'α'..='ω' => {
            math(GREEK.split(' ').nth(c as usize - 'α' as usize).filter(|n| !n.is_empty())?)
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::latex;

    #[test]
    fn text_stays_text() {
        assert_eq!(latex("[a_b|\\&\n"), r"{[}a\_b\textbar{}\textbackslash{}\& ");
        assert_eq!(latex("a--b''"), r"a-\kern0pt{}-b'\kern0pt{}'");
        assert_eq!(latex("Győr απω"), r"Győr $\alpha$$\pi$$\omega$");
        assert_eq!(latex("v東京"), r"v{\ifdefined\Umathcode{}東京\else[U+6771 U+4EAC]\fi}");
    }
}
