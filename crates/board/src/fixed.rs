//! Geometries whose size is a compile-time constant, for the larger boards that people use most or whose proofs need the speed.
//! Their bits are laid out as in [`Runtime`](crate::Runtime).

use super::geometry::{BOTTOM_ROWS, Geometry};
use super::size::Size;

macro_rules! fixed {
    ($name:ident, $width:literal x $height:literal, $word:ty, $slots:literal) => {
        #[doc = concat!("The ", $width, "x", $height, " board, or the cells of some of its columns.")]
        #[derive(Clone, Copy, Debug)]
        pub struct $name($word);

        impl $name {
            pub const SIZE: Size = Size::with_sides($width, $height);
            /// The geometry of the whole board, with no column left out.
            pub const WHOLE: $name = $name((Self::BOTTOM << $height) - Self::BOTTOM);
            const BOTTOM: $word = (BOTTOM_ROWS[$height] % (1 << ($width * ($height + 1)))) as $word;
        }

        impl Geometry for $name {
            type Word = $word;
            type Slots<T: Copy + Default> = [T; $slots];
            const IS_FIXED: bool = true;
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
                $height + 1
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

fixed!(EightBySeven, 8 x 7, u64, 8);
fixed!(NineBySix, 9 x 6, u64, 16);
fixed!(EightByEight, 8 x 8, u128, 8);
fixed!(NineBySeven, 9 x 7, u128, 16);
fixed!(ThirteenByFour, 13 x 4, u128, 16);

/// Evaluates `$body` with `$geometry` bound to a bitboard layout for `$size`, preferring the compile-time layouts of this module.
/// WebAssembly does without those, to keep the download small.
#[macro_export]
macro_rules! with_fixed_geometry {
    ($size:expr, $geometry:ident => $body:expr) => {
        $crate::with_fixed_geometry!($size, $geometry => $body, EightBySeven NineBySix EightByEight NineBySeven ThirteenByFour)
    };
    ($size:expr, $geometry:ident => $body:expr, $($name:ident)*) => {
        match $size {
            $(
                #[cfg(not(target_family = "wasm"))]
                $crate::fixed::$name::SIZE => {
                    let $geometry = $crate::fixed::$name::WHOLE;
                    $body
                }
            )*
            size => $crate::with_geometry!(size, $geometry => $body),
        }
    };
}
