//! Chooses the one further board whose size is compiled into the solver as a constant, which makes its search faster.
//!
//! It is 13x4, unless the environment variable `QUATRE_BOARD` names another, as in `QUATRE_BOARD=10x7 cargo build --release`.

use std::path::Path;
use std::{env, fs, io};

/// The boards that are constants in every build.
const ALWAYS: [&str; 5] = ["7x6", "8x7", "9x6", "8x8", "9x7"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=QUATRE_BOARD");
    let named = env::var("QUATRE_BOARD").ok().filter(|board| !ALWAYS.contains(&board.as_str()));
    let (width, height) = sides(named.as_deref().unwrap_or("13x4"))
        .expect("QUATRE_BOARD must be a board that quatre supports, such as 10x7");
    // This is the rule of `is_packed` in src/fixed.rs, where a word that is too small fails to compile.
    let word = if width * height <= 64 && width < 16 { "u64" } else { "u128" };
    let folder = env::var_os("OUT_DIR").expect("Cargo sets it");
    fs::write(
        Path::new(&folder).join("chosen.rs"),
        format!("fixed!(Chosen, {width} x {height}, {word});"),
    )
}

fn sides(board: &str) -> Option<(usize, usize)> {
    let side = |text: &str| text.parse().ok().filter(|side| (4..=16).contains(side));
    let (width, height) = board.split_once('x')?;
    side(width).zip(side(height)).filter(|(width, height)| width * (height + 1) <= 128)
}
