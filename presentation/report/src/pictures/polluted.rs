//! The charts of polluted boards: how their radii fall off, and the estimate of p*.

use mbd_drawing::svg::{Anchor, Pen, Point, Style, Svg};
use mbd_percolation::polluted::Estimate;
use mbd_prose::phrases::count;

pub fn threshold(estimate: &Estimate) -> String {
    format!("p* = {:.4} ± {:.4}", estimate.p, estimate.error)
}

/// `radii` are those of the decided boards, in rising order.
pub fn chart(
    p: f64,
    boards: u32,
    max_radius: u32,
    radii: &[u32],
    estimate: Option<&Estimate>,
) -> Svg {
    let width = if estimate.is_some() { 920.0 } else { 460.0 };
    let mut svg = Svg::new((width, 360.0), "Polluted boards");
    let end = f64::from(max_radius.max(10)).log10();
    let panel = Panel { left: 70.0, x: (0.0, end), y: (0.0, 1.0) };
    let decades = (0..=end as u32).map(|power| (power.into(), 10_u32.pow(power).to_string()));
    let shares = (0..=4).map(|i| (f64::from(i) / 4.0, format!("{}%", 25 * i)));
    let title = format!("{} at p = {p}", count(boards as usize, "board"));
    panel.axes(&mut svg, [&title, "r", "boards with radius above r"], decades, shares);
    let above = |r| 1.0 - radii.partition_point(|&d| d <= r) as f64 / f64::from(boards);
    let at = |r: u32, share| panel.at(f64::from(r).log10(), share);
    let drops = (2..=max_radius).filter(|r| radii.binary_search(r).is_ok());
    let mut curve = vec![at(1, above(1))];
    curve.extend(drops.flat_map(|r| [at(r, above(r - 1)), at(r, above(r))]));
    curve.push(at(max_radius, above(max_radius)));
    svg.line(&curve, Style(0).pen());
    if let Some(estimate) = estimate {
        draw_estimate(&mut svg, estimate);
    }
    svg
}

fn draw_estimate(svg: &mut Svg, estimate: &Estimate) {
    let panel = Panel { left: 540.0, x: (0.623, 0.677), y: (-0.3, 0.1) };
    let across = (63..=67).map(|i| f64::from(i) / 100.0).map(|p| (p, p.to_string()));
    let up = (-3..=1).map(|i| f64::from(i) / 10.0).map(|y| (y, y.to_string().replace('-', "−")));
    panel.axes(svg, [&threshold(estimate), "p", "later slope − earlier slope"], across, up);
    let shown = estimate.bends.iter().filter(|(_, bend)| (panel.y.0..=panel.y.1).contains(bend));
    let points: Vec<_> = shown.map(|&(p, bend)| panel.at(p, bend)).collect();
    for p in [estimate.p - estimate.error, estimate.p + estimate.error] {
        svg.line(&[panel.at(p, panel.y.0), panel.at(p, panel.y.1)], Style(1).pen());
    }
    svg.line(&points, Style(0).pen());
    points.into_iter().for_each(|point| svg.marker(point, Style(0)));
}

/// One plot, with the ranges of its axes.
struct Panel {
    left: f64,
    x: (f64, f64),
    y: (f64, f64),
}

impl Panel {
    fn at(&self, x: f64, y: f64) -> Point {
        let part = |value, (from, to): (f64, f64)| (value - from) / (to - from);
        (self.left + 360.0 * part(x, self.x), 305.0 - 260.0 * part(y, self.y))
    }

    fn axes(
        &self,
        svg: &mut Svg,
        [title, x_name, y_name]: [&str; 3],
        across: impl Iterator<Item = (f64, String)>,
        up: impl Iterator<Item = (f64, String)>,
    ) {
        let ((left, bottom), (right, top)) =
            (self.at(self.x.0, self.y.0), self.at(self.x.1, self.y.1));
        let faint = Pen::solid("#ddd", 1.0);
        for (x, label) in across.map(|(x, label)| (self.at(x, 0.0).0, label)) {
            svg.line(&[(x, top), (x, bottom)], faint);
            svg.text((x, bottom + 15.0), Anchor::Middle, &label);
        }
        for (y, label) in up.map(|(y, label)| (self.at(0.0, y).1, label)) {
            svg.line(&[(left, y), (right, y)], faint);
            svg.text((left - 8.0, y), Anchor::End, &label);
        }
        svg.line(&[(left, top), (left, bottom), (right, bottom)], Pen::solid("black", 1.0));
        svg.text((left.midpoint(right), top - 22.0), Anchor::Middle, title);
        svg.text((left.midpoint(right), bottom + 36.0), Anchor::Middle, x_name);
        svg.upright_text((left - 54.0, top.midpoint(bottom)), y_name);
    }
}
