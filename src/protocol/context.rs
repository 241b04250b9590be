//! What a session remembers between commands.

use quatre_board::{Game, Notation, Position, Size};
use quatre_engine::Engine;
use quatre_wording::{Wording, say};

use super::command::Dialect;

/// The state that commands work on: the engine, the current position, and the protocol's own options.
pub struct Context {
    pub engine: Engine,
    pub dialect: Dialect,
    /// The notation of moves, and the language of sentences.
    pub wording: Wording,
    /// The move notation to restore when the host changes the option `UCI_Variant` from `cfour`, which imposes its own notation.
    pub before_variant: Option<Notation>,
    /// Whether `bestmove` names the reply to ponder on.
    pub ponders: bool,
    /// Whether `info` lines show the chances of a win, a draw and a loss (`UCI_ShowWDL`).
    pub shows_chances: bool,
    /// Whether `go` searches at full strength, whatever the level (`UCI_AnalyseMode`).
    pub analyses: bool,
    /// The value of `UCI_Elo`, which is kept even while `UCI_LimitStrength` is off.
    pub elo: u32,
    /// The name of the [`Bot`](super::Bot), if one chooses the moves in place of the engine.
    pub bot: Option<String>,
    /// The position of `startpos`.
    start: Position,
    /// The current game, or `None` if the last position was refused.
    game: Option<Game>,
}

impl Context {
    pub const DEFAULT_ELO: u32 = 1000;

    pub fn new(mut engine: Engine, start: Position) -> Context {
        engine.solver().prepare(start.size());
        engine.settings().whole_lines = true;
        Context {
            engine,
            dialect: Dialect::Uci,
            wording: Wording::default(),
            before_variant: None,
            elo: Context::DEFAULT_ELO,
            bot: None,
            ponders: false,
            shows_chances: false,
            analyses: false,
            start,
            game: Some(Game::new(start)),
        }
    }

    /// Returns the position of `startpos`.
    pub fn start(&self) -> Position {
        self.start
    }

    /// Returns the board size of `startpos`.
    pub fn size(&self) -> Size {
        self.start.size()
    }

    /// Sets the position of `startpos`. A different one starts a new game.
    pub fn set_start(&mut self, start: Position) {
        if std::mem::replace(&mut self.start, start) != start {
            self.new_game();
        }
    }

    /// Goes back to `startpos`.
    pub fn new_game(&mut self) {
        self.accept(Game::new(self.start));
    }

    /// Returns the current game, or an error if the last position was refused.
    pub fn game(&self) -> Result<&Game, String> {
        self.game
            .as_ref()
            .ok_or_else(|| say!(self.wording, "there is no position: the last one was refused"))
    }

    /// Forgets the current position, so that no later command answers for a position that the host did not mean.
    pub fn refuse_position(&mut self) {
        self.game = None;
    }

    /// Sets the position after `moves` from `fen`, or from `startpos`. An error leaves no current position.
    pub fn set_position(&mut self, fen: Option<&str>, moves: &str) -> Result<(), String> {
        self.refuse_position();
        // A host pastes whatever its openings file holds after `fen`.
        let game = Game::parse_from(fen.unwrap_or_default(), self.start, self.wording.notation);
        self.game = Some(game.map_err(|error| self.wording.said(error))?);
        self.extend(moves)
    }

    /// Plays `moves` from the current position. An error leaves no current position.
    pub fn extend(&mut self, moves: &str) -> Result<(), String> {
        let (mut game, mut more) = (self.game()?.clone(), Game::new(self.game()?.position()));
        self.refuse_position();
        self.wording.notation.read(moves, &mut more).map_err(|error| self.wording.said(error))?;
        more.moves().iter().for_each(|&column| game.play(column).expect("it was legal"));
        self.accept(game);
        Ok(())
    }

    /// Takes back `count` moves. If the game has fewer, it stays as it is.
    pub fn undo(&mut self, count: u64) -> Result<(), String> {
        let mut game = self.game()?.clone();
        let (w, moves) = (self.wording, game.moves().len());
        (0..count)
            .try_for_each(|_| game.undo().map(drop))
            .ok_or_else(|| say!(w, "cannot take back {count} of {moves} moves", count, moves))?;
        self.accept(game);
        Ok(())
    }

    fn accept(&mut self, game: Game) {
        // A new board size needs an empty transposition table. Clearing it now keeps that time off the clock.
        self.engine.solver().prepare(game.size());
        self.game = Some(game);
    }
}
