//! Writing SVG: shapes, text, and pens that can be told apart without colour. It knows no game.

use std::fmt;

/// Pixels from the left, and from the top.
pub type Point = (f64, f64);

/// The length of the line between two points.
pub fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

/// A generous width for one character of text.
const CHARACTER: f64 = 7.5;

/// How a line or an outline is drawn.
#[derive(Clone, Copy)]
pub struct Pen {
    /// Any colour of SVG.
    pub colour: &'static str,
    /// In pixels.
    pub width: f64,
    /// The lengths of dashes and gaps, or `none`.
    pub dashes: &'static str,
}

impl Pen {
    /// A pen without dashes.
    pub const fn solid(colour: &'static str, width: f64) -> Self {
        Self { colour, width, dashes: "none" }
    }
}

/// The look of one series. Each of the first 60 has its own marker and dashes.
#[derive(Clone, Copy)]
pub struct Style(pub usize);

impl Style {
    /// The pen of its line.
    pub fn pen(self) -> Pen {
        const COLOURS: [&str; 6] = ["#005a9c", "#b84a00", "#00704f", "#8e3a80", "#222", "#806000"];
        const DASHES: [&str; 5] = ["none", "6 3", "2 2", "8 2 2 2", "12 3"];
        Pen { colour: COLOURS[self.0 % 6], width: 1.6, dashes: DASHES[self.0 % 5] }
    }
}

/// Which part of a text lies at its point.
#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    /// Its left end.
    Start,
    /// Its middle.
    Middle,
    /// Its right end.
    End,
}

/// The room to leave for a text.
pub fn text_width(text: &str) -> f64 {
    CHARACTER * text.chars().count() as f64
}

/// A picture on a white ground. It prints as a whole SVG file.
pub struct Svg {
    size: Point,
    title: String,
    elements: Vec<String>,
}

impl Svg {
    /// An empty picture.
    pub fn new(size: Point, title: &str) -> Self {
        Self { size, title: escape(title), elements: Vec::new() }
    }

    /// A line through the points.
    pub fn line(&mut self, points: &[Point], pen: Pen) {
        self.shape("polyline", points, "none", pen);
    }

    /// A series' marker at a point.
    pub fn marker(&mut self, (x, y): Point, style: Style) {
        // Regular polygons: the corners, the first one's angle from the top, and the radius.
        const SHAPES: [(u32, f64, f64); 6] = [
            (16, 0.0, 3.8),
            (4, 45.0, 4.6),
            (3, 0.0, 5.0),
            (4, 0.0, 4.8),
            (3, 180.0, 5.0),
            (3, 90.0, 5.0),
        ];
        let (corners, start, radius) = SHAPES[style.0 % 6];
        let corner = |index| {
            let angle = (start + 360.0 * f64::from(index) / f64::from(corners)).to_radians();
            (x + radius * angle.sin(), y - radius * angle.cos())
        };
        let colour = style.pen().colour;
        let fill = if (style.0 + style.0 / 6).is_multiple_of(2) { colour } else { "white" };
        let points: Vec<_> = (0..corners).map(corner).collect();
        self.shape("polygon", &points, fill, Pen::solid(colour, 1.3));
    }

    /// One line of text, centred on the point's height.
    pub fn text(&mut self, (x, y): Point, anchor: Anchor, text: &str) {
        self.write(&format!(r#"x="{x:.1}" y="{y:.1}""#), anchor, text);
    }

    /// Small grey text, centred on the point.
    pub(crate) fn faint_text(&mut self, (x, y): Point, text: &str) {
        let place = format!(r##"x="{x:.1}" y="{:.1}" font-size="10" fill="#555""##, y - 1.0);
        self.write(&place, Anchor::Middle, text);
    }

    /// Text that reads upwards, centred on the point.
    pub fn upright_text(&mut self, (x, y): Point, text: &str) {
        let place = format!(r#"transform="translate({x:.1} {y:.1}) rotate(-90)""#);
        self.write(&place, Anchor::Middle, text);
    }

    fn write(&mut self, place: &str, anchor: Anchor, text: &str) {
        let (anchor, text) = (format!("{anchor:?}").to_lowercase(), escape(text));
        self.elements
            .push(format!(r#"<text {place} dy="4.5" text-anchor="{anchor}">{text}</text>"#));
    }

    /// A circle round a point.
    pub fn circle(&mut self, (x, y): Point, radius: f64, fill: &str, pen: Pen) {
        self.paint(&format!(r#"circle cx="{x:.1}" cy="{y:.1}" r="{radius}""#), fill, pen);
    }

    /// A `polygon` or a `polyline`.
    pub fn shape(&mut self, tag: &str, points: &[Point], fill: &str, pen: Pen) {
        let points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        self.paint(&format!(r#"{tag} points="{}""#, points.join(" ")), fill, pen);
    }

    fn paint(&mut self, outline: &str, fill: &str, Pen { colour, width, dashes }: Pen) {
        let stroke =
            format!(r#"stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}""#);
        self.elements.push(format!(r#"<{outline} fill="{fill}" {stroke}/>"#));
    }
}

impl fmt::Display for Svg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.size.0.ceil(), self.size.1.ceil());
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        writeln!(f, r#"viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13">"#)?;
        writeln!(f, "<title>{}</title>", self.title)?;
        writeln!(f, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
        self.elements.iter().try_for_each(|element| writeln!(f, "{element}"))?;
        writeln!(f, "</svg>")
    }
}

/// XML cannot hold most control characters even as entities, so they become spaces.
fn escape(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    html_escape::encode_text(&text).into_owned()
}

#[cfg(test)]
mod tests {
    use super::{Anchor, Svg};

    #[test]
    fn text_stays_text() {
        let mut svg = Svg::new((9.0, 9.0), "<b>&\0");
        svg.text((0.0, 0.0), Anchor::Start, "<b>&\0");
        assert_eq!(svg.to_string().matches(">&lt;b&gt;&amp; </").count(), 2);
    }
}
