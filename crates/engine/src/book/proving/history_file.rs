//! A file beside an unfinished proof that keeps its history weights and its adviser's estimates. They only order moves, so a
//! proof also resumes without the file, at a higher cost.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use quatre_platform::{Instant, StoredFile, beside};
use quatre_solver::Learning;

use crate::book::error::BookError;
use crate::book::kinds::{HISTORY, HISTORY_OPENING as OPENING, claim};

/// The longest time between two saves of the history weights. Early on, they are saved each time the run grows by an eighth.
const LONGEST_INTERVAL: Duration = Duration::from_secs(60);

pub struct HistoryFile<'a> {
    file: StoredFile,
    learning: &'a Learning,
    began: Instant,
    due: Duration,
}

impl<'a> HistoryFile<'a> {
    /// Loads the weights stored beside `proof` into `learning`. Returns `None` if their file cannot be claimed.
    pub fn open(proof: &Path, learning: &'a Learning) -> Result<Option<Self>, BookError> {
        let file = match claim(&beside(proof, "habits"), HISTORY) {
            Ok(file) => file,
            Err(cause) => {
                log::warn!("the history weights are not kept: {cause}");
                return Ok(None);
            }
        };
        if file.has_content() {
            let bytes = BookError::at(file.path(), || Ok(fs::read(file.path())?))?;
            learning.restore(bytes.get(OPENING.len()..).unwrap_or_default());
        }
        Ok(Some(HistoryFile { file, learning, began: Instant::now(), due: Duration::ZERO }))
    }

    /// Saves the history weights if the next save is due.
    pub fn tick(&mut self) {
        let run = self.began.elapsed();
        if run >= self.due {
            self.due = run + LONGEST_INTERVAL.min(run / 8);
            self.save();
        }
    }

    /// Deletes the file if the proof is finished, and otherwise saves it.
    pub fn close(self, is_proven: bool) {
        if is_proven { drop(fs::remove_file(self.file.path())) } else { self.save() }
    }

    fn save(&self) {
        let bytes = [OPENING, &self.learning.to_bytes()].concat();
        if let Err(error) = self.file.replace(|new| new.write_all(&bytes)) {
            log::warn!("the history weights were not written: {error}");
        }
    }
}
