//! What a session remembers between commands.

use quatre_board::{Game, Notation, Position, Size};
use quatre_engine::Engine;

use super::command::Dialect;

/// The state that commands work on: the engine, the current position, and the protocol's own options.
pub struct Context {
    pub engine: Engine,
    pub dialect: Dialect,
    pub notation: Notation,
    /// The move notation to restore when the host changes the option `UCI_Variant` from `cfour`, which imposes its own notation.
    pub before_variant: Option<Notation>,
    /// Whether `bestmove` names the reply to ponder on.
    pub ponders: bool,
    /// Whether `info` lines show the chances of a win, a draw and a loss (`UCI_ShowWDL`).
    pub shows_chances: bool,
    /// The value of `UCI_Elo`, which is kept even while `UCI_LimitStrength` is off.
    pub elo: u32,
    /// The name of the [`Bot`](super::Bot), if one chooses the moves in place of the engine.
    pub bot: Option<String>,
    /// The board of `startpos`.
    size: Size,
    /// The current position, or `None` if the last one was refused.
    position: Option<Position>,
}

impl Context {
    pub const DEFAULT_ELO: u32 = 1000;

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
            ponders: false,
            shows_chances: false,
            size,
            position,
        }
    }

    /// Returns the board size of `startpos`.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Sets the board size of `startpos`. A different size starts a new game.
    pub fn set_size(&mut self, size: Size) {
        if std::mem::replace(&mut self.size, size) != size {
            self.new_game();
        }
    }

    /// Goes back to the empty board.
    pub fn new_game(&mut self) {
        self.accept(Position::new(self.size));
    }

    /// Returns the current position, or an error if the last one was refused.
    pub fn position(&self) -> Result<Position, String> {
        self.position.ok_or("there is no position: the last one was refused".to_owned())
    }

    /// Forgets the current position, so that no later command answers for a position that the host did not mean.
    pub fn refuse_position(&mut self) {
        self.position = None;
    }

    /// Sets the position after `moves` from `fen`, or from the empty board. An error leaves no current position.
    pub fn set_position(&mut self, fen: Option<&str>, moves: &str) -> Result<(), String> {
        self.refuse_position();
        // A host pastes whatever its openings file holds after `fen`.
        let start = Game::parse(fen.unwrap_or_default(), self.size, self.notation);
        self.position = Some(start.map_err(|error| error.to_string())?.position());
        self.extend(moves)
    }

    /// Plays `moves` from the current position. An error leaves no current position.
    pub fn extend(&mut self, moves: &str) -> Result<(), String> {
        let mut game = Game::new(self.position()?);
        self.refuse_position();
        self.notation.read(moves, &mut game).map_err(|error| error.to_string())?;
        self.accept(game.position());
        Ok(())
    }

    fn accept(&mut self, position: Position) {
        // A new board size needs an empty transposition table. Clearing it now keeps that time off the clock.
        self.engine.solver().prepare(position.size());
        self.position = Some(position);
    }
}
