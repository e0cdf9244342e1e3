//! Where a file draws a vertex. Coordinates serve only for pictures, so bad ones are no fault.

/// What a file has said so far of a vertex's place, with y upwards.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    pub x: Option<f64>,
    pub y: Option<f64>,
}

impl Spot {
    /// From text such as `1,2!`, `(1, 2)` or `[1. 2.]`. A third number is passed over.
    pub fn of_pair(text: &str) -> Self {
        let parts = text.split(|c: char| c.is_whitespace() || ",!()[]".contains(c));
        let mut numbers = parts.filter(|part| !part.is_empty()).map(real);
        Self { x: numbers.next().flatten(), y: numbers.next().flatten() }
    }

    /// Takes note of a vertex's attribute, if it is `x`, `y` or `pos`.
    pub fn set(&mut self, key: &str, value: &str) {
        match &*key.to_lowercase() {
            "x" => self.x = real(value),
            "y" => self.y = real(value),
            // In GML, networkx writes a pair as its key twice.
            "pos" if real(value).is_some() && self.x.is_none() => self.x = real(value),
            "pos" if real(value).is_some() => self.y = self.y.or(real(value)),
            "pos" => *self = Self::of_pair(value),
            _ => {}
        }
    }

    /// The spot that was meant, if y was counted downwards.
    pub fn flipped(self) -> Self {
        Self { y: self.y.map(|y| -y), ..self }
    }

    pub fn point(&self) -> Option<(f64, f64)> {
        self.x.zip(self.y)
    }
}

pub(super) fn real(text: &str) -> Option<f64> {
    text.trim().parse().ok()
}
