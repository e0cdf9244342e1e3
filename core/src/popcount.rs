//! Counting a word's bits with the processor's instruction, however the crate was built.
//!
//! `count_ones` is one instruction on x86-64 only under the flag in `.cargo/config.toml`, which
//! `cargo install --git` does not read.
#![allow(unsafe_code)]

/// `count_ones`, for hot loops.
pub trait Popcount: Into<u64> {
    /// The number of ones.
    #[inline(always)]
    fn popcount(self) -> u32 {
        ones(self.into())
    }
}

impl Popcount for u16 {}
impl Popcount for u32 {}
impl Popcount for u64 {}

#[cfg(all(target_arch = "x86_64", not(target_feature = "popcnt")))]
#[inline(always)]
fn ones(mut word: u64) -> u32 {
    // SAFETY: it changes only its register and the flags, and mbd requires the instruction on x86-64.
    unsafe {
        std::arch::asm!("popcnt {0}, {0}", inout(reg) word, options(pure, nomem, nostack));
    }
    word as u32
}

#[cfg(not(all(target_arch = "x86_64", not(target_feature = "popcnt"))))]
#[inline(always)]
fn ones(word: u64) -> u32 {
    word.count_ones()
}
