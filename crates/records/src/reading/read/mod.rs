//! The third step of reading: turns a field into a game. A field that can be read in two ways is refused, unless the file's other
//! records rule one way out.

mod board;
mod moves;
mod terms;

pub use board::{MAX_EXTRAS, Rectangle};
pub use moves::{RESULTS, fields, without_result};
use quatre_board::{Game, Notation, Player, Size};
use quatre_platform::message;
use quatre_platform::text::{Message, quoted};
pub use terms::{Clues, Terms, colour};

use super::settings::{Form, Reading};

/// The part of a record that describes its position, before it is interpreted.
pub enum Content {
    /// Text with moves, a FEN or a board, and whether the position is alone in the text. If it is not, scores may follow.
    Text(String, bool),
    Board(Rectangle),
    Game(Game),
    /// Several descriptions of one position, each with the name of its field. They must agree.
    Either(Vec<(String, Content)>),
}

/// The part of a record that describes its position, with the board's size and the players that the record states.
pub struct Field {
    pub content: Result<Content, Message>,
    pub size: Size,
    /// The symbol of the player to move, and whether that is certain. A field named `turn`, for example, may mean something else.
    pub mover: Option<(String, bool)>,
    /// The symbol of the player who began.
    pub first: Option<String>,
    /// Whether the position stands among other fields, none of which is a score.
    pub is_unscored_row: bool,
}

impl Field {
    pub fn new(content: Result<Content, Message>, size: Size) -> Field {
        Field { content, size, mover: None, first: None, is_unscored_row: false }
    }

    /// Reads the field's game, using the `clues` from the file's other records and adding to them.
    pub fn read(&self, reading: &Reading, clues: &mut Clues) -> Result<Game, Message> {
        let first = reading.first.as_deref().or(self.first.as_deref());
        let content = self.content.as_ref()?;
        let game =
            self.game(content, Terms { size: self.size, first, ..Terms::new(reading) }, clues)?;
        // A FEN's letters are fixed, so a flag that says otherwise cannot be obeyed.
        let players =
            [(&reading.first, game.start().first()), (&reading.mover, game.start().mover())];
        let is_denied = |(said, player): (&Option<String>, Player)| {
            said.as_deref().and_then(colour) == Some(player.opponent())
        };
        match content {
            Content::Text(text, _)
                if players.into_iter().any(is_denied)
                    && text.contains('/')
                    && Game::parse_from(
                        text,
                        game.start(),
                        reading.notation.unwrap_or_default(),
                    )
                    .is_ok() =>
            {
                Err(message!(
                    "{player} began in this FEN: --first or --mover contradicts that",
                    player = game.start().first()
                ))
            }
            _ => Ok(game),
        }
    }

    fn game(
        &self,
        content: &Content,
        terms: Terms<'_>,
        clues: &mut Clues,
    ) -> Result<Game, Message> {
        match content {
            Content::Game(game) => Ok(game
                .clone()
                .with_first(terms.first.and_then(colour).unwrap_or(game.start().first()))),
            Content::Board(board) => board.read(terms, self.mover.as_ref(), clues).map(Game::new),
            Content::Text(text, is_alone) => {
                terms.read(text, *is_alone, self.mover.as_ref(), clues)
            }
            Content::Either(all) => {
                // A spreadsheet that takes moves for a number rounds them to 15 digits, and drops leading zeros.
                let may_be_changed = |(_, content): &(String, Content)| {
                    matches!(content, Content::Text(text, _) if text.replace(',', ".").parse::<f64>().is_ok()
                        && (text.len() >= 15 || text.contains(',') || terms.notation == Some(Notation::FromZero)))
                };
                let mut games: Vec<_> = all
                    .iter()
                    .map(|(key, content)| (key, self.game(content, terms, clues)))
                    .collect();
                // Prefer moves to a board, since moves also give the order of play.
                games.sort_by_key(|(_, game)| {
                    game.as_ref().map_or(2, |game| usize::from(game.moves().is_empty()))
                });
                let yellows = |(_, game): &(_, Result<Game, _>)| {
                    game.as_ref().is_ok_and(|game| game.start().first() == Player::Yellow)
                };
                let first = if games.iter().any(yellows) { Player::Yellow } else { Player::Red };
                let mut games = games.into_iter();
                let (key, game) = games.next().ok_or_else(|| message!("no key has a position"))?;
                let game = game?;
                match games.find(|(_, other)| {
                    other.as_ref().is_ok_and(|other| {
                        other.position().with_first(game.start().first()) != game.position()
                    })
                }) {
                    Some((other, fen)) if other == "fen" && all.iter().any(may_be_changed) => fen,
                    Some((other, _)) => Err(message!(
                        "the position may be under {text} or {other}: name one with --column",
                        text = quoted(key),
                        other = quoted(other)
                    )),
                    // Moves do not show their colours, but a board beside them does.
                    None => Ok(game.with_first(first)),
                }
            }
        }
    }
}

impl Terms<'_> {
    /// Reads the game in `text`, whether it is moves, a FEN or a board. Scores may follow the moves unless `is_alone` is set.
    pub fn text(self, text: &str, is_alone: bool, clues: &mut Clues) -> Result<Game, Message> {
        self.read(text, is_alone, None, clues)
    }

    fn read(
        self,
        text: &str,
        is_alone: bool,
        mover: Option<&(String, bool)>,
        clues: &mut Clues,
    ) -> Result<Game, Message> {
        let (size, text) = (self.size, without_result(text));
        let is_packed = text.bytes().all(|byte| byte.is_ascii_digit())
            && text.len() < size.cells() - 2
            && (text.len() <= 3 * size.height() || text.contains(['3', '4']));
        let is_spelled = is_packed || matches!(self.form, Form::Moves | Form::Pons | Form::Fen);
        if self.form == Form::Fen && !text.contains('/') {
            return Err(message!("a FEN has rows with / between"));
        } else if is_spelled {
            return self.spelled(text, is_alone || is_packed || self.form != Form::Fen, clues);
        }
        // Try a board before moves, so that a board's first cell is never taken for a move.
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
            None => Err(message!(
                "this is no board of {cells} cells in three symbols",
                cells = size.cells()
            )),
        }
    }
}
