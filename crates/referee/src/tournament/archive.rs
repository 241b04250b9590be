//! The files that keep a match's games.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use quatre_platform::text::decoded;

use crate::hosting::Fingerprint;
use crate::records::{GameLog, GameRecord, PgnLog};

pub struct Archive {
    records: Option<GameLog>,
    pgn: Option<PgnLog>,
}

impl Archive {
    pub fn open(records: &Option<PathBuf>, pgn: &Option<PathBuf>) -> Result<Archive> {
        let records = records
            .as_ref()
            .map(|path| GameLog::open(path).with_context(|| path.display().to_string()))
            .transpose()?;
        let pgn =
            pgn.as_ref().map(|path| PgnLog::open(path).with_context(|| path.display().to_string()));
        Ok(Archive { records, pgn: pgn.transpose()? })
    }

    /// Writes a game to both files. The record goes first, so that a resumed match can restore a missing PGN from it.
    pub fn add(&mut self, record: &GameRecord) -> Result<()> {
        if let Some(file) = &mut self.records {
            file.append(record).context("cannot write the record")?;
        }
        self.pgn.iter_mut().try_for_each(|file| file.append(record)).context("cannot write the PGN")
    }

    /// Passes each game stored at `path` to `take`, which returns whether it counts. Fails if any game had other `settings`.
    pub fn resume(
        &mut self,
        path: &Path,
        settings: &Fingerprint,
        mut take: impl FnMut(&GameRecord) -> Result<bool>,
    ) -> Result<()> {
        let records = || {
            let lines = GameLog::read(decoded(std::fs::File::open(path)?));
            // A line that is no record was cut short by a kill, unless a later release wrote it.
            Ok::<_, io::Error>(lines.filter_map(|line| match line {
                Ok((_, Err(cause))) if !cause.to_string().contains("newer quatre") => None,
                line => Some(line.and_then(|(_, record)| record.map_err(io::Error::other))),
            }))
        };
        if !path.is_file() {
            bail!("cannot resume from {}, which is no plain file", path.display());
        }
        for record in records()? {
            let GameRecord { game, settings: stored, .. } = record?;
            let unknown = || Some("settings that it does not name".to_owned());
            if let Some(change) = stored.map_or_else(unknown, |old| settings.change(&old, path)) {
                bail!("cannot resume: game {game} in {} was played with {change}", path.display());
            }
        }
        for record in records()? {
            let record = record?;
            if take(&record)?
                && let Some(pgn) = self.pgn.as_mut().filter(|pgn| !pgn.had(&record))
            {
                pgn.append(&record).context("cannot write the PGN")?;
            }
        }
        Ok(())
    }
}
