//! The file of `quatre coach --progress`, which keeps a player's drills between runs.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use quatre::study::Logbook;
use quatre_platform::text::decoded;
use quatre_platform::{Kind, StoredFile};

const PROGRESS: Kind = Kind {
    name: "a player's progress",
    recognises: |file| {
        serde_json::from_reader(decoded(file))
            .is_ok_and(|json: serde_json::Value| json.get("logbook").is_some())
    },
    may_stream: false,
};

/// A player's logbook of drills, together with the file that it is saved in.
pub struct Progress {
    pub logbook: Logbook,
    file: StoredFile,
}

impl Progress {
    /// Reads the progress at `path`, or starts an empty logbook if the file is missing or empty.
    pub fn open(path: &Path) -> Result<Progress> {
        let open = || -> Result<Progress> {
            let file = StoredFile::claim(path, PROGRESS)?;
            let logbook = match file.has_content() {
                true => Logbook::from_json(&io::read_to_string(decoded(File::open(path)?))?)?,
                false => Logbook::default(),
            };
            Ok(Progress { logbook, file })
        };
        open().with_context(|| path.display().to_string())
    }

    pub fn save(&self) -> Result<()> {
        Ok(self.file.replace(|file| writeln!(file, "{}", self.logbook.to_json()))?)
    }
}
