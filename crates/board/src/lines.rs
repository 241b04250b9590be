//! Lines, threats and columns as bitboard arithmetic.
//!
//! A line is named by its *start*, which is its cell with the lowest bit index, and by its direction. A direction is given as a
//! *step*: the distance in bits from one cell of the line to the next.

use super::bits::Bits;
use super::geometry::Geometry;
use crate::fused;

/// The distance in bits between neighbouring cells of a vertical line.
pub const UP: u32 = 1;

/// Returns the distance in bits between neighbouring cells of a horizontal, a rising and a falling line.
#[inline(always)]
pub fn across<G: Geometry>(g: G) -> [u32; 3] {
    [g.stride(), g.stride() + 1, g.stride() - 1]
}

/// Returns the distance in bits between neighbouring cells of a horizontal, a rising, a falling and a vertical line.
#[inline(always)]
pub fn directions<G: Geometry>(g: G) -> [u32; 4] {
    let [horizontal, rising, falling] = across(g);
    [horizontal, rising, falling, UP]
}

/// Returns the first cell of each line in the direction `step` that lies wholly in `cells`.
#[inline(always)]
pub fn within<G: Geometry, B: Bits<Word = G::Word>>(g: G, cells: B, step: u32) -> B {
    fused!(B, {
        // On a narrowed board, a line may reach outside the columns in play, but a vertical line outside them does not count.
        let cells = if !G::IS_STANDARD && step == UP { cells & B::splat(g.full()) } else { cells };
        let two = cells & (cells >> step);
        let four = two & (two >> (2 * step));
        if g.size().connect() == 4 { ahead(g, four, step, 3) } else { four & (four >> step) }
    })
}

/// In a packed geometry, keeps only those `cells` from which `count` steps in the direction `step` stay within the rows.
#[inline(always)]
fn ahead<G: Geometry, B: Bits<Word = G::Word>>(g: G, cells: B, step: u32, count: u32) -> B {
    match step {
        _ if !G::IS_PACKED || step == g.stride() => cells,
        _ if step == g.stride() - 1 => g.risen(cells, count),
        _ => g.fallen(cells, count),
    }
}

/// In a packed geometry, keeps only those `cells` from which `count` steps against the direction `step` stay within the rows.
#[inline(always)]
fn behind<G: Geometry, B: Bits<Word = G::Word>>(g: G, cells: B, step: u32, count: u32) -> B {
    match step {
        _ if !G::IS_PACKED || step == g.stride() => cells,
        _ if step == g.stride() - 1 => g.fallen(cells, count),
        _ => g.risen(cells, count),
    }
}

/// Returns the first cell of each line in the direction `step` that passes through one of `cells`. Some may leave the board.
#[inline(always)]
pub fn through<G: Geometry, B: Bits>(g: G, cells: B, step: u32) -> B {
    fused!(B, {
        let two = cells | (cells >> step);
        let four = two | (two >> (2 * step));
        if g.size().connect() == 4 { four } else { four | (four >> step) }
    })
}

/// Returns the first cell of each line in the direction `step` that has at least one, two and three of `cells`. Some may leave
/// the board.
#[inline(always)]
pub fn with_at_least<G: Geometry>(g: G, mut cells: G::Word, step: u32) -> [G::Word; 3] {
    let [mut one, mut two, mut three] = [cells, Bits::empty(), Bits::empty()];
    for _ in 1..g.size().connect() {
        cells = cells >> step;
        (one, two, three) = (one | cells, two | (one & cells), three | (two & cells));
    }
    [one, two, three]
}

/// Returns all cells of the lines that begin at `starts` and run in the direction `step`.
#[inline(always)]
pub fn cells_of<G: Geometry, B: Bits>(g: G, starts: B, step: u32) -> B {
    fused!(B, {
        let two = starts | (starts << step);
        let four = two | (two << (2 * step));
        if g.size().connect() == 4 { four } else { four | (four << step) }
    })
}

/// Returns the first cell of each line, in any direction, that lies wholly in `cells`.
#[inline(always)]
pub fn any_within<G: Geometry, B: Bits<Word = G::Word>>(g: G, cells: B) -> B {
    let [a, b, c, d] = directions(g);
    within(g, cells, a) | within(g, cells, b) | within(g, cells, c) | within(g, cells, d)
}

/// Returns the threats of the player who has `stones`: the cells of `empty` that would complete a line.
#[inline(always)]
pub fn threats<G: Geometry, B: Bits<Word = G::Word>>(g: G, stones: B, empty: B) -> B {
    let mut found = (stones << 1) & (stones << 2) & g.up(stones, 3);
    if g.size().connect() == 4 {
        crate::unrolled!(step in across(g) => {
            let (left, right) = (behind(g, stones << step, step, 1), ahead(g, stones >> step, step, 1));
            let two_left = left & behind(g, stones << (2 * step), step, 2);
            let two_right = right & ahead(g, stones >> (2 * step), step, 2);
            found = found
                | (two_left & (right | behind(g, stones << (3 * step), step, 3)))
                | (two_right & (left | ahead(g, stones >> (3 * step), step, 3)));
        });
    } else {
        found = found & (stones << 4);
        for step in across(g) {
            let (left, right) = (stones << step, stones >> step);
            let (two_left, two_right) = (left & (left << step), right & (right >> step));
            found = found
                | (two_left & two_right)
                | (two_left & (left << (2 * step)) & (right | (left << (3 * step))))
                | (two_right & (right >> (2 * step)) & (left | (right >> (3 * step))));
        }
    }
    found & empty
}

/// Returns the playable cells: the lowest cell of `empty` in each column.
#[inline(always)]
pub fn playable<G: Geometry, B: Bits<Word = G::Word>>(g: G, empty: B) -> B {
    empty & !g.up(empty, 1)
}

/// Returns the cells of `playable` after which the opponent, who has these `threats`, cannot win at once.
#[inline(always)]
pub fn safe_moves<G: Geometry, B: Bits<Word = G::Word>>(g: G, playable: B, threats: B) -> B {
    fused!(B, {
        let blocks = playable & threats;
        let moves = blocks.none().select(playable, blocks & blocks.without_first().none());
        moves & !g.down(threats, 1)
    })
}

/// Returns, in each column, all cells above the lowest of `cells`.
#[inline(always)]
pub fn above<G: Geometry, B: Bits<Word = G::Word>>(g: G, cells: B) -> B {
    fused!(B, {
        // The cap of each column stops the borrow.
        let capped = cells | B::splat(g.caps());
        B::splat(g.full()) & !(capped ^ capped.minus(B::splat(g.bottom())))
    })
}

/// Returns all cells of the columns that hold none of `cells`.
#[inline(always)]
pub fn columns_without<G: Geometry, B: Bits<Word = G::Word>>(g: G, cells: B) -> B {
    let caps = B::splat(g.caps());
    let (low, high) = if G::IS_PACKED { (cells & !caps, !cells) } else { (cells, !B::empty()) };
    under(g, caps.minus(low) & caps & high)
}

/// Returns the [caps](Geometry::caps) of the columns that hold some of `cells`.
#[inline(always)]
pub fn caps_of<G: Geometry>(g: G, cells: G::Word) -> G::Word {
    match G::IS_PACKED {
        true => ((cells & !g.caps()).plus(g.whole() & !g.caps()) | cells) & g.caps(),
        false => cells.plus(g.whole()) & g.caps(),
    }
}

/// Returns all cells of the columns that have one of these [`caps`](Geometry::caps).
#[inline(always)]
pub fn under<G: Geometry, B: Bits<Word = G::Word>>(g: G, caps: B) -> B {
    let below = caps.minus(caps >> (g.size().height() as u32 - u32::from(G::IS_PACKED)));
    if G::IS_PACKED { below | caps } else { below }
}

/// Unrolls a loop over at most four directions, so that its shifts are constants. The compiler leaves a long body rolled up.
#[doc(hidden)]
#[macro_export]
macro_rules! unrolled {
    ($item:pat in $items:expr => $body:block) => {
        let mut items = $items.into_iter();
        $crate::unrolled!(@ $item, items, $body, 1 2 3 4);
    };
    (@ $item:pat, $items:ident, $body:block, $($turn:literal)*) => {
        $(
            _ = $turn;
            // The last copy of the body may assign a variable that only a further copy would read.
            #[allow(unused_assignments)]
            if let Some($item) = $items.next() $body
        )*
    };
}
