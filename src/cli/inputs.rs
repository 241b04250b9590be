//! Where positions come from: files, standard input and the command line.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use encoding_rs_io::DecodeReaderBytes;
use quatre::records::{Form, Item, Reader, Reading};
use quatre::text::quoted;

use super::common::{NotationArgs, one_of};

/// The values of `--input`.
pub const FORMS: [(&str, Form); 9] = [
    ("auto", Form::Auto),
    ("moves", Form::Moves),
    ("scored", Form::Scored),
    ("fen", Form::Fen),
    ("grid", Form::Grid),
    ("uci", Form::DataSet),
    ("kaggle", Form::Kaggle),
    ("csv", Form::Table),
    ("tsv", Form::Table),
];

#[derive(clap::Args)]
pub struct InputArgs {
    /// Files with one on each line, or positions such as 4453 [default: standard input, also -]
    #[arg(value_name = "FILE|POSITION", value_hint = clap::ValueHint::FilePath)]
    sources: Vec<PathBuf>,
    /// What the lines are, where they could be read in two ways
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = one_of(&FORMS))]
    input: Form,
    /// The name of the column of positions, in a CSV or TSV file
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    #[command(flatten)]
    pub spelling: NotationArgs,
}

/// Where an item comes from. It displays as the start of a message.
#[derive(Clone, Default)]
pub struct Place {
    file: Option<Arc<Path>>,
    line: Option<usize>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.iter().try_for_each(|file| write!(f, "{}: ", file.display()))?;
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))
    }
}

/// The items of one source or several.
pub type Items = Box<dyn Iterator<Item = (Place, Item)> + Send>;

impl InputArgs {
    /// The items of every source in turn. Each is opened only when it is reached.
    pub fn items(&self) -> Result<Items> {
        let mut reading = self.spelling.reading()?;
        (reading.form, reading.column) = (self.input, self.column.clone());
        let sources = if self.sources.is_empty() { vec!["-".into()] } else { self.sources.clone() };
        Ok(Box::new(sources.into_iter().flat_map(move |source| source_items(&source, &reading))))
    }
}

fn source_items(source: &Path, reading: &Reading) -> Items {
    if source == Path::new("-") {
        // Not decoded as a file is: that waits for three bytes, and a piped line may have two.
        return lines(BufReader::new(io::stdin()), None, reading);
    }
    let text = source.to_string_lossy();
    let has_file_type = source
        .extension()
        .is_some_and(|end| end.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic));
    file_items(source, reading).unwrap_or_else(|no_file| {
        let item = match reading.parse(&text) {
            Ok(game) if !source.exists() && !text.trim().is_empty() => Item::Game(game),
            Err(cause) if !source.exists() && !has_file_type => {
                Item::Error(format!("{} is no file, and no position: {cause}", quoted(&text)))
            }
            _ => Item::Error(format!("{text}: {no_file}")),
        };
        Box::new([(Place::default(), item)].into_iter())
    })
}

/// The items of the file at `path`.
pub fn file_items(path: &Path, reading: &Reading) -> io::Result<Items> {
    let text = BufReader::new(DecodeReaderBytes::new(File::open(path)?));
    Ok(lines(text, Some(path.into()), reading))
}

fn lines(
    input: impl BufRead + Send + 'static,
    file: Option<Arc<Path>>,
    reading: &Reading,
) -> Items {
    let items = Reader::new(input, reading.clone());
    Box::new(items.map(move |(line, item)| (Place { file: file.clone(), line: Some(line) }, item)))
}
