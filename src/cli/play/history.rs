//! A game that can be stepped through, and left for a variation.

use quatre::{Column, Game, IllegalMove};

/// The game, and the moves to the board that is shown.
pub struct History {
    main: Game,
    shown: Game,
    /// The moves of the shown line that were stepped back over, the next one last.
    ahead: Vec<Column>,
    /// The moves that came with the start position. No take-back removes them from the game.
    given: usize,
}

impl History {
    /// The end of `game`.
    pub fn new(game: Game) -> History {
        History { given: game.moves().len(), shown: game.clone(), main: game, ahead: Vec::new() }
    }

    pub fn main(&self) -> &Game {
        &self.main
    }

    pub fn shown(&self) -> &Game {
        &self.shown
    }

    /// The game as it was given.
    pub fn given(&self) -> Game {
        let mut game = self.main.clone();
        while game.moves().len() > self.given {
            game.undo();
        }
        game
    }

    /// Whether a move here goes on with the game itself.
    pub fn is_at_end(&self) -> bool {
        self.shown == self.main
    }

    pub fn is_variation(&self) -> bool {
        !self.main.moves().starts_with(self.shown.moves())
    }

    pub fn play(&mut self, column: Column) -> Result<(), IllegalMove> {
        let was_at_end = self.is_at_end();
        self.shown.play(column)?;
        self.ahead.clear();
        if was_at_end {
            self.main = self.shown.clone();
        }
        Ok(())
    }

    /// Shows one move less. Returns whether there was one.
    pub fn back(&mut self) -> bool {
        self.shown.undo().map(|column| self.ahead.push(column)).is_some()
    }

    /// Shows one move more: of the game where the board is in it, and else of the variation.
    pub fn forward(&mut self) -> bool {
        let own = self.ahead.pop();
        let next = if self.is_variation() {
            own
        } else {
            self.main.moves().get(self.shown.moves().len()).copied()
        };
        if next != own {
            self.ahead.clear();
        }
        next.is_some_and(|column| self.shown.play(column).is_ok())
    }

    /// Steps back, and removes the move from the game if it was the last and was not given.
    pub fn take_back(&mut self) -> bool {
        if self.is_at_end() && self.main.moves().len() > self.given {
            self.main.undo();
        }
        self.back()
    }

    /// Goes to the start. Returns whether that is a change.
    pub fn rewind(&mut self) -> bool {
        std::iter::from_fn(|| self.back().then_some(())).count() > 0
    }

    /// Leaves a variation for where it began, or else goes to the end of the game. Returns the same.
    pub fn return_to_game(&mut self) -> bool {
        let was_at_end = self.is_at_end();
        if !self.is_variation() {
            self.shown = self.main.clone();
        }
        while self.is_variation() {
            self.back();
        }
        !was_at_end
    }
}
