//! Stores every answer of an engine that is being rated as JSON Lines, so that a later run need not ask again.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use quatre_board::{Game, Notation};
use quatre_platform::{Kind, StoredFile, begins_with};
use serde::{Deserialize, Serialize};

use crate::hosting::{Choice, Fault, Fingerprint, Swap};

const VERSION: u64 = 2;
const ANSWERS: Kind = Kind {
    name: "a file of answers",
    recognises: |file| begins_with(file, br#"{"answers":"#),
    may_stream: false,
};

/// An engine's answer to a position: a legal choice, or a description of what went wrong.
pub type Attempt = Result<Choice, String>;

/// One line of a file of answers.
#[derive(Clone, Serialize, Deserialize)]
struct Row {
    /// The version of the format.
    answers: u64,
    settings: String,
    width: usize,
    height: usize,
    connect: usize,
    position: String,
    #[serde(rename = "move", default, skip_serializing_if = "Option::is_none")]
    played: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    failed: Option<String>,
    /// The number of the game against a level in which the answer was given, or `None` for a single position.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rated_game: Option<usize>,
    /// The milliseconds that the engine had for the answer. Version 1 lacks this field and `follows_games`.
    timeout: Option<u64>,
    /// Whether the engine was shown only the positions of its own games.
    follows_games: Option<bool>,
}

impl Row {
    /// Tells whether the engine ran out of time on this answer, and the new `timeout` in milliseconds gives it more.
    fn deserves_retry(&self, timeout: u64) -> bool {
        let late = self.failed.as_deref().and_then(|cause| cause.strip_prefix("sent no "));
        let waited = late.and_then(|words| words.split(' ').find_map(|word| word.parse().ok()));
        waited.is_some_and(|waited| self.timeout.unwrap_or(waited) < timeout)
    }
}

/// The answers that earlier runs stored, and the file for new ones. The default value has no file, and stores nothing.
#[derive(Default)]
pub struct Answers {
    known: HashMap<(Option<usize>, String), Row>,
    settings: String,
    timeout: u64,
    /// Whether the engine is shown only its own games. A value that an earlier run stored takes precedence.
    pub follows_games: Option<bool>,
    file: Option<(Mutex<File>, StoredFile)>,
}

impl Answers {
    /// Opens or creates the file at `path`. Its answers must have been given with these `settings` and a timeout of at most
    /// `timeout` milliseconds. Answers that were late under a shorter timeout are dropped, to be asked for again.
    pub fn open(path: &Path, settings: &Fingerprint, timeout: u64) -> io::Result<Answers> {
        let claim = StoredFile::claim(path, ANSWERS)?;
        let bytes = if claim.has_content() { fs::read(claim.path())? } else { Vec::new() };
        // What follows the last line break was cut short by a kill.
        let whole =
            &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1)];
        let (mut known, mut kept, mut follows_games) = (HashMap::new(), Vec::new(), None);
        for (number, line) in (1..)
            .zip(whole.split(|&byte| byte == b'\n'))
            .filter(|(_, line)| !line.trim_ascii().is_empty())
        {
            let refusal = |cause: &str| {
                io::Error::new(ErrorKind::InvalidData, format!("line {number} {cause}"))
            };
            let row: Row = serde_json::from_slice(line).map_err(|_| refusal("is no answer"))?;
            if row.answers > VERSION {
                return Err(refusal("needs a newer quatre"));
            }
            let longer = row.timeout.filter(|&old| old > timeout);
            let longer = longer.map(|old| format!("a longer --timeout, of {old} ms"));
            if let Some(change) = settings.change(&row.settings, path).or(longer) {
                // A rating's plan is its seed.
                let change =
                    change.replace("other numbers of games, pairings or tests", "another --seed");
                return Err(refusal(&format!("was answered with {change}; name another file")));
            }
            follows_games = follows_games.or(row.follows_games);
            if !row.deserves_retry(timeout) {
                kept.extend([line, b"\n"].concat());
                known.insert((row.rated_game, row.position.clone()), row);
            }
        }
        if kept.len() < bytes.len() {
            claim.replace(|new| new.write_all(&kept))?;
        }
        Ok(Answers {
            known,
            settings: settings.text.clone(),
            timeout,
            follows_games,
            file: Some((Mutex::new(claim.append()?), claim)),
        })
    }

    /// Records that the engine is shown only its own games after all, and drops its answers to single positions.
    pub fn keep_only_games(&mut self) -> io::Result<()> {
        self.follows_games = Some(true);
        self.known.retain(|(rated_game, _), _| rated_game.is_some());
        let Some((_, claim)) = self.file.take() else { return Ok(()) };
        let mut kept = String::new();
        for row in serde_json::Deserializer::from_slice(&fs::read(claim.path())?).into_iter() {
            let row = Row { follows_games: Some(true), ..row? };
            if row.rated_game.is_some() {
                kept += &(serde_json::to_string(&row)? + "\n");
            }
        }
        claim.replace(|new| new.write_all(kept.as_bytes()))?;
        self.file = Some((Mutex::new(claim.append()?), claim));
        Ok(())
    }

    /// Returns the number of answers that the file held when it was opened.
    pub fn count(&self) -> usize {
        self.known.len()
    }

    /// Returns the stored answer to the position at the end of `game`, if there is one.
    pub fn find(&self, rated_game: Option<usize>, game: &Game) -> Option<Attempt> {
        let row = self.known.get(&(rated_game, game.write(Notation::FromOne)))?;
        match row.played.as_deref() {
            Some(Swap::WORD) => Some(Ok(Choice::Swap)),
            Some(word) => {
                Notation::FromOne.read_move(word, &game.position()).ok().map(Choice::Column).map(Ok)
            }
            None => row.failed.clone().map(Err),
        }
    }

    /// Appends an answer to the file in a single write.
    pub fn keep(
        &self,
        rated_game: Option<usize>,
        game: &Game,
        answer: &Attempt,
    ) -> Result<(), Fault> {
        let Some((file, _)) = &self.file else { return Ok(()) };
        let spell = |choice: &Choice| match *choice {
            Choice::Column(column) => Notation::FromOne.spell(&game.position(), column),
            Choice::Swap => Swap::WORD.to_owned(),
        };
        let row = Row {
            answers: VERSION,
            settings: self.settings.clone(),
            width: game.size().width(),
            height: game.size().height(),
            connect: game.size().connect(),
            position: game.write(Notation::FromOne),
            played: answer.as_ref().ok().map(spell),
            failed: answer.clone().err(),
            rated_game,
            timeout: Some(self.timeout),
            follows_games: self.follows_games,
        };
        let line = serde_json::to_string(&row).expect("a row is plain data") + "\n";
        let written =
            file.lock().unwrap_or_else(PoisonError::into_inner).write_all(line.as_bytes());
        written.map_err(|error| Fault::Referee(format!("cannot write an answer: {error}")))
    }
}
