//! `quatre standings`: sums up files of game records.

use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use quatre::standings::{Ledger, Table};
use quatre_referee::records::GameLog;

use super::common::complain;
use super::formats::{Format, Formats};
use super::inputs::open_text;
use super::refusals::Refusals;

const FORMATS: Formats = &[
    (Format::Text, "Ratings, a crosstable, and the quality of the moves"),
    (Format::Csv, "A row for each engine"),
    (Format::Json, "One object"),
];

/// Sum up game records: ratings, a crosstable, forfeits, time, and the quality of the moves
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quatre standings part1.jsonl part2.jsonl")]
pub struct Args {
    /// Files that `quatre match --out` wrote
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// What to print
    #[arg(long, ignore_case = true, default_value = "text", value_parser = Format::parser(FORMATS))]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<bool> {
        let (mut ledger, mut refusals) = (Ledger::default(), Refusals::default());
        for path in &self.files {
            let name = || path.display().to_string();
            let input: Box<dyn BufRead> = if path == Path::new("-") {
                Box::new(quatre_platform::text::decoded(io::stdin()))
            } else {
                Box::new(open_text(path).with_context(name)?)
            };
            let mut has_record = false;
            for (count, line) in GameLog::read(input).enumerate() {
                let (number, record) = line.with_context(name)?;
                match record.and_then(|record| ledger.add(&record)) {
                    Ok(()) => (has_record, refusals.answered) = (true, refusals.answered + 1),
                    Err(cause) => refusals.add(format_args!("{}: line {number}: {cause}", name())),
                }
                ensure!(
                    has_record || count < 2,
                    "{} is not a file of records, as `quatre match --out` writes them",
                    name()
                );
            }
        }
        ensure!(ledger.games > 0, "there is no game");
        let (report, mut out) = (Table::new(&ledger), io::stdout().lock());
        match self.format {
            Format::Csv => report.write_csv(&mut out)?,
            Format::Json => writeln!(out, "{:#}", report.to_json())?,
            _ => write!(out, "{}", report.to_text())?,
        }
        ledger.warning().into_iter().for_each(complain);
        Ok(refusals.finish())
    }
}
