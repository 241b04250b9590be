//! A file of game records that a match adds to.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use quatre_board::notation::ParseError;
use quatre_platform::text::{Lines, TextError, printable};
use quatre_platform::{Kind, StoredFile};

use super::game_record::GameRecord;

/// The bytes with which every written record begins.
const RECORD_START: &[u8] = br#"{"version":"#;
/// The most bytes in one record.
const MAX_RECORD: u64 = 1 << 20;

const RECORDS: Kind = Kind {
    name: "a file of game records",
    recognises: |file| {
        let is_comment = |line: &String| {
            line.trim().is_empty() || line.starts_with('#') && !line.starts_with("# quatre:")
        };
        let first = Lines::new(file.take(MAX_RECORD))
            .map_while(Result::ok)
            .find(|line| !line.as_ref().is_ok_and(is_comment));
        first.is_none_or(|line| {
            line.unwrap_or_else(|error| error.text().to_owned()).trim_start().starts_with('{')
        })
    },
    may_stream: true,
};

/// A file of game records, which no other match writes while this value lives.
#[derive(Debug)]
pub struct GameLog {
    file: File,
    _claim: StoredFile,
}

impl GameLog {
    /// Opens or creates the file at `path`. A file that holds anything but game records is refused. If the last record was cut
    /// short, it is dropped with a warning.
    pub fn open(path: impl AsRef<Path>) -> io::Result<GameLog> {
        let path = path.as_ref();
        let claim = StoredFile::claim(path, RECORDS)?;
        if claim.has_content()
            && let Some((kept, ending)) = repair(path)?
        {
            claim.replace(|new| {
                io::copy(&mut File::open(path)?.take(kept).chain(ending), new).map(drop)
            })?;
        }
        Ok(GameLog { file: claim.append()?, _claim: claim })
    }

    /// Reads the records in `input` one at a time, each with its line number.
    pub fn read(
        input: impl BufRead,
    ) -> impl Iterator<Item = io::Result<(usize, Result<GameRecord, ParseError>)>> {
        (1..).zip(Lines::with_limit(input, MAX_RECORD as usize)).filter_map(|(number, line)| {
            let record = |line: Result<String, TextError>| match line.as_deref().map(str::trim) {
                Ok(line) if line.is_empty() || line.starts_with('#') => None,
                Ok(line) => Some((number, GameRecord::parse(line))),
                Err(error) => Some((number, Err(ParseError::new(error.to_string())))),
            };
            line.map(record).transpose()
        })
    }

    /// Appends a game in a single write, so that a killed match leaves whole lines.
    pub fn append(&mut self, record: &GameRecord) -> io::Result<()> {
        self.file.write_all((serde_json::to_string(record)? + "\n").as_bytes())
    }
}

/// Checks every line of the file. If the last has no line break, returns how many bytes to keep and what to append to them.
fn repair(path: &Path) -> io::Result<Option<(u64, &'static [u8])>> {
    let (mut reader, mut line, mut kept) = (BufReader::new(File::open(path)?), Vec::new(), 0);
    for number in 1.. {
        line.clear();
        let length = reader.by_ref().take(MAX_RECORD).read_until(b'\n', &mut line)? as u64;
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        let is_last = !line.ends_with(b"\n") && length < MAX_RECORD;
        let json = serde_json::from_slice::<serde_json::Value>(text);
        let is_cut = json.as_ref().is_err_and(serde_json::Error::is_eof);
        let is_record =
            json.is_ok_and(|json| json["version"].is_u64() && json["moves"].is_string());
        // An earlier release may have written on after a record that was cut short.
        let is_begun = text.iter().zip(RECORD_START).all(|(a, b)| a == b);
        match (is_record || text.is_empty() || text.starts_with(b"#"), is_last) {
            _ if length == 0 => break,
            (true, true) => return Ok(Some((kept + length, b"\n"))),
            (false, true) if is_begun && is_cut => {
                log::warn!(
                    "{}: dropped line {number}, a record that was cut short",
                    printable(path.display())
                );
                return Ok(Some((kept, b"")));
            }
            (false, _) if !is_begun || is_last || kept == 0 => {
                let cause =
                    format!("line {number} is no game record, so no game is added to this file");
                return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
            }
            _ => kept += length,
        }
    }
    Ok(None)
}
