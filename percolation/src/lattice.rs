//! The edges of the square lattice, and its eight symmetries.

/// The edge from `(x, y)` to `(x + 1, y)`, or to `(x, y + 1)` if it is vertical.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    /// The first coordinate of its west or south end.
    pub x: i32,
    /// The second coordinate of that end.
    pub y: i32,
    /// Whether it runs north.
    pub vertical: bool,
}

impl Edge {
    /// The edge between two neighbouring vertices.
    pub fn between(a: (i32, i32), b: (i32, i32)) -> Self {
        let (x, y) = a.min(b);
        Self { x, y, vertical: a.0 == b.0 }
    }

    /// Its two ends.
    pub fn ends(self) -> [(i32, i32); 2] {
        [(self.x, self.y), (self.x + i32::from(!self.vertical), self.y + i32::from(self.vertical))]
    }

    /// Its image under one of the symmetries 0 to 7 that fix the origin: bit 0 negates x, bit 1
    /// negates y, and then bit 2 swaps them.
    #[must_use]
    pub fn turned(self, symmetry: u8) -> Self {
        let [a, b] = self.ends().map(|(x, y)| {
            let (x, y) =
                (if symmetry & 1 == 0 { x } else { -x }, if symmetry & 2 == 0 { y } else { -y });
            if symmetry & 4 == 0 { (x, y) } else { (y, x) }
        });
        Self::between(a, b)
    }

    /// Its number in a certificate. Both coordinates must be from -64 to 63.
    pub(crate) fn number(self) -> u16 {
        (((self.x + 64) * 128 + self.y + 64) * 2 + i32::from(self.vertical)) as u16
    }
}
