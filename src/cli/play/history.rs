//! A game that can be stepped through, and left for a variation.

use quatre::{Column, Game, IllegalMove};

/// The game being played, and the place in it, or in a variation from it, that is on the screen.
pub struct History {
    main: Game,
    shown: Game,
    /// The moves that the user has stepped back over. The last element is the next move forward.
    ahead: Vec<Column>,
    /// The number of moves that came with the start position. Taking back never removes these from the game.
    given: usize,
}

impl History {
    /// Starts a history that shows the last position of `game`.
    pub fn new(game: Game) -> History {
        History { given: game.moves().len(), shown: game.clone(), main: game, ahead: Vec::new() }
    }

    pub fn main(&self) -> &Game {
        &self.main
    }

    pub fn shown(&self) -> &Game {
        &self.shown
    }

    /// Returns the game as it was given on the command line, without the moves played since.
    pub fn given(&self) -> Game {
        let mut game = self.main.clone();
        while game.moves().len() > self.given {
            game.undo();
        }
        game
    }

    /// Tells whether the last position of the game is shown, so that a move continues the game and starts no variation.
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

    /// Steps back one move, and returns whether there was one.
    pub fn back(&mut self) -> bool {
        self.shown.undo().map(|column| self.ahead.push(column)).is_some()
    }

    /// Steps forward one move, in the variation if one is shown and otherwise in the game. Returns whether there was a move.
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

    /// Steps back, and removes the move from the game if it was the last one and did not come with the start position.
    pub fn take_back(&mut self) -> bool {
        if self.is_at_end() && self.main.moves().len() > self.given {
            self.main.undo();
        }
        self.back()
    }

    /// Steps back to the start of the game, and returns whether the board changed.
    pub fn rewind(&mut self) -> bool {
        std::iter::from_fn(|| self.back().then_some(())).count() > 0
    }

    /// Goes back to where a variation began, or otherwise forward to the end of the game. Returns whether the board changed.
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
