//! Every answer of an engine that is rated, in a file of JSON Lines, so that none is asked for twice.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use quatre_board::{Game, Notation};
use quatre_platform::{Kind, StoredFile, begins_with};
use serde::{Deserialize, Serialize};

use crate::hosting::{Choice, Swap};

const VERSION: u64 = 1;
const ANSWERS: Kind = Kind {
    name: "a file of answers",
    recognises: |file| begins_with(file, br#"{"answers":"#),
    may_stream: false,
};

/// A legal choice, or what went wrong.
pub type Answer = Result<Choice, String>;

/// One line.
#[derive(Clone, Serialize, Deserialize)]
struct Row {
    /// The version.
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
    /// The game against a level in which it was given, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rated_game: Option<usize>,
}

/// The answers so far. Without a file it keeps none.
#[derive(Default)]
pub struct Answers {
    known: HashMap<(Option<usize>, String), Row>,
    settings: String,
    file: Option<(Mutex<File>, StoredFile)>,
}

impl Answers {
    /// Opens or starts the file at `path`, whose answers must have been given with these `settings`.
    pub fn open(path: &Path, settings: &str) -> io::Result<Answers> {
        let claim = StoredFile::claim(path, ANSWERS)?;
        let bytes = if claim.has_content() { fs::read(claim.path())? } else { Vec::new() };
        // What follows the last line break was cut short by a kill.
        let whole =
            &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1)];
        let mut known = HashMap::new();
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
            } else if row.settings != settings {
                return Err(refusal(
                    "is from another engine, limit, board or seed: name another file",
                ));
            }
            known.insert((row.rated_game, row.position.clone()), row);
        }
        if whole.len() < bytes.len() {
            claim.replace(|new| new.write_all(whole))?;
        }
        Ok(Answers {
            known,
            settings: settings.to_owned(),
            file: Some((Mutex::new(claim.append()?), claim)),
        })
    }

    /// How many the file had.
    pub fn count(&self) -> usize {
        self.known.len()
    }

    /// The one that it had for the position after `game`.
    pub fn find(&self, rated_game: Option<usize>, game: &Game) -> Option<Answer> {
        let row = self.known.get(&(rated_game, game.write(Notation::FromOne)))?;
        match row.played.as_deref() {
            Some(Swap::WORD) => Some(Ok(Choice::Swap)),
            Some(word) => {
                Notation::FromOne.read_move(word, &game.position()).ok().map(Choice::Column).map(Ok)
            }
            None => row.failed.clone().map(Err),
        }
    }

    /// Adds one to the file, in one piece.
    pub fn keep(&self, rated_game: Option<usize>, game: &Game, answer: &Answer) -> io::Result<()> {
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
        };
        file.lock()
            .unwrap_or_else(PoisonError::into_inner)
            .write_all((serde_json::to_string(&row)? + "\n").as_bytes())
    }
}
