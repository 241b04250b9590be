//! A file of PGN that a match adds to.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::Path;

use quatre_board::Notation;
use quatre_platform::StoredFile;
use quatre_platform::text::Lines;

use super::game_record::GameRecord;
use super::writing::pgn;

/// A file of games in PGN, which no other match writes while this value lives.
#[derive(Debug)]
pub struct PgnLog {
    file: File,
    /// The `Event` and `Round` lines of the games that it had.
    games: HashSet<(String, String)>,
    _claim: Option<StoredFile>,
}

impl PgnLog {
    /// Opens or starts the file at `path`. One that does not begin with a tag is refused.
    pub fn open(path: impl AsRef<Path>) -> io::Result<PgnLog> {
        let (path, mut games, mut event) = (path.as_ref(), HashSet::new(), None);
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Ok(PgnLog {
                file: File::options().append(true).open(path)?,
                games,
                _claim: None,
            });
        }
        let claim = StoredFile::claim(path)?;
        let old = claim.has_content().then(|| File::open(path)).transpose()?;
        let refused = || {
            io::Error::new(io::ErrorKind::InvalidData, "it is not PGN, so no game is added to it")
        };
        let mut last = String::new();
        for line in old.into_iter().flat_map(|file| Lines::new(BufReader::new(file))) {
            last = line?.map_err(|_| refused())?;
            match last.split(' ').next() {
                Some("[Event") => event = Some(last.clone()),
                _ if event.is_none() && !last.is_empty() && !last.ends_with("\"]") => {
                    return Err(refused());
                }
                Some("[Round") => games.extend(event.clone().map(|event| (event, last.clone()))),
                _ => drop(event.get_or_insert_default()),
            }
        }
        let mut file = claim.append()?;
        file.write_all(if last.is_empty() { b"" } else { b"\n\n" })?;
        Ok(PgnLog { file, games, _claim: Some(claim) })
    }

    /// Whether the file had this game of this match when it was opened.
    pub fn had(&self, record: &GameRecord) -> bool {
        self.games.contains(&(
            format!("[Event \"{}\"]", event(record)),
            format!("[Round \"{}\"]", record.game),
        ))
    }

    /// Adds a game in one piece.
    pub fn append(&mut self, record: &GameRecord) -> io::Result<()> {
        let game = record.to_game().map_err(io::Error::other)?;
        self.file.write_all(
            (pgn(&game, &record.about(), &event(record), Notation::FromOne) + "\n").as_bytes(),
        )
    }
}

fn event(record: &GameRecord) -> String {
    format!("quatre match {}", record.settings.as_deref().unwrap_or("?"))
}
