//! Colour refinement's inner loop, which the keys and the policy share.

use mbd_core::Bits;

/// Vertices and sets are numbered together: vertex `v` is item `v`, and set `s` is item `SET + s`.
pub(crate) const SET: usize = 256;
const PADDING: u16 = 512;

/// A number for each item. Absent items hold 0, as does the padding.
pub(crate) type Colours = [u32; 1024];

/// Scrambles a colour.
#[inline]
pub(crate) fn mix(colour: u32) -> u32 {
    let product = u64::from(colour ^ 0x5BD1_E995) * 0x9E37_79B1;
    (product >> 32) as u32 ^ product as u32
}

/// Each vertex's sets and each set's vertices, padded to one length, so that a loop over a list has
/// no branch to mispredict.
pub(crate) struct Lists {
    /// Page `p` holds the entries `5p..5p + 5` of every list.
    pages: Vec<[[u16; 5]; 512]>,
}

impl Lists {
    pub fn new<const W: usize>(members: &[Bits<W>], holders: &[Bits<W>]) -> Self {
        let longest = members.iter().chain(holders).map(|list| list.len()).max().unwrap_or(0);
        let mut pages = vec![[[PADDING; 5]; 512]; longest.div_ceil(5).max(1)];
        for (lists, from, to) in [(holders, 0, SET), (members, SET, 0)] {
            for (index, &list) in lists.iter().enumerate() {
                for (place, entry) in list.enumerate() {
                    pages[place / 5][from + index][place % 5] = (to + entry) as u16;
                }
            }
        }
        Self { pages }
    }

    /// Folds what `values` holds for the items next to one.
    #[inline]
    pub fn fold<T: Copy>(&self, item: usize, values: &[T; 1024], add: impl Fn(T, T) -> T) -> T {
        let page = |page: &[[u16; 5]; 512]| {
            let [a, b, c, d, e] = page[item % 512];
            let at = |entry: u16| values[usize::from(entry) % 1024];
            add(add(add(at(a), at(b)), add(at(c), at(d))), at(e))
        };
        self.pages[1..].iter().map(page).fold(page(&self.pages[0]), &add)
    }

    /// The wrapping sum of the colours next to an item.
    #[inline]
    pub fn sum(&self, item: usize, colours: &Colours) -> u32 {
        self.fold(item, colours, u32::wrapping_add)
    }
}
