//! The third step: the game in a field. What can be read in two ways is refused, unless the file's other
//! records leave only one.

mod board;
mod moves;

use quatre_board::notation::fen;
use quatre_board::{Game, Notation, Position, Size};
use quatre_platform::text::quoted;

use super::cells::symbol;
use super::settings::{Form, Reading};
pub use board::{MAX_EXTRAS, Rectangle};
pub use moves::{RESULTS, fields, without_result};

/// What stands for a position.
pub enum Content {
    /// Moves, a FEN or a board, and whether it is alone in its field. If not, scores may follow.
    Text(String, bool),
    Board(Rectangle),
    Game(Game),
    /// Several, each with its key, which must agree.
    Either(Vec<(String, Content)>),
}

/// That of one record, and what the record says of it.
pub struct Field {
    pub content: Result<Content, String>,
    pub size: Size,
    /// The symbol of the player to move, and whether it surely means that.
    pub mover: Option<(String, bool)>,
    /// The symbol of the player who began.
    pub first: Option<String>,
    /// Whether it stands among other fields, none of which is a score.
    pub is_unscored_row: bool,
}

/// What holds for one field.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    pub size: Size,
    pub notation: Option<Notation>,
    pub form: Form,
    pub first: Option<&'a str>,
    pub mover: Option<&'a str>,
}

/// What a file's records have shown of how it is written.
#[derive(Default)]
pub struct Clues {
    /// Whether any digits must count from 0, and any from 1. Lists of integers are kept apart.
    pub digits: [bool; 2],
    lists: [bool; 2],
    /// Whether any line was moves and a score, and any moves with spaces between.
    has_scores: bool,
    has_spaced_moves: bool,
    /// The layouts, each with the place of the first cell, that every board has allowed.
    layouts: Option<Vec<(Form, usize)>>,
    /// The symbols that have had the extra stone.
    beginners: Vec<String>,
    /// Whether a mover was 0 where that is the empty cell.
    movers_count_from_zero: bool,
    /// The last board.
    pub last: Option<Position>,
    /// Whether yellow began on the board that has just been read.
    pub yellow_began: bool,
}

impl Field {
    pub fn new(content: Result<Content, String>, size: Size) -> Field {
        Field { content, size, mover: None, first: None, is_unscored_row: false }
    }

    /// Its game.
    pub fn read(&self, reading: &Reading, clues: &mut Clues) -> Result<Game, String> {
        let first = reading.first.as_deref().or(self.first.as_deref());
        let content = self.content.as_ref()?;
        let game =
            self.game(content, Terms { size: self.size, first, ..Terms::new(reading) }, clues)?;
        // A FEN's letters are fixed, so a flag that says otherwise cannot be obeyed.
        let players = [(&reading.first, 0), (&reading.mover, game.start().plies() % 2)];
        let is_denied = |(said, player): (&Option<String>, usize)| {
            said.as_ref()
                .is_some_and(|said| symbol(said).starts_with([['y', 'o'], ['r', 'x']][player]))
        };
        match content {
            Content::Text(text, _)
                if players.into_iter().any(is_denied)
                    && fen::parse(text, self.size.connect()).is_ok() =>
            {
                Err("--first or --mover contradicts this FEN, in which r or x began".to_owned())
            }
            _ => Ok(game),
        }
    }

    fn game(&self, content: &Content, terms: Terms<'_>, clues: &mut Clues) -> Result<Game, String> {
        match content {
            Content::Game(game) => Ok(game.clone()),
            Content::Board(board) => board.read(terms, self.mover.as_ref(), clues).map(Game::new),
            Content::Text(text, is_alone) => {
                terms.read(text, *is_alone, self.mover.as_ref(), clues)
            }
            Content::Either(all) => {
                // A spreadsheet rounds a number to 15 digits, and drops the zeros that count for nothing in one.
                let may_be_changed = |(_, content): &(String, Content)| {
                    matches!(content, Content::Text(text, _) if text.replace(',', ".").parse::<f64>().is_ok()
                        && (text.len() >= 15 || text.contains(',') || terms.notation == Some(Notation::FromZero)))
                };
                let mut games: Vec<_> = all
                    .iter()
                    .map(|(key, content)| (key, self.game(content, terms, clues)))
                    .collect();
                // Moves say more than a board does.
                games.sort_by_key(|(_, game)| {
                    game.as_ref().map_or(2, |game| usize::from(game.moves().is_empty()))
                });
                let mut games = games.into_iter();
                let (key, game) = games.next().ok_or("no key has a position")?;
                let game = game?;
                match games.find(|(_, other)| {
                    other.as_ref().is_ok_and(|other| other.position() != game.position())
                }) {
                    Some((other, fen)) if other == "fen" && all.iter().any(may_be_changed) => fen,
                    Some((other, _)) => Err(format!(
                        "the position may be under {} or {}: name one with --column",
                        quoted(key),
                        quoted(other)
                    )),
                    None => Ok(game),
                }
            }
        }
    }
}

impl<'a> Terms<'a> {
    pub fn new(reading: &'a Reading) -> Terms<'a> {
        Terms {
            size: reading.size,
            notation: reading.notation,
            form: reading.form,
            first: reading.first.as_deref(),
            mover: reading.mover.as_deref(),
        }
    }

    /// The game in `text`, in whichever form it is. Scores may follow its moves unless it `is_alone`.
    pub fn text(self, text: &str, is_alone: bool, clues: &mut Clues) -> Result<Game, String> {
        self.read(text, is_alone, None, clues)
    }

    fn read(
        self,
        text: &str,
        is_alone: bool,
        mover: Option<&(String, bool)>,
        clues: &mut Clues,
    ) -> Result<Game, String> {
        let (size, text) = (self.size, without_result(text));
        let is_packed = text.bytes().all(|byte| byte.is_ascii_digit())
            && text.len() < size.cells() - 2
            && (text.len() <= 3 * size.height() || text.contains(['3', '4']));
        let is_spelled = is_packed || matches!(self.form, Form::Moves | Form::Pons | Form::Fen);
        if self.form == Form::Fen && !text.contains('/') {
            return Err("a FEN has rows with / between".to_owned());
        } else if is_spelled {
            return self.spelled(text, is_alone || is_packed || self.form != Form::Fen, clues);
        }
        // Whatever dresses a board, its first cell is not taken for a move.
        let is_fen =
            || text.contains('/') && self.spelled(text, is_alone, &mut Clues::default()).is_ok();
        match (text.len() > 3 * size.height() && !is_fen())
            .then(|| Rectangle::of_text(text, size))
            .flatten()
        {
            Some(board) => board.read(self, mover, clues).map(Game::new),
            None if matches!(self.form, Form::Auto | Form::Scored | Form::Table) => {
                self.spelled(text, is_alone, clues)
            }
            None => Err(format!("this is no board of {} cells in three symbols", size.cells())),
        }
    }
}
