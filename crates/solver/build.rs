//! Chooses the instruction sets that the search is compiled for, since each one lengthens the build.
//!
//! A plain build gets the best set of the machine that builds it, or the one that `QUATRE_CPU` names. The feature `all-cpus`
//! gets every set, and so does a build for another target, whose machines are unknown.

use std::env::var;

/// The vector instruction sets of x86-64, from the fastest. Other architectures have one set, which every machine has.
const SETS: [&str; 3] = ["avx512-popcnt", "avx512", "avx2"];

fn main() {
    println!("cargo::rerun-if-env-changed=QUATRE_CPU");
    println!("cargo::rustc-check-cfg=cfg(built_for, values(any()))");
    let has_all = var("CARGO_FEATURE_ALL_CPUS").is_ok() || var("HOST") != var("TARGET");
    let chosen = var("QUATRE_CPU").unwrap_or_else(|_| best_of_this_machine().to_owned());
    let is_known = chosen == "portable" || SETS.contains(&chosen.as_str());
    assert!(is_known, "QUATRE_CPU must be portable or one of {SETS:?}");
    for set in SETS.into_iter().chain(["portable"]).filter(|&set| has_all || set == chosen) {
        println!("cargo::rustc-cfg=built_for=\"{set}\"");
    }
}

/// Names the fastest instruction set of the machine that runs the build. The program checks the CPU again before it uses a set.
fn best_of_this_machine() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    match () {
        _ if is_x86_feature_detected!("avx512vpopcntdq") => return SETS[0],
        _ if is_x86_feature_detected!("avx512bw") => return SETS[1],
        _ if is_x86_feature_detected!("avx2") => return SETS[2],
        _ => (),
    }
    // NEON is always compiled where it exists, so naming a set of x86-64 leaves the portable code in its short form.
    if cfg!(target_arch = "aarch64") { SETS[2] } else { "portable" }
}
