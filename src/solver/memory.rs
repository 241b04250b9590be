//! The table's memory: zeroed, aligned, and on huge pages where the system has them.

use std::io;

use memmap2::MmapMut;

use super::table::Bucket;

const HUGE_PAGE: usize = 2 << 20;

/// A slice of buckets that the system backs with memory as it is first touched.
#[derive(Debug)]
pub struct Buckets {
    map: MmapMut,
    start: *mut Bucket,
    len: usize,
}

// SAFETY: the pointer is into the mapping that this value owns, and buckets are atomics.
unsafe impl Send for Buckets {}
// SAFETY: as for `Send`.
unsafe impl Sync for Buckets {}

impl Buckets {
    /// `len` empty buckets.
    pub fn new(len: usize) -> io::Result<Buckets> {
        let bytes = len.saturating_mul(size_of::<Bucket>()).saturating_add(HUGE_PAGE);
        let mut map = MmapMut::map_anon(bytes)?;
        #[cfg(target_os = "linux")]
        if let Err(error) = map.advise(memmap2::Advice::HugePage) {
            log::debug!("the table is on small pages: {error}");
        }
        let offset = map.as_ptr().align_offset(HUGE_PAGE);
        let start = map[offset..].as_mut_ptr().cast();
        Ok(Buckets { map, start, len })
    }

    /// Empties every bucket.
    pub fn clear(&mut self) {
        // SAFETY: as in `get`, and `&mut self` means that nothing else refers to them.
        unsafe { self.start.write_bytes(0, self.len) }
    }

    /// Gives the pages back to the system, where it takes them. Any entry may be lost.
    pub fn release(&self) {
        // SAFETY: the pages of an anonymous mapping come back zeroed, each at once and whole, and
        // an atomic may change to an empty entry under its readers.
        #[cfg(target_os = "linux")]
        let _ = unsafe { self.map.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) };
        log::debug!("done with {} bytes of table", self.map.len());
    }

    /// The buckets.
    #[inline(always)]
    pub fn get(&self) -> &[Bucket] {
        // SAFETY: `start` is aligned, `len` buckets from it lie in the mapping, and zeroed bytes
        // are a bucket.
        unsafe { std::slice::from_raw_parts(self.start, self.len) }
    }
}
