//! What a session remembers between commands.

use quatre_board::notation::{self, Notation};
use quatre_board::{Game, Position, Size};

use super::command::Dialect;
use super::go::Search;
use quatre_engine::Engine;

/// The engine, the position, and how the host spells things.
pub struct Context {
    pub engine: Engine,
    pub dialect: Dialect,
    pub notation: Notation,
    /// The notation to go back to, while `UCI_Variant` has chosen drops.
    pub before_variant: Option<Notation>,
    /// Whether `bestmove` names the reply to ponder on.
    pub ponders: bool,
    /// Whether `info` has the chances.
    pub shows_chances: bool,
    /// `UCI_Elo`, whether or not the strength is limited to it.
    pub elo: u32,
    /// The name of the bot that chooses the moves, if the engine does not.
    pub bot: Option<String>,
    /// The `go` that has not been answered yet.
    pub search: Option<Search>,
    /// The board of `startpos`.
    size: Size,
    /// None after a refused position.
    position: Option<Position>,
}

impl Context {
    pub const DEFAULT_ELO: u32 = 1000;

    /// A session on the empty board of `size`.
    pub fn new(engine: Engine, size: Size) -> Context {
        engine.solver().prepare(size);
        let (dialect, notation, position) =
            (Dialect::Uci, Notation::FromOne, Some(Position::new(size)));
        Context {
            engine,
            dialect,
            notation,
            before_variant: None,
            elo: Context::DEFAULT_ELO,
            bot: None,
            search: None,
            ponders: false,
            shows_chances: false,
            size,
            position,
        }
    }

    /// The board of `startpos`.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Changes that board, which starts a new game.
    pub fn set_size(&mut self, size: Size) {
        if std::mem::replace(&mut self.size, size) != size {
            self.new_game();
        }
    }

    /// Goes back to the empty board.
    pub fn new_game(&mut self) {
        self.accept(Position::new(self.size));
    }

    /// The position that commands are about.
    pub fn position(&self) -> Result<Position, String> {
        self.position.ok_or("there is no position: the last one was refused".to_owned())
    }

    /// Leaves no position.
    pub fn refuse_position(&mut self) {
        self.position = None;
    }

    /// Sets the position, or leaves none.
    pub fn set_position(&mut self, fen: Option<&str>, moves: &str) -> Result<(), String> {
        self.refuse_position();
        // A host pastes whatever its openings file holds after `fen`.
        let start = notation::parse(fen.unwrap_or_default(), self.size, self.notation);
        self.position = Some(start.map_err(|error| error.to_string())?.position());
        self.extend(moves)
    }

    /// Plays on from the position, or leaves none.
    pub fn extend(&mut self, moves: &str) -> Result<(), String> {
        let mut game = Game::new(self.position()?);
        self.refuse_position();
        self.notation.read(moves, &mut game).map_err(|error| error.to_string())?;
        self.accept(game.position());
        Ok(())
    }

    fn accept(&mut self, position: Position) {
        // Another board needs an empty table, which is better made now than on the clock.
        self.engine.solver().prepare(position.size());
        self.position = Some(position);
    }
}
