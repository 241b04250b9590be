//! A checksum of the settings of a match or a rating, which shows whether stored games and answers belong to it.
//!
//! The checksum is stored in users' files, so the same settings must give the same text in every release.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use quatre_board::{Game, Notation};

use super::entrant::{Entrant, Handshake};
use super::running_engine::Conditions;
use super::sites::Site;

/// The words that tell the user which group of a match's settings has changed. The first release hashed only four groups.
const PARTS: [&str; 8] = [
    "other engines or options",
    "other clocks or limits",
    "other numbers of games, pairings or tests",
    "other boards or openings",
    "another --protocol",
    "another --notation",
    "another --timeout or overage",
    "other files",
];

/// A checksum of the settings of a match or a rating.
pub struct Fingerprint {
    /// The text that is stored: a checksum for each part, with hyphens between them.
    pub text: String,
    files: Vec<PathBuf>,
    /// Whether every engine uses UCI or UGI and the default notation, as the checksums that quatre's first release stored assume.
    is_plain: bool,
}

impl Fingerprint {
    /// Computes the fingerprint, which reads the files of the `entrants`. `plan` is any other setting, such as the number of
    /// games.
    pub fn new(
        entrants: &[Entrant],
        conditions: &Conditions,
        plan: &str,
        openings: &[Game],
    ) -> io::Result<Fingerprint> {
        let is_plain = |e: &Entrant| e.site.is_none() && e.notation == Notation::FromOne;
        let hash = |lines: Vec<String>| crc32fast::hash(lines.join("\n").as_bytes()) >> 8;
        let files: Vec<PathBuf> = entrants.iter().flat_map(Entrant::files).collect();
        let parts = parts(entrants, conditions, plan, openings, &files)?;
        Ok(Fingerprint {
            text: parts.map(|lines| format!("{:06x}", hash(lines))).join("-"),
            files,
            is_plain: entrants.iter().all(is_plain),
        })
    }

    /// Describes how the fingerprint `stored`, from the file at `path`, differs from this one, as in "other clocks or limits".
    /// Returns `None` if the settings are the same.
    pub fn change(&self, stored: &str, path: &Path) -> Option<String> {
        let pairs = stored.split('-').zip(self.text.split('-')).zip(PARTS);
        let changed: Vec<&str> = pairs.filter(|((a, b), _)| a != b).map(|(_, part)| part).collect();
        let time = |path: &Path| path.metadata().and_then(|found| found.modified()).ok();
        if changed == PARTS[7..] {
            let names: Vec<_> = self.files.iter().map(|file| file.to_string_lossy()).collect();
            Some(format!("other files: there has been a change among {}", names.join(", ")))
        } else if !changed.is_empty() {
            Some(changed.join(" and "))
        } else if stored == self.text {
            None
        } else if !self.is_plain {
            Some("an earlier quatre, which did not note the protocol and the notation".to_owned())
        } else {
            // The first release noted no files, so their dates must show that they are the same.
            let newer = self.files.iter().find(|file| time(file) > time(path))?;
            Some(format!("other files: {} has changed since", newer.display()))
        }
    }
}

/// Returns the length and the checksum of the file at `path`, as text.
fn content(path: &Path) -> io::Result<String> {
    let (mut reader, mut sum) = (BufReader::new(File::open(path)?), crc32fast::Hasher::new());
    while let length @ 1.. = reader.fill_buf()?.len() {
        sum.update(reader.buffer());
        reader.consume(length);
    }
    Ok(format!("{} {}", path.metadata()?.len(), sum.finalize()))
}

/// Returns the text that is hashed for each group of a match's settings, in the order of [`PARTS`].
fn parts(
    entrants: &[Entrant],
    conditions: &Conditions,
    plan: &str,
    openings: &[Game],
    files: &[PathBuf],
) -> io::Result<[Vec<String>; 8]> {
    let engine = |e: &Entrant| {
        let options = e.options.iter().map(|(name, value)| format!("{name}={value}"));
        let command = [e.name.clone(), e.program.clone()].into_iter().chain(e.arguments.clone());
        command.chain(options).collect::<Vec<_>>().join("\t")
    };
    let limits = |e: &Entrant| {
        let base = e.time_control.map(|(base, _)| base.as_micros() as u64);
        let increment = e.time_control.map(|(_, increment)| increment.as_micros() as u64);
        let margin = Some(conditions.margin.as_millis() as u64);
        let numbers = [e.limits.depth, e.limits.nodes, e.limits.movetime, base, increment, margin];
        numbers.map(|number| number.unwrap_or(0).to_string()).join(" ")
    };
    let opening = |game: &Game| {
        let moves = game.write(Notation::FromOne);
        format!("{} {} {moves}", game.size().connect(), game.start().fen())
    };
    let protocol = |e: &Entrant| match (e.site, e.handshake) {
        (Some(Site::Kaggle), _) => "kaggle".to_owned(),
        (Some(Site::CodinGame), _) => "codingame".to_owned(),
        (None, Handshake::Only(dialect)) => dialect.to_string(),
        (None, Handshake::Auto) => "auto".to_owned(),
        (None, Handshake::None) => "none".to_owned(),
    };
    let notation = |e: &Entrant| {
        let found = Notation::NAMES.iter().find(|(_, notation)| *notation == e.notation);
        found.map_or("", |(name, _)| name).to_owned()
    };
    let waits = entrants.iter().map(|e| e.overage).chain([conditions.timeout]);
    Ok([
        entrants.iter().map(engine).collect(),
        entrants.iter().map(limits).collect(),
        vec![plan.to_owned()],
        openings.iter().map(opening).collect(),
        entrants.iter().map(protocol).collect(),
        entrants.iter().map(notation).collect(),
        waits.map(|time| time.as_millis().to_string()).collect(),
        files.iter().map(|file| content(file)).collect::<io::Result<_>>()?,
    ])
}
