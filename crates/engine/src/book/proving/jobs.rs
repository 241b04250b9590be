//! A text file of a proof's open subproblems, for dividing a solve between machines.

use std::fs::File;
use std::io::{BufReader, Write};
use std::path::Path;

use quatre_board::notation::fen;
use quatre_board::{Player, Position};
use quatre_platform::text::{Lines, quoted};
use quatre_solver::{Goal, Score};

use super::split::Question;
use crate::book::error::BookError;
use crate::book::kinds::{JOBS, JOBS_TITLE as TITLE, claim};

const VERSION: u16 = 1;

/// Subproblems of a proof, for workers to solve.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Jobs {
    pub(super) root: Position,
    pub(super) goal: Goal,
    pub(super) questions: Vec<Question>,
}

impl Jobs {
    /// Returns the number of jobs.
    pub fn len(&self) -> usize {
        self.questions.len()
    }

    /// Tells whether there are no jobs.
    pub fn is_empty(&self) -> bool {
        self.questions.is_empty()
    }

    /// Returns the position that the proof is about.
    pub fn root(&self) -> Position {
        self.root
    }

    /// Writes the jobs to `path`. An existing file is replaced only if it is a file of jobs too.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), BookError> {
        let file = claim(path.as_ref(), JOBS)?;
        if file.has_content() {
            Jobs::read(file.path())?;
        }
        let goal = if self.goal == Goal::Exact { "score" } else { "result" };
        let mut text = format!("{TITLE} {VERSION}\n{goal} {}\n", fen::write_whole(&self.root));
        for (position, beta) in &self.questions {
            text += &format!("{beta} {}\n", fen::write_whole(position));
        }
        BookError::at(file.path(), || Ok(file.replace(|new| new.write_all(text.as_bytes()))?))
    }

    /// Reads a file of jobs, as [`write`](Self::write) makes it.
    pub fn read(path: impl AsRef<Path>) -> Result<Jobs, BookError> {
        let path = path.as_ref();
        BookError::at(path, || {
            let (mut has_title, mut jobs) = (false, None);
            for (number, line) in (1..).zip(Lines::new(BufReader::new(File::open(path)?))) {
                let bad =
                    |cause: &dyn std::fmt::Display| BookError::BadJob(number, cause.to_string());
                let line = line?.map_err(|cause| bad(&cause))?.trim().to_ascii_lowercase();
                if line.is_empty() || line.starts_with('#') {
                    continue;
                }
                if !std::mem::replace(&mut has_title, true) {
                    match line.strip_prefix(TITLE).and_then(|version| version.trim().parse().ok()) {
                        Some(VERSION) => continue,
                        Some(version @ VERSION..) => return Err(BookError::Newer(version)),
                        _ => {
                            return Err(bad(&format_args!(
                                "a file of jobs begins with '{TITLE} {VERSION}'"
                            )));
                        }
                    }
                }
                let (word, text) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
                let position =
                    fen::parse(text.trim(), 4, Player::Red).map_err(|cause| bad(&cause))?;
                match (&mut jobs, word, word.parse::<i8>()) {
                    (None, "score" | "result", _) => {
                        let goal = if word == "score" { Goal::Exact } else { Goal::Result };
                        jobs = Some(Jobs { root: position, goal, questions: Vec::new() });
                    }
                    (Some(jobs), _, Ok(beta @ -63..=63)) if jobs.root.size() == position.size() => {
                        jobs.questions.push((position, Score::new(beta.into())));
                    }
                    _ => {
                        return Err(bad(&format_args!(
                            "{} does not begin a job on this board",
                            quoted(word)
                        )));
                    }
                }
            }
            jobs.ok_or(BookError::BadJob(1, "the file names no proof".to_owned()))
        })
    }
}
