//! Large zeroed arrays: aligned, and on huge pages where the system has them.

use std::io;

use bytemuck::Zeroable;

/// A large array of zeroed elements, which the system backs with memory only as it is first touched.
#[derive(Debug)]
pub struct Zeroed<T> {
    _pages: system::Pages,
    start: *mut T,
    len: usize,
}

// SAFETY: it owns its elements as a `Box<[T]>` does.
unsafe impl<T: Send> Send for Zeroed<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for Zeroed<T> {}

impl<T: Zeroable> Zeroed<T> {
    /// Allocates `len` zeroed elements. Fails if the system refuses the memory.
    pub fn new(len: usize) -> io::Result<Self> {
        const { assert!(align_of::<T>() <= system::ALIGN && !std::mem::needs_drop::<T>()) };
        let bytes = len.saturating_mul(size_of::<T>()).saturating_add(system::ALIGN);
        let mut pages = system::Pages::new(bytes)?;
        let first = pages.start();
        Ok(Zeroed {
            _pages: pages,
            start: first.wrapping_add(first.align_offset(system::ALIGN)).cast(),
            len,
        })
    }

    /// Zeroes every element.
    pub fn clear(&mut self) {
        // SAFETY: as in `get`, and `&mut self` means that nothing else refers to them.
        unsafe { self.start.write_bytes(0, self.len) }
    }

    #[inline(always)]
    pub fn get_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `get`, and `&mut self` means that nothing else refers to them.
        unsafe { std::slice::from_raw_parts_mut(self.start, self.len) }
    }

    #[inline(always)]
    pub fn get(&self) -> &[T] {
        // SAFETY: `start` is aligned, `len` elements from it lie in the pages, and zeroed bytes
        // are a `T`.
        unsafe { std::slice::from_raw_parts(self.start, self.len) }
    }
}

#[cfg(any(unix, windows))]
mod system {
    use memmap2::{MmapMut, MmapRaw};

    /// The alignment in bytes, which is the size of a huge page.
    pub const ALIGN: usize = 2 << 20;

    /// A raw memory mapping. No slice of its bytes is ever made, so nothing aliases the elements.
    #[derive(Debug)]
    pub struct Pages(MmapRaw);

    impl Pages {
        pub fn new(bytes: usize) -> std::io::Result<Pages> {
            let map = MmapRaw::from(MmapMut::map_anon(bytes)?);
            #[cfg(target_os = "linux")]
            if let Err(error) = map.advise(memmap2::Advice::HugePage) {
                log::debug!("the table is on small pages: {error}");
            }
            Ok(Pages(map))
        }

        pub fn start(&mut self) -> *mut u8 {
            self.0.as_mut_ptr()
        }
    }
}

#[cfg(not(any(unix, windows)))]
mod system {
    /// The alignment in bytes, which is the size of a cache line.
    pub const ALIGN: usize = 64;

    #[derive(Debug)]
    pub struct Pages(Vec<u8>);

    impl Pages {
        pub fn new(bytes: usize) -> std::io::Result<Pages> {
            let refused = |()| std::io::ErrorKind::OutOfMemory.into();
            bytemuck::try_zeroed_vec(bytes).map(Pages).map_err(refused)
        }

        pub fn start(&mut self) -> *mut u8 {
            self.0.as_mut_ptr()
        }
    }
}
