//! A file of PGN that a match adds to.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;

use quatre_board::Notation;
use quatre_platform::text::Lines;
use quatre_platform::{Kind, StoredFile};

use super::game_record::GameRecord;
use super::pgn::pgn;

const PGN: Kind = Kind {
    name: "PGN",
    recognises: |file| {
        let first = Lines::new(file).map_while(Result::ok).find(|line| line.as_deref() != Ok(""));
        // A kill may have cut the first tag short.
        first.is_none_or(|line| {
            line.is_ok_and(|line| {
                line.strip_prefix('[').is_some_and(|tag| {
                    tag.starts_with(char::is_alphabetic)
                        && (tag.starts_with("Event") || tag.ends_with("\"]"))
                })
            })
        })
    },
    may_stream: true,
};

/// A file of games in PGN, which no other match writes while this value lives.
#[derive(Debug)]
pub struct PgnLog {
    file: File,
    /// The `Event` and `Round` lines of the games that were in the file when it was opened.
    games: HashSet<(String, String)>,
    _claim: StoredFile,
}

impl PgnLog {
    /// Opens or creates the file at `path`. A file that does not begin with a PGN tag is refused.
    pub fn open(path: impl AsRef<Path>) -> io::Result<PgnLog> {
        let (path, mut games, mut event) = (path.as_ref(), HashSet::new(), None);
        let claim = StoredFile::claim(path, PGN)?;
        let old = claim.has_content().then(|| File::open(path)).transpose()?;
        let mut last = String::new();
        for line in old.into_iter().flat_map(|file| Lines::new(BufReader::new(file))) {
            last = line?.unwrap_or_default();
            match last.split(' ').next() {
                Some("[Event") => event = Some(last.clone()),
                Some("[Round") => games.extend(event.clone().map(|event| (event, last.clone()))),
                _ => (),
            }
        }
        let mut file = claim.append()?;
        file.write_all(if last.is_empty() { b"" } else { b"\n\n" })?;
        Ok(PgnLog { file, games, _claim: claim })
    }

    /// Tells whether the file already held the game of `record` when it was opened.
    pub fn had(&self, record: &GameRecord) -> bool {
        let event = format!("[Event \"{}\"]", event(record));
        self.games.contains(&(event, format!("[Round \"{}\"]", record.game)))
    }

    /// Appends a game in a single write.
    pub fn append(&mut self, record: &GameRecord) -> io::Result<()> {
        let game = record.to_game().map_err(io::Error::other)?;
        let text = pgn(&game, &record.about(), &event(record), Notation::FromOne) + "\n";
        self.file.write_all(text.as_bytes())
    }
}

fn event(record: &GameRecord) -> String {
    format!("quatre match {}", record.settings.as_deref().unwrap_or("?"))
}
