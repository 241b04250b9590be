//! The geometries that only the solver uses: those whose size is a compile-time constant, and the packed one for any size.
//!
//! The constant sizes are the larger boards that people use most, and one that the build chooses. Their bits are laid out as in
//! [`Runtime`](crate::Runtime).

use super::geometry::{BOTTOM_ROWS, Geometry};
use super::size::Size;

/// Tells whether the solver packs a board of `size`. It does if that alone makes the board fit in 64 bits, except on 16x4, whose
/// horizontal lines would not fit in the word that a table entry has for them.
pub const fn is_packed(size: Size) -> bool {
    let (width, cells) = (size.width(), size.cells());
    size.connect() == 4 && cells <= 64 && cells + width > 64 && width < 16
}

macro_rules! fixed {
    ($name:ident, $width:literal x $height:literal, $word:ty) => {
        #[doc = concat!("The ", $width, "x", $height, " board, or the cells of some of its columns.")]
        #[derive(Clone, Copy, Debug)]
        pub struct $name($word);

        impl $name {
            pub const SIZE: Size = Size::with_sides($width, $height);
            /// The geometry of the whole board, with no column left out.
            pub const WHOLE: $name = $name((Self::BOTTOM << $height).wrapping_sub(Self::BOTTOM));
            const STRIDE: usize = $height + !is_packed(Self::SIZE) as usize;
            const BOTTOM: $word = (BOTTOM_ROWS[Self::STRIDE - 1]
                & u128::MAX >> (128 - $width * Self::STRIDE)) as $word;
        }

        const _: () = assert!($width * $name::STRIDE <= <$word>::BITS as usize);

        impl Geometry for $name {
            type Word = $word;
            type Slots<T: Copy + Default> = [T; usize::next_multiple_of($width, 8)];
            const IS_FIXED: bool = true;
            const IS_PACKED: bool = is_packed(Self::SIZE);
            const CONNECT: u8 = 4;

            fn narrowed(self, columns: $word) -> Option<Self> {
                Some($name(columns))
            }

            #[inline(always)]
            fn size(self) -> Size {
                Self::SIZE
            }
            #[inline(always)]
            fn stride(self) -> u32 {
                Self::STRIDE as u32
            }
            #[inline(always)]
            fn bottom(self) -> $word {
                Self::BOTTOM
            }
            #[inline(always)]
            fn full(self) -> $word {
                self.0 & Self::WHOLE.0
            }
            #[inline(always)]
            fn even(self) -> $word {
                Self::BOTTOM * (0xAAAA >> (Size::MAX_SIDE - $height))
            }
        }
    };
}

fixed!(EightBySeven, 8 x 7, u64);
fixed!(NineBySix, 9 x 6, u64);
fixed!(EightByEight, 8 x 8, u64);
fixed!(NineBySeven, 9 x 7, u64);
// The build script writes the same line for the board that `QUATRE_BOARD` names, under the name `Chosen`.
include!(concat!(env!("OUT_DIR"), "/chosen.rs"));

/// Evaluates `$body` with `$geometry` bound to a bitboard layout for `$size`, preferring the layouts of this module.
/// WebAssembly does without those, to keep the download small.
#[macro_export]
macro_rules! with_fixed_geometry {
    ($size:expr, $geometry:ident => $body:expr) => {
        $crate::with_fixed_geometry!($size, $geometry => $body, EightBySeven NineBySix EightByEight NineBySeven Chosen)
    };
    ($size:expr, $geometry:ident => $body:expr, $($name:ident)*) => {
        match $size {
            $(
                #[cfg(not(target_family = "wasm"))]
                $crate::fixed::$name::SIZE if !$crate::IS_STANDARD_ONLY => {
                    let $geometry = $crate::fixed::$name::WHOLE;
                    $body
                }
            )*
            #[cfg(not(target_family = "wasm"))]
            size if !$crate::IS_STANDARD_ONLY && $crate::fixed::is_packed(size) => {
                let $geometry = $crate::Runtime::<u64, 4, true>::new(size);
                $body
            }
            size => $crate::with_geometry!(size, $geometry => $body),
        }
    };
}
