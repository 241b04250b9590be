//! Which compiled form of the search a solver uses.
//!
//! The search is compiled for thirteen [geometries](Geometry): 7x6, eight whose height is a constant, any taller board that can
//! be packed into 64 bits, any board in 128 bits, and two for lines of five, in 64 and in 128 bits.
//! The [fallback](Cpu::IS_FALLBACK) has only two, 7x6 and one for every other board.
//! The geometry also decides how the table's entries are packed, so a solver keeps to one for as long as it keeps its table.

use quatre_board::{Geometry, Size};

use crate::isa::{Cpu, InstructionSet};

/// A board size, together with the choice of how its cells are laid out in bitboards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub size: Size,
    /// Whether the solver uses the slow general geometry, which leaves the size and the length of a line to run time.
    pub is_general: bool,
}

impl Layout {
    /// Returns the layout for `size` that this build has compiled a search for on `cpu`.
    pub fn new(size: Size, cpu: InstructionSet) -> Layout {
        Layout { size, is_general: cpu.is_fallback() && size != Size::STANDARD }
    }
}

/// Evaluates `$body` with `$geometry` bound to the geometry of a [`Layout`].
#[macro_export]
macro_rules! with_layout {
    ($layout:expr, $geometry:ident => $body:expr) => {
        match $layout {
            layout if $crate::layout::HAS_FALLBACK && !quatre_board::IS_STANDARD_ONLY && layout.is_general => {
                let $geometry = quatre_board::Runtime::<u128>::new(layout.size);
                $body
            }
            // WebAssembly has no constant sizes but 7x6. It has room for the packed geometry, except in the page's first engine.
            #[cfg(target_family = "wasm")]
            layout if !$crate::IS_COMPACT && quatre_board::fixed::must_pack(layout.size) => {
                let $geometry = quatre_board::Runtime::<u64, 4, true>::new(layout.size);
                $body
            }
            layout => quatre_board::with_fixed_geometry!(layout.size, $geometry => $body),
        }
    };
}

/// Whether this build targets a SIMD instruction set, so that its non-SIMD search is only a [slow fallback](Cpu::IS_FALLBACK).
pub const HAS_FALLBACK: bool = !cfg!(built_for = "portable");

/// Tells whether this build has a search for the board geometry `G` on the instruction set `C`. All Cargo features that it tests
/// are on by default, and `scripts/solver_bench.sh` keeps only one of them.
pub const fn is_built<G: Geometry, C: Cpu>() -> bool {
    match (G::IS_FIXED, G::CONNECT, size_of::<G::Word>()) {
        _ if C::IS_FALLBACK => cfg!(feature = "fallback") && (G::IS_STANDARD || G::CONNECT == 0),
        _ if G::IS_STANDARD => cfg!(feature = "standard"),
        (true, ..) => cfg!(feature = "fixed"),
        _ if G::IS_PACKED => cfg!(feature = "packed"),
        (_, 0, _) => cfg!(target_family = "wasm"),
        (_, 5, _) => cfg!(feature = "fives"),
        // With lines of four, every board that fits in 64 bits has a fixed or a packed geometry.
        (_, _, 8) => false,
        _ => cfg!(feature = "wide"),
    }
}
