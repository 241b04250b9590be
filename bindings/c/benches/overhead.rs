//! Measures what the C border adds to a call: `cargo bench -p quatre-c`. Both sides ask for scores that are in the book.

#[allow(dead_code)]
#[path = "../src/lib.rs"]
mod border;

use std::hint::black_box;
use std::time::Instant;

use engine::{Budget, Goal, Position, Solver};

const CALLS: u32 = 100_000;

fn nanoseconds(mut call: impl FnMut()) -> u128 {
    let start = Instant::now();
    (0..CALLS).for_each(|_| call());
    (start.elapsed() / CALLS).as_nanos()
}

fn main() {
    let (solver, quatre, mut scores) = (Solver::new(), border::quatre_new(), [0; 7]);
    for _ in 0..5 {
        let direct = nanoseconds(|| {
            drop(black_box(solver.columns(&Position::default(), Goal::Exact, &Budget::new())))
        });
        let through_c = nanoseconds(|| {
            // SAFETY: the array has room for seven scores.
            let width = unsafe { border::quatre_scores(quatre.as_deref(), scores.as_mut_ptr(), 7) };
            assert_eq!(width, 7);
        });
        println!("Rust {direct} ns, C {through_c} ns");
    }
}
