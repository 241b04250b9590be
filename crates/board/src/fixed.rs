//! The geometries that only the solver uses: those whose height is a compile-time constant, and the packed one for any size.
//!
//! A constant height makes the shifts and masks of the search constants too, which saves about a fifth of its time. One such
//! geometry serves a range of widths. It lays out the widest of those boards, and a narrower board leaves the last columns unused.

use super::geometry::{BOTTOM_ROWS, Geometry};
use super::size::Size;

/// Tells whether a board of `size` fits in 64 bits if it is packed. 16x4 does not count, since its horizontal lines would not fit
/// in the word that a table entry has for them.
pub const fn can_pack(size: Size) -> bool {
    size.connect() == 4 && size.cells() <= 64 && size.width() < 16
}

/// Tells whether a board of `size` fits in 64 bits only if it is packed.
pub const fn must_pack(size: Size) -> bool {
    can_pack(size) && size.cells() + size.width() > 64
}

macro_rules! fixed {
    ($name:ident, $least:literal ..= $most:literal x $height:literal, $word:ty) => {
        #[doc = concat!("A board of ", $least, " to ", $most, " columns and ", $height, " rows, or some of its columns.")]
        #[derive(Clone, Copy, Debug)]
        pub struct $name {
            width: usize,
            whole: $word,
            full: $word,
        }

        impl $name {
            const STRIDE: usize = $height + !Self::IS_PACKED as usize;
            const BOTTOM: $word = Self::bottom_row($most);
            const WIDEST: $word = (Self::BOTTOM << $height).wrapping_sub(Self::BOTTOM);

            const fn bottom_row(width: usize) -> $word {
                (BOTTOM_ROWS[Self::STRIDE - 1] & u128::MAX >> (128 - width * Self::STRIDE)) as $word
            }

            /// Returns the geometry of the whole board of `size`, if this type serves that size.
            #[inline]
            pub fn of(size: Size) -> Option<Self> {
                let ($least..=$most, $height, 4) = (size.width(), size.height(), size.connect())
                else {
                    return None;
                };
                let whole = Self::bottom_row(size.width()) * ((1 << $height) - 1);
                Some($name { width: size.width(), whole, full: whole })
            }
        }

        const _: () = assert!($most * $name::STRIDE <= <$word>::BITS as usize);

        impl Geometry for $name {
            type Word = $word;
            type Slots<T: Copy + Default> = [T; usize::next_multiple_of($most, 8)];
            const IS_FIXED: bool = true;
            const IS_PACKED: bool = must_pack(Size::with_sides($most, $height));
            const CONNECT: u8 = 4;

            fn narrowed(self, columns: $word) -> Option<Self> {
                Some($name { full: columns, ..self })
            }

            #[inline(always)]
            fn size(self) -> Size {
                // The clamp never changes the width. It tells the compiler the range, as the masks below do for the cells.
                Size::with_sides(self.width.clamp($least, $most) as u8, $height)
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
            fn whole(self) -> $word {
                if $least == $most { Self::WIDEST } else { self.whole & Self::WIDEST }
            }
            #[inline(always)]
            fn full(self) -> $word {
                self.full & Self::WIDEST
            }
            #[inline(always)]
            fn even(self) -> $word {
                Self::BOTTOM * (0xAAAA >> (Size::MAX_SIDE - $height))
            }
        }
    };
}

fixed!(FourRows, 4..=15 x 4, u64);
fixed!(FiveRows, 4..=12 x 5, u64);
fixed!(SixRows, 4..=9 x 6, u64);
fixed!(TenBySix, 10..=10 x 6, u64);
fixed!(SevenRows, 4..=8 x 7, u64);
fixed!(NineBySeven, 9..=9 x 7, u64);
fixed!(EightRows, 4..=8 x 8, u64);
fixed!(NineRows, 4..=7 x 9, u64);
// The build script writes the same line for the board that `QUATRE_BOARD` names, under the name `Chosen`.
include!(concat!(env!("OUT_DIR"), "/chosen.rs"));

/// Evaluates `$body` with `$geometry` bound to a bitboard layout for `$size`, preferring the layouts of this module.
/// WebAssembly does without those, to keep the download small.
#[macro_export]
macro_rules! with_fixed_geometry {
    ($size:expr, $geometry:ident => $body:expr) => {
        $crate::with_fixed_geometry!(
            $size, $geometry => $body,
            Chosen FourRows FiveRows SixRows TenBySix SevenRows NineBySeven EightRows NineRows
        )
    };
    ($size:expr, $geometry:ident => $body:expr, $($name:ident)*) => {
        match $size {
            size if $crate::IS_STANDARD_ONLY || size == $crate::Size::STANDARD => {
                let $geometry = $crate::Standard;
                $body
            }
            $(
                #[cfg(not(target_family = "wasm"))]
                size if $crate::fixed::$name::of(size).is_some() => {
                    let $geometry = $crate::fixed::$name::of(size).expect("it serves the size");
                    $body
                }
            )*
            #[cfg(not(target_family = "wasm"))]
            size if $crate::fixed::can_pack(size) => {
                let $geometry = $crate::Runtime::<u64, 4, true>::new(size);
                $body
            }
            size => $crate::with_geometry!(size, $geometry => $body),
        }
    };
}
