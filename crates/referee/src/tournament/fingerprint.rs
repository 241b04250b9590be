//! A short name for a match's settings, by which it is known again when it is resumed.
//!
//! It is stored in game records, so the same settings must give the same text in every release.

use quatre_board::{Game, Notation};

use crate::hosting::{Entrant, House};

/// What each of its parts stands for.
const PARTS: [&str; 4] = [
    "engines or their options",
    "clocks or limits",
    "numbers of games, pairings or tests",
    "boards or openings",
];

pub fn of(entrants: &[Entrant], house: &House, plan: &str, openings: &[Game]) -> String {
    let engine = |e: &Entrant| {
        let options = e.options.iter().map(|(name, value)| format!("{name}={value}"));
        [e.name.clone(), e.program.clone()]
            .into_iter()
            .chain(e.arguments.clone())
            .chain(options)
            .collect::<Vec<_>>()
            .join("\t")
    };
    let limits = |e: &Entrant| {
        let (base, increment) = e
            .clock
            .map(|(base, increment)| (base.as_micros() as u64, increment.as_micros() as u64))
            .unzip();
        let numbers = [
            e.limits.depth,
            e.limits.nodes,
            e.limits.movetime,
            base,
            increment,
            Some(house.margin.as_millis() as u64),
        ];
        numbers.map(|number| number.unwrap_or(0).to_string()).join(" ")
    };
    let opening = |game: &Game| {
        format!(
            "{} {} {}",
            game.size().connect(),
            game.start().fen(),
            game.write(Notation::FromOne)
        )
    };
    let parts: [Vec<String>; 4] = [
        entrants.iter().map(engine).collect(),
        entrants.iter().map(limits).collect(),
        vec![plan.to_owned()],
        openings.iter().map(opening).collect(),
    ];
    parts
        .map(|lines| format!("{:06x}", crc32fast::hash(lines.join("\n").as_bytes()) >> 8))
        .join("-")
}

/// The first thing in which two fingerprints differ.
pub fn difference(a: &str, b: &str) -> &'static str {
    a.split('-')
        .zip(b.split('-'))
        .zip(PARTS)
        .find(|((a, b), _)| a != b)
        .map_or("settings", |(_, part)| part)
}
