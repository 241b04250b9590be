//! The files that keep a match's games.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use quatre_platform::text::decoded;

use super::fingerprint;
use crate::records::{GameLog, GameRecord, PgnLog};

pub struct Archive {
    records: Option<GameLog>,
    pgn: Option<PgnLog>,
}

impl Archive {
    pub fn open(records: &Option<PathBuf>, pgn: &Option<PathBuf>) -> Result<Archive> {
        Ok(Archive {
            records: records
                .as_ref()
                .map(|path| GameLog::open(path).with_context(|| path.display().to_string()))
                .transpose()?,
            pgn: pgn
                .as_ref()
                .map(|path| PgnLog::open(path).with_context(|| path.display().to_string()))
                .transpose()?,
        })
    }

    /// The record comes first: after a kill between the two, the PGN is made up from it.
    pub fn add(&mut self, record: &GameRecord) -> Result<()> {
        self.records
            .iter_mut()
            .try_for_each(|file| file.append(record))
            .context("cannot write the record")?;
        self.pgn.iter_mut().try_for_each(|file| file.append(record)).context("cannot write the PGN")
    }

    /// Hands over each game at `path` that was played with these `settings`. `take` says whether it counts.
    pub fn resume(
        &mut self,
        path: &Path,
        settings: &str,
        mut take: impl FnMut(&GameRecord) -> Result<bool>,
    ) -> Result<()> {
        let records = || {
            let lines = GameLog::read(decoded(std::fs::File::open(path)?));
            // A line that is no record was cut short by a kill. A failure to read is another matter.
            Ok::<_, io::Error>(
                lines.filter_map(|line| line.map(|(_, record)| record.ok()).transpose()),
            )
        };
        anyhow::ensure!(
            path.is_file(),
            "cannot resume from {}, which is no plain file",
            path.display()
        );
        match records()?.try_fold(None, |_, record| record.map(|record| Some(record.settings)))? {
            Some(None) => bail!(
                "cannot resume: the last game in {} does not say what its settings were",
                path.display()
            ),
            Some(Some(last)) if last != settings => {
                bail!(
                    "cannot resume: the last game in {} was played with other {}",
                    path.display(),
                    fingerprint::difference(&last, settings)
                )
            }
            _ => (),
        }
        for record in records()? {
            let record = record?;
            if record.settings.as_deref() == Some(settings)
                && take(&record)?
                && let Some(pgn) = self.pgn.as_mut().filter(|pgn| !pgn.had(&record))
            {
                pgn.append(&record).context("cannot write the PGN")?;
            }
        }
        Ok(())
    }
}
