//! The state of `quatre play` and the actions on it, shared by the full-screen and the line-by-line interface.

use std::time::Duration;

use quatre::study::{explain, review};
use quatre::{
    Budget, Column, Contradiction, Engine, Game, Goal, IllegalMove, Language, Level, Limits,
    Notation, Outcome, Player, Position, Request, Score, Stop, Value, Wording,
};
use quatre_platform::message;

use super::history::History;
use super::quiz::Quiz;
use crate::cli::common::said;

/// The time for a review, as a multiple of the time for one move.
const REVIEW_MOVES: u32 = 5;

/// A game in progress, with the engine that plays and analyses it.
pub struct PlayState {
    engine: Engine,
    history: History,
    /// Whether the user is stepping through earlier moves, during which the computer does not move.
    is_browsing: bool,
    pub quiz: Option<Quiz>,
    /// The computer's colour, unless two people play.
    pub computer: Option<Player>,
    pub notation: Notation,
    /// The language of explanations and reviews.
    pub language: Language,
    time: Duration,
    /// A flag that ends any search at once when it is raised.
    pub stop: Stop,
}

impl PlayState {
    pub fn new(
        engine: Engine,
        game: Game,
        computer: Option<Player>,
        notation: Notation,
        time: Duration,
    ) -> PlayState {
        PlayState {
            engine,
            is_browsing: game.position().outcome().is_some(),
            history: History::new(game),
            quiz: None,
            computer,
            notation,
            language: Language::default(),
            time,
            stop: Stop::new(),
        }
    }

    pub fn game(&self) -> &Game {
        self.history.shown()
    }

    /// Fails if the book has turned out to be false. Call this before showing anything that the engine has found.
    pub fn check(&self) -> Result<(), Contradiction> {
        self.engine.solver().check()
    }

    pub fn level(&mut self) -> &mut Level {
        &mut self.engine.settings().level
    }

    pub fn is_over(&self) -> bool {
        self.game().position().outcome().is_some()
    }

    pub fn is_computers_turn(&self) -> bool {
        !self.is_over()
            && !self.is_browsing
            && self.computer == Some(self.game().position().mover())
    }

    /// Plays a person's move, and returns any puzzle's verdict on it. In a variation, the computer takes the other side.
    pub fn play(&mut self, column: Column) -> Result<String, IllegalMove> {
        self.history.play(column)?;
        self.is_browsing = false;
        self.computer = self.computer.map(|_| self.game().position().mover());
        Ok(self.quiz.as_mut().and_then(|quiz| quiz.judge(self.history.shown())).unwrap_or_default())
    }

    fn think(&mut self) -> Option<(Column, Value)> {
        let limits = Limits::new().time(self.time);
        let report =
            self.engine.search_with(&self.game().position(), &limits, &self.stop, &mut |_| ())?;
        Some((report.best_move(), report.value()))
    }

    /// Plays the computer's move, and returns a sentence that names it.
    pub fn computer_move(&mut self) -> String {
        let (column, _) = self.think().expect("the game is not over");
        let word = self.notation.spell(&self.game().position(), column);
        self.history.play(column).expect("the engine plays legal moves");
        said(message!("The computer plays {word}.", word))
    }

    /// Returns the move that the strongest level would play, and a sentence with its value. A finished game has no hint.
    pub fn hint(&mut self) -> Option<(Column, String)> {
        self.quiz.iter_mut().for_each(Quiz::give_away);
        let level = std::mem::replace(self.level(), Level::PERFECT);
        let traps = std::mem::take(&mut self.engine.settings().traps);
        let found = self.think();
        (*self.level(), self.engine.settings().traps) = (level, traps);
        let (column, value) = found?;

        let word = self.notation.spell(&self.game().position(), column);
        let value = value.said(Wording::new(self.notation, self.language));
        Some((column, said(message!("Hint: {word} {value}.", word, value))))
    }

    fn budget(&self, moves: u32) -> Budget {
        Budget::new().with_stop(&self.stop).with_time(self.time * moves)
    }

    /// Returns the exact score of each column, or a sentence that says why there are no scores.
    pub fn scores(&self) -> Result<Vec<Option<Score>>, String> {
        let request = Request::new(Goal::Exact).columns(true);
        let label = self.engine.solver().label(&self.game().position(), request, &self.budget(1));
        let scores = label.columns.iter().map(|bounds| bounds.and_then(|bounds| bounds.exact()));
        let scores = label.is_complete.then(|| scores.collect());
        scores.ok_or_else(|| said(message!("This position is too hard to solve in time.")))
    }

    /// Explains the result of the shown position or, if `about_last` is set, what the person's last move did.
    pub fn explain(&mut self, about_last: bool) -> String {
        self.quiz.iter_mut().for_each(Quiz::give_away);
        let is_own = |(position, _): &(Position, Column)| {
            self.is_browsing || self.computer != Some(position.mover())
        };
        let last =
            self.game().positions().zip(self.game().moves().iter().copied()).filter(is_own).last();
        let (position, played) = last
            .filter(|_| about_last)
            .map_or((self.game().position(), None), |(position, column)| (position, Some(column)));
        let explanation = explain(self.engine.solver(), &position, played, &self.budget(1))
            .expect("the move was played");
        crate::cli::explain::text(&explanation, Wording::new(self.notation, self.language))
    }

    /// Takes back the person's last move and any reply, or a single move of a game that was given. Returns the message to show.
    pub fn undo(&mut self) -> String {
        let given = self.history.given();
        let was_played = !given.moves().starts_with(self.game().moves());
        if !self.history.take_back() {
            return said(message!("There is no move to take back."));
        }
        if was_played
            && self.computer == Some(self.game().position().mover())
            && *self.game() != given
        {
            self.history.take_back();
        }
        self.is_browsing = !self.history.is_at_end();
        said(message!("Move taken back."))
    }

    /// Moves through the game by `step`, which returns whether it could move. Returns the message to show.
    pub fn browse(&mut self, step: impl FnOnce(&mut History) -> bool) -> String {
        let has_moved = step(&mut self.history);
        self.is_browsing = !self.history.is_at_end() && (has_moved || self.is_browsing);
        if self.history.is_at_end() && has_moved {
            self.computer = self.computer.map(|_| self.game().position().mover().opponent());
        }
        if has_moved { String::new() } else { said(message!("There is no further move.")) }
    }

    /// Starts the next puzzle, or restarts the game with the colours swapped. Returns `false` if no further puzzle is found.
    pub fn rematch(&mut self) -> bool {
        let (given, budget) = (self.history.given(), Budget::new().with_stop(&self.stop));
        let game = match &mut self.quiz {
            Some(quiz) => quiz.pose(self.engine.solver(), given.size(), &budget),
            None if given.position().outcome().is_some() => Some(Game::new(given.start())),
            None => Some(given),
        };
        let Some(game) = game else { return false };
        let waiting = game.position().mover().opponent();
        self.computer =
            self.computer.map(|own| if self.quiz.is_some() { waiting } else { own.opponent() });
        (self.history, self.is_browsing) = (History::new(game), false);
        true
    }

    pub fn review(&self) -> String {
        let game = if self.history.is_variation() { self.game() } else { self.main() };
        let review = review(self.engine.solver(), game, 0, u64::MAX, &self.budget(REVIEW_MOVES));
        review.to_text(Wording::new(self.notation, self.language))
    }

    /// Returns a line with the game's moves, in the form that `quatre review` and `quatre play` read.
    pub fn record(&self) -> String {
        said(message!("Moves: {moves}", moves = self.main().write(self.notation)))
    }

    /// Returns a line with the moves, which also says where the shown board is if it is not at the end of the game.
    pub fn place(&self) -> String {
        match (self.history.is_at_end(), self.history.is_variation()) {
            (true, _) => self.record(),
            (_, true) => {
                said(message!("Variation: {moves}", moves = self.game().write(self.notation)))
            }
            _ => said(message!(
                "Move {at} of {all}: {moves}",
                at = self.game().moves().len(),
                all = self.main().moves().len(),
                moves = self.main().write(self.notation)
            )),
        }
    }

    /// Returns the whole game, even while an earlier position or a variation is shown.
    pub fn main(&self) -> &Game {
        self.history.main()
    }

    /// Returns a sentence that says whose turn it is, or how the game ended.
    pub fn status(&self) -> String {
        let name = |player| {
            if player == Player::Red { message!("Red (x)") } else { message!("Yellow (o)") }
        };
        let mover = self.game().position().mover();
        said(
            match (self.game().position().outcome(), self.computer.filter(|_| !self.is_browsing)) {
                (Some(Outcome::Draw), _) => message!("It is a draw."),
                (Some(Outcome::Win(player)), None) => message!("{name} wins.", name = name(player)),
                (Some(Outcome::Win(player)), Some(own)) if player == own => {
                    message!("{name} wins: the computer has won.", name = name(player))
                }
                (Some(Outcome::Win(player)), Some(_)) => {
                    message!("{name} wins: you have won!", name = name(player))
                }
                (None, None) => message!("{name} to move.", name = name(mover)),
                (None, Some(own)) if mover == own => message!("The computer is thinking..."),
                (None, Some(_)) => message!("{name} to move: your turn.", name = name(mover)),
            },
        )
    }
}
