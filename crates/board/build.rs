//! Chooses the one further board whose size is compiled into the solver as a constant, which makes its search faster.
//!
//! The environment variable `QUATRE_BOARD` names it, as in `QUATRE_BOARD=10x7 cargo build --release`.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=QUATRE_BOARD");
    let line = env::var("QUATRE_BOARD").ok().map(|board| {
        let (width, height) =
            sides(&board).expect("QUATRE_BOARD must be a board that quatre supports, such as 10x7");
        // This is the rule of `can_pack` in src/fixed.rs, where a word that is too small fails to compile.
        let word = if width * height <= 64 && width < 16 { "u64" } else { "u128" };
        format!("fixed!(Chosen, {width}..={width} x {height}, {word});")
    });
    // Another name for a type that exists adds no compiled code.
    let none = "/// No board was chosen.\npub type Chosen = NineBySeven;";
    let folder = env::var_os("OUT_DIR").expect("Cargo sets it");
    fs::write(Path::new(&folder).join("chosen.rs"), line.as_deref().unwrap_or(none))
}

fn sides(board: &str) -> Option<(usize, usize)> {
    let side = |text: &str| text.parse().ok().filter(|side| (4..=16).contains(side));
    let (width, height) = board.split_once('x')?;
    side(width).zip(side(height)).filter(|(width, height)| width * (height + 1) <= 128)
}
