//! A game in progress, and all that its players can do, whatever shows it.

use std::time::Duration;

use quatre::study::review;
use quatre::{
    Budget, Column, Engine, Game, Goal, IllegalMove, Level, Limits, Notation, Outcome, Player,
    Request, Score, Stop, Value,
};

/// A review gets this many times as long as a move.
const REVIEW_MOVES: u32 = 5;

/// The game and its players.
pub struct Sitting {
    engine: Engine,
    pub game: Game,
    /// The moves that came with the start position.
    given: usize,
    /// The computer's colour, unless two people play.
    pub computer: Option<Player>,
    pub notation: Notation,
    time: Duration,
    /// Ends any thought at once.
    pub stop: Stop,
}

impl Sitting {
    pub fn new(
        engine: Engine,
        game: Game,
        computer: Option<Player>,
        notation: Notation,
        time: Duration,
    ) -> Sitting {
        Sitting {
            engine,
            given: game.moves().len(),
            game,
            computer,
            notation,
            time,
            stop: Stop::new(),
        }
    }

    pub fn level(&mut self) -> &mut Level {
        &mut self.engine.settings().level
    }

    pub fn is_over(&self) -> bool {
        self.game.position().outcome().is_some()
    }

    pub fn is_computers_turn(&self) -> bool {
        !self.is_over() && self.computer == Some(self.game.position().mover())
    }

    pub fn play(&mut self, column: Column) -> Result<(), IllegalMove> {
        self.game.play(column)
    }

    fn think(&mut self) -> Option<(Column, Value)> {
        let limits = Limits::new().time(self.time);
        let report =
            self.engine.search_with(&self.game.position(), &limits, &self.stop, &mut |_| ())?;
        Some((report.best_move(), report.value()))
    }

    /// Makes the computer's move, and says which.
    pub fn computer_move(&mut self) -> String {
        let (column, _) = self.think().expect("the game is not over");
        let word = self.notation.spell(&self.game.position(), column);
        self.play(column).expect("the engine plays legal moves");
        format!("The computer plays {word}.")
    }

    /// The move of the top level, and what it leads to.
    pub fn hint(&mut self) -> Option<(Column, String)> {
        let level = std::mem::replace(self.level(), Level::PERFECT);
        let traps = std::mem::take(&mut self.engine.settings().traps);
        let found = self.think();
        (*self.level(), self.engine.settings().traps) = (level, traps);
        let (column, value) = found?;
        let prospect = match value {
            Value::Win(1) => "wins now".to_owned(),
            Value::Win(plies) | Value::WinWithin(plies) => {
                format!("wins within {} moves", plies.div_ceil(2))
            }
            Value::Loss(_) | Value::LossWithin(_) => "holds out longest".to_owned(),
            Value::Draw => "draws".to_owned(),
            _ => "looks best".to_owned(),
        };
        Some((
            column,
            format!("Hint: {} {prospect}.", self.notation.spell(&self.game.position(), column)),
        ))
    }

    fn budget(&self, moves: u32) -> Budget {
        Budget::new().with_stop(&self.stop).with_time(self.time * moves)
    }

    /// The exact score of each column, or why there are none.
    pub fn scores(&self) -> Result<Vec<Option<Score>>, &'static str> {
        let request = Request::new(Goal::Exact).columns(true);
        let label = self.engine.solver().label(&self.game.position(), request, &self.budget(1));
        let scores = label.columns.iter().map(|bounds| bounds.and_then(|bounds| bounds.exact()));
        label
            .is_complete
            .then(|| scores.collect())
            .ok_or("This position is too hard to solve in time.")
    }

    /// Takes back a person's last move, and any reply. Says whether there was one.
    pub fn undo(&mut self) -> &'static str {
        let movers =
            self.game.positions().map(|position| position.mover()).take(self.game.moves().len());
        let own =
            movers.enumerate().skip(self.given).filter(|&(_, mover)| self.computer != Some(mover));
        own.last().map_or("There is no move to take back.", |(index, _)| {
            self.rewind(index);
            "Move taken back."
        })
    }

    fn rewind(&mut self, moves: usize) {
        while self.game.moves().len() > moves {
            self.game.undo();
        }
    }

    /// Starts again, with the colours swapped.
    pub fn rematch(&mut self) {
        self.rewind(self.given);
        self.computer = self.computer.map(Player::opponent);
    }

    pub fn review(&self) -> String {
        let review =
            review(self.engine.solver(), &self.game, 0, u64::MAX, &self.budget(REVIEW_MOVES));
        review.to_text(self.notation)
    }

    /// The moves, as `quatre review` and `quatre play` take them.
    pub fn record(&self) -> String {
        format!("Moves: {}", self.game.write(self.notation))
    }

    /// Whose turn it is, or how the game ended.
    pub fn status(&self) -> String {
        let name = |player| if player == Player::Red { "Red (x)" } else { "Yellow (o)" };
        let mover = self.game.position().mover();
        match (self.game.position().outcome(), self.computer) {
            (Some(Outcome::Draw), _) => "It is a draw.".to_owned(),
            (Some(Outcome::Win(player)), None) => format!("{} wins.", name(player)),
            (Some(Outcome::Win(player)), Some(own)) if player == own => {
                format!("{} wins: the computer has won.", name(player))
            }
            (Some(Outcome::Win(player)), Some(_)) => {
                format!("{} wins: you have won!", name(player))
            }
            (None, None) => format!("{} to move.", name(mover)),
            (None, Some(own)) if mover == own => "The computer is thinking...".to_owned(),
            (None, Some(_)) => format!("{} to move: your turn.", name(mover)),
        }
    }
}
