//! The unit of the table that an instruction set reads at once.

use portable_atomic::AtomicU128;

/// Four entries in one cache line.
#[derive(Debug)]
#[repr(C, align(64))]
pub struct Bucket(pub [AtomicU128; 4]);

// SAFETY: an atomic has the representation of its integer.
unsafe impl bytemuck::Zeroable for Bucket {}

impl Bucket {
    /// Starts to fetch it from memory, where the architecture has a way to ask.
    #[inline(always)]
    pub fn prefetch(&self) {
        // SAFETY: every x86-64 has SSE, and a prefetch has no effect that a program can see.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(self).cast());
        }
        // SAFETY: a prefetch has no effect that a program can see.
        #[cfg(target_arch = "aarch64")]
        unsafe {
            std::arch::asm!("prfm pldl1keep, [{}]", in(reg) self, options(nostack, preserves_flags, readonly));
        }
    }
}
