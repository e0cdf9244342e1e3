//! One shard's hash table: linear probing in reserved address space, doubled in place.
//!
//! The part in use is three arrays end to end: the slots (key and entry), a tag for each, and an
//! effort for each. A miss usually reads only tags, and a small table only its first page.

use crate::entry::{Bound, Entry, scale};

const SLOT: usize = 20;
const BYTES_PER_SLOT: usize = SLOT + 2;
/// An entry lies fewer than this many slots past its home. Probes never wrap round.
const WINDOW: usize = 32;
/// The first size has at most this many slots, which fill one page.
const FIRST: usize = 4096 / BYTES_PER_SLOT;

/// The fractional part, in 64 bits. Its multiples spread evenly.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

const EMPTY: u8 = 0;
/// The tag of an entry that a doubling has yet to move.
const UNMOVED: u8 = 1;

#[cfg(any(unix, windows))]
type Reserved = memmap2::MmapMut;
#[cfg(not(any(unix, windows)))]
type Reserved = Vec<u8>;

/// Reserves zeroed address space. Where it can be mapped, it costs memory only where it is touched.
pub(crate) fn reserve(bytes: usize) -> Option<Reserved> {
    cfg_select! {
        any(unix, windows) => memmap2::MmapOptions::new().len(bytes).no_reserve_swap().map_anon().ok(),
        _ => Some(vec![0; bytes]),
    }
}

pub(crate) struct Slots {
    memory: Reserved,
    /// The slots in use: all that the memory holds, halved `doublings_left` times.
    size: usize,
    doublings_left: u32,
    len: usize,
    evictions: u64,
}

fn tag(key: u128) -> u8 {
    ((key >> 64) as u8).max(UNMOVED + 1)
}

impl Slots {
    /// A table of at most `bytes` bytes, but one window at least; `None` if the system refuses.
    pub fn new(bytes: usize) -> Option<Slots> {
        let most = (bytes / BYTES_PER_SLOT).max(WINDOW);
        let doublings_left = (0..usize::BITS).find(|shift| most >> shift <= FIRST)?;
        let slots = Slots {
            memory: reserve(most * BYTES_PER_SLOT)?,
            size: most >> doublings_left,
            doublings_left,
            len: 0,
            evictions: 0,
        };
        slots.advise_page_size();
        Some(slots)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether an entry has ever been replaced.
    pub fn has_evicted(&self) -> bool {
        self.evictions > 0
    }

    /// The slot that holds `key`.
    #[inline]
    pub fn find(&self, key: u128) -> Option<usize> {
        const ONES: u64 = u64::MAX / 255;
        // Marks every zero byte, and no other.
        let zeros = |word: u64| !(((word & (ONES * 0x7f)) + ONES * 0x7f) | word) & (ONES << 7);
        let home = self.home(key);
        let wanted = ONES * u64::from(tag(key));
        let tags = &self.memory[self.tag_at(home)..][..WINDOW];
        for (group, tags) in tags.as_chunks().0.iter().enumerate() {
            let tags = u64::from_le_bytes(*tags);
            let mut matches = zeros(tags ^ wanted);
            while matches != 0 {
                let slot = home + group * 8 + matches.trailing_zeros() as usize / 8;
                if self.key(slot) == key {
                    return Some(slot);
                }
                matches &= matches - 1;
            }
            if zeros(tags) != 0 {
                break;
            }
        }
        None
    }

    #[inline]
    pub fn read(&self, slot: usize) -> Bound {
        Bound {
            key: self.key(slot),
            entry: self.entry(slot),
            effort: self.memory[self.effort_at(slot)],
        }
    }

    #[inline]
    pub fn entry(&self, slot: usize) -> Entry {
        Entry::from_bytes(&self.memory[slot * SLOT + 16..][..4])
    }

    pub fn write(&mut self, slot: usize, bound: Bound) {
        let (tag_at, effort_at) = (self.tag_at(slot), self.effort_at(slot));
        let bytes = &mut self.memory[slot * SLOT..][..SLOT];
        bytes[..16].copy_from_slice(&bound.key.to_le_bytes());
        bytes[16..].copy_from_slice(&bound.entry.to_bytes());
        self.memory[tag_at] = tag(bound.key);
        self.memory[effort_at] = bound.effort;
    }

    /// Adds a key that is not present, if need be in place of a neighbour.
    pub fn insert(&mut self, bound: Bound) {
        let mut vacancy = self.vacancy(bound.key);
        if self.doublings_left > 0 && (vacancy.is_none() || self.len > self.size / 4 * 3) {
            self.double();
            vacancy = self.vacancy(bound.key);
        }
        self.len += 1;
        let slot = vacancy.unwrap_or_else(|| self.evict(bound.key));
        self.write(slot, bound);
    }

    #[inline]
    fn home(&self, key: u128) -> usize {
        scale(key as u64, (self.size - WINDOW + 1) as u64) as usize
    }

    #[inline]
    fn tag_at(&self, slot: usize) -> usize {
        self.size * SLOT + slot
    }

    #[inline]
    fn effort_at(&self, slot: usize) -> usize {
        self.tag_at(slot) + self.size
    }

    #[inline]
    fn key(&self, slot: usize) -> u128 {
        u128::from_le_bytes(self.memory.as_chunks::<SLOT>().0[slot].as_chunks().0[0])
    }

    fn vacancy(&self, key: u128) -> Option<usize> {
        let home = self.home(key);
        let tags = &self.memory[self.tag_at(home)..][..WINDOW];
        tags.iter().position(|&tag| tag <= UNMOVED).map(|step| home + step)
    }

    /// Gives up the slot of least effort in `key`'s window.
    ///
    /// A quarter of the window is kept at that effort, by demoting the next cheapest. Otherwise old,
    /// costly entries would come to fill every slot but one, and the current search would keep
    /// evicting its own latest results.
    fn evict(&mut self, key: u128) -> usize {
        let home = self.home(key);
        let start = self.effort_at(home);
        let efforts = &mut self.memory[start..][..WINDOW];
        let least = efforts.iter().copied().min().unwrap_or(0);
        // Ties are broken from a scattered start, so that no two keys evict each other for ever.
        let first = scale(self.evictions.wrapping_mul(GOLDEN_RATIO), WINDOW as u64) as usize;
        let step =
            (0..WINDOW).map(|step| (first + step) % WINDOW).find(|&step| efforts[step] == least);
        if efforts.iter().filter(|&&effort| effort == least).count() < WINDOW / 4
            && let Some(next) = efforts.iter_mut().filter(|effort| **effort > least).min()
        {
            *next = least;
        }
        self.len -= 1;
        self.evictions += 1;
        home + step.unwrap_or(0)
    }

    fn double(&mut self) {
        let (old_size, old_tags) = (self.size, self.tag_at(0));
        self.doublings_left -= 1;
        self.size = (self.memory.len() / BYTES_PER_SLOT) >> self.doublings_left;
        self.advise_page_size();
        // The new tags and efforts lie past everything written so far, so they start as zeros.
        let (tags, efforts) = (self.tag_at(0), self.effort_at(0));
        self.memory.copy_within(old_tags + old_size..old_tags + 2 * old_size, efforts);
        for slot in 0..old_size {
            self.memory[tags + slot] = self.memory[old_tags + slot].min(UNMOVED);
        }
        // Homes only move up, so going down nearly always finds the new slot empty.
        for slot in (0..old_size).rev() {
            while self.memory[tags + slot] == UNMOVED {
                let bound = self.read(slot);
                self.memory[tags + slot] = EMPTY;
                let target = self.vacancy(bound.key).unwrap_or_else(|| self.evict(bound.key));
                if self.memory[tags + target] == UNMOVED {
                    self.write(slot, self.read(target));
                    self.memory[tags + slot] = UNMOVED;
                }
                self.write(target, bound);
            }
        }
    }

    /// Huge pages would bloat a small table, and spare a large one most of its page faults.
    fn advise_page_size(&self) {
        #[cfg(target_os = "linux")]
        {
            use memmap2::Advice::{HugePage, NoHugePage};
            let large = self.size * BYTES_PER_SLOT >= 2 << 20;
            // This is only a hint, which a kernel without huge pages refuses.
            let _ = self.memory.advise(if large { HugePage } else { NoHugePage });
        }
    }
}
