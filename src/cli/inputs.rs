//! Where positions come from: files, standard input and the command line.

use std::fs::File;
use std::io::{self, BufRead};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use quatre::records::{Form, Item, Items, Notes, Place, Reading, colour, items};
use quatre::{Game, Position};
use quatre_platform::message;
use quatre_platform::text::{decoded, quoted};

use super::common::{NotationArgs, complain, one_of, said};

#[derive(clap::Args)]
pub struct FormArgs {
    /// What kind of records the input has, in case they could be read in two ways
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = one_of(Form::NAMES))]
    input: Form,
    /// The field that holds the positions: a name, a number from 1, or a path in JSON such as game.board
    #[arg(long, value_name = "FIELD")]
    column: Option<String>,
    /// The symbol of the player to move, if it is the same on every board
    #[arg(long, value_name = "SYMBOL", allow_negative_numbers = true)]
    mover: Option<String>,
}

#[derive(clap::Args)]
pub struct SymbolArgs {
    /// Who began: red or yellow, or the symbol of that player on a board
    #[arg(long, value_name = "SYMBOL", allow_negative_numbers = true)]
    pub first: Option<String>,
}

impl FormArgs {
    /// Tells whether any of these flags, or `--first`, was given.
    pub fn is_any(&self, symbol: &SymbolArgs) -> bool {
        self.input != Form::Auto
            || self.column.is_some()
            || self.mover.is_some()
            || symbol.first.is_some()
    }

    /// Returns `reading` with `--input`, `--column` and `--mover` applied, and with `first` as the first player's symbol.
    pub fn apply(&self, mut reading: Reading, first: &Option<String>) -> Reading {
        (reading.form, reading.column) = (self.input, self.column.clone());
        (reading.first, reading.mover) = (first.clone(), self.mover.clone());
        reading
    }
}

#[derive(clap::Args)]
pub struct InputArgs {
    /// Files, or positions such as 4453 [default: standard input, also -]
    #[arg(value_name = "FILE|POSITION", value_hint = clap::ValueHint::FilePath)]
    sources: Vec<PathBuf>,
    #[command(flatten)]
    form: FormArgs,
    #[command(flatten)]
    symbol: SymbolArgs,
    #[command(flatten)]
    pub spelling: NotationArgs,
}

/// The arguments of a command that works on one position.
#[derive(clap::Args)]
pub struct PositionArgs {
    /// The position, in any form, or a file that holds it [default: the empty board]
    position: Vec<String>,
    #[command(flatten)]
    form: FormArgs,
    #[command(flatten)]
    symbol: SymbolArgs,
    #[command(flatten)]
    pub spelling: NotationArgs,
}

impl PositionArgs {
    pub fn position(&self) -> Result<Position> {
        Ok(self.game()?.position())
    }

    pub fn game(&self) -> Result<Game> {
        let reading = self.form.apply(self.spelling.reading()?, &self.symbol.first);
        one_game(&self.position, &reading)
    }
}

impl InputArgs {
    pub fn reading(&self) -> Result<Reading> {
        self.reading_with(None)
    }

    /// Returns the settings for reading the sources, and `other` if the command reads a further one.
    pub fn reading_with(&self, other: Option<&Path>) -> Result<Reading> {
        let reading = self.form.apply(self.spelling.reading()?, &self.symbol.first);
        if !self.is_standard_input() {
            refuse_idle_symbols(self.sources.iter().map(PathBuf::as_path).chain(other), &reading)?;
        }
        Ok(reading)
    }

    /// Returns the one game that the sources spell or hold, or the empty board if there is no source.
    pub fn one_game(&self) -> Result<Game> {
        let words: Vec<String> =
            self.sources.iter().map(|source| source.to_string_lossy().into_owned()).collect();
        one_game(&words, &self.reading()?)
    }

    pub fn is_standard_input(&self) -> bool {
        self.sources.is_empty()
    }

    /// Returns the records of every source in turn. A file is opened only when it is reached.
    pub fn items(&self, reading: Reading) -> Items {
        let sources = if self.sources.is_empty() { vec!["-".into()] } else { self.sources.clone() };
        if let [only] = &sources[..] {
            return source_items(only, &reading);
        }
        Box::new(sources.into_iter().flat_map(move |source| source_items(&source, &reading)))
    }
}

/// Fails if `--mover` is given, or a `--first` that is no colour, though `sources` hold only lists of moves. The sources are read up to their first
/// board. A stream cannot be read twice, so it is taken to hold a board.
fn refuse_idle_symbols<'a>(
    sources: impl IntoIterator<Item = &'a Path>,
    reading: &Reading,
) -> Result<()> {
    let is_named = reading.first.as_deref().is_some_and(|first| colour(first).is_none())
        || reading.mover.is_some();
    let may_have_board = |source: &Path| {
        let is_stream = source.as_os_str() == "-" || source.exists() && !source.is_file();
        let may_be_board = |(_, item)| match item {
            Item::Game(game, _) => game.start().plies() > 0 || game.moves().is_empty(),
            item => matches!(item, Item::Error(..)),
        };
        is_stream
            || source.as_os_str() != "startpos" && source_items(source, reading).any(may_be_board)
    };
    ensure!(
        !is_named || sources.into_iter().any(may_have_board),
        message!(
            "--first and --mover name a symbol on a board, and have no effect on a list of moves"
        )
    );
    Ok(())
}

/// Returns the records of one source, which is a file, `-` for standard input, or a position such as `4453`.
pub fn source_items(source: &Path, reading: &Reading) -> Items {
    if source == Path::new("-") {
        let mut reading = reading.clone();
        reading.is_live = true;
        return items(Box::new(decoded(io::stdin())), None, reading);
    }
    let text = source.to_string_lossy();
    let has_file_type = source
        .extension()
        .is_some_and(|end| end.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic));
    file_items(source, reading).unwrap_or_else(|no_file| {
        let game = match reading.parse(&text) {
            Ok(game) if !source.exists() && !text.trim().is_empty() => Ok(game),
            Err(cause) if !source.exists() && !has_file_type => Err(message!(
                "{text} is no file, and no position: {cause}",
                text = quoted(&text),
                cause
            )),
            _ => Err(message!("{file} cannot be read", file = &*text)
                .in_english(format_args!("{text}: {no_file}"))),
        };
        let item = match game {
            Ok(game) => Item::Game(game, Notes::default()),
            Err(cause) => Item::Error(cause, Notes::default()),
        };
        Box::new([(Place::default(), item)].into_iter())
    })
}

/// Opens a text file, and decodes it to UTF-8 as it is read.
pub fn open_text(path: &Path) -> io::Result<impl BufRead + Send + use<>> {
    File::open(path).map(decoded)
}

fn file_items(path: &Path, reading: &Reading) -> io::Result<Items> {
    Ok(items(Box::new(open_text(path)?), Some(path.into()), reading.clone()))
}

/// Returns the games in the file at `path`. A bad record gives an error, and a warning is printed at once.
pub fn games_in(
    path: &Path,
    reading: &Reading,
) -> Result<impl Iterator<Item = Result<(Place, Game)>> + use<>> {
    refuse_idle_symbols([path], reading)?;
    let items = file_items(path, reading).with_context(|| path.display().to_string())?;
    Ok(items.filter_map(|(place, item)| match item {
        Item::Game(game, _) => Some(Ok((place, game))),
        Item::Error(cause, _) => Some(Err(place.of(cause).into())),
        Item::Warning(text) => {
            complain(said(message!("warning: {cause}", cause = place.of(text))));
            None
        }
    }))
}

/// Returns the games in the file at `path`, as [`games_in`] does. A game on another board than `reading.size` gives an error too.
pub fn games_on_board(
    path: &Path,
    reading: &Reading,
) -> Result<impl Iterator<Item = Result<(Place, Game)>> + use<>> {
    let wanted = reading.size;
    Ok(games_in(path, reading)?.map(move |found| {
        let (place, game) = found?;
        let size = game.size();
        ensure!(size == wanted, "{place}the board is {size}: say so with --size");
        Ok((place, game))
    }))
}

/// Returns game `number` of the file at `path`, counting from 1.
pub fn nth_game(path: &Path, number: usize, reading: &Reading) -> Result<Game> {
    let found = games_in(path, reading)?.nth(number - 1);
    Ok(found
        .ok_or_else(|| {
            message!(
                "{file} has fewer than {number} games",
                file = path.display().to_string(),
                number
            )
        })??
        .1)
}

/// Returns the game that the command line's `words` spell, or the only game in the file that they name.
pub fn one_game(words: &[String], reading: &Reading) -> Result<Game> {
    let text = if words.is_empty() { "startpos".to_owned() } else { words.join(" ") };
    let (spelled, path) = (reading.parse(&text), Path::new(&text));
    if spelled.is_ok() || !path.exists() {
        refuse_idle_symbols([path], reading)?;
        return Ok(spelled?);
    }
    let mut games = games_in(path, reading)?;
    match (games.next().transpose()?, games.next().transpose()?) {
        (Some((_, game)), None) => Ok(game),
        (_, Some((place, _))) => {
            bail!(place.of(message!("one position is wanted, but another begins here")))
        }
        _ => bail!(message!("{text} has no position", text)),
    }
}
