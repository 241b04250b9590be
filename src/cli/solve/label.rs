//! What is found out about one position, and how it is printed.

use quatre::internal::board::Game;
use quatre::internal::board::notation::{self, Notation, fen};
use quatre::internal::search::{Bounds, Budget, Stopped};
use quatre::internal::solver::{Goal, Solver};
use quatre::{Outcome, Position, Score, Size};
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The position and its score
    Text,
    /// A table that adds the outcome, the plies to the end and the best moves
    Csv,
    /// The same as one JSON object a line
    Jsonl,
}

/// What is asked of every position.
#[derive(Clone, Copy)]
pub struct Labeller {
    pub weak: bool,
    pub all: bool,
    pub format: Format,
    pub notation: Notation,
    /// The board of the header, and of a position that is printed as moves.
    pub size: Size,
}

#[derive(Serialize)]
struct Label {
    position: String,
    score: i32,
    /// For the mover.
    outcome: &'static str,
    winner: Option<String>,
    plies_to_end: Option<usize>,
    best_moves: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<Vec<Option<i32>>>,
}

impl Labeller {
    /// What comes before the first label.
    pub fn header(&self) -> String {
        let columns =
            (1..=self.size.width()).filter(|_| self.all).map(|column| format!(",column_{column}"));
        let header = format!(
            "position,score,outcome,winner,plies_to_end,best_moves{}\n",
            columns.collect::<String>()
        );
        if self.format == Format::Csv { header } else { String::new() }
    }

    /// Why `game` gets no label, if there is a reason.
    pub fn objection(&self, game: &Game) -> Option<String> {
        let (position, width) = (game.position(), game.size().width());
        if let Some(outcome) = position.outcome() {
            return Some(format!("the game is over: {outcome} on move {}", position.plies()));
        }
        let is_misfit = self.all && self.format == Format::Csv && width != self.size.width();
        is_misfit.then(|| format!("a board of {width} columns does not fit this table: say --size"))
    }

    /// The line for `game`, which is not over.
    pub fn label(
        &self,
        solver: &Solver,
        game: &Game,
        budget: &Budget,
        progress: &mut dyn FnMut(Bounds),
    ) -> Result<String, Stopped> {
        let position = game.position();
        let name = if game.size() == self.size {
            notation::write(game, self.notation)
        } else {
            fen::write(&position)
        };
        let goal = if self.weak { Goal::Result } else { Goal::Exact };
        let number = |score: Score| if self.weak { score.value().signum() } else { score.value() };
        let mut columns = vec![None; position.size().width()];
        for (column, child) in position.children().filter(|_| self.all) {
            columns[column.index()] =
                Some(number(-solver.solve(&child, goal, budget, &mut |b| progress(-b))?.lower));
        }
        if self.format == Format::Text && self.all {
            let words = columns
                .iter()
                .map(|score| score.map_or(" -".to_owned(), |score| format!(" {score}")));
            return Ok(format!("{name}{}\n", words.collect::<String>()));
        }
        let score = solver.solve(&position, goal, budget, progress)?.lower;
        if self.format == Format::Text {
            return Ok(format!("{name} {}\n", number(score)));
        }
        let label = Label {
            position: name,
            score: number(score),
            outcome: ["loss", "draw", "win"][(score.value().signum() + 1) as usize],
            winner: if let Outcome::Win(player) = score.outcome(&position) {
                Some(player.to_string())
            } else {
                None
            },
            plies_to_end: (!self.weak).then(|| score.plies_to_end(&position)),
            best_moves: self.best_moves(solver, &position, score, budget)?,
            columns: self.all.then_some(columns),
        };
        Ok(if self.format == Format::Csv { label.csv() } else { label.json() })
    }

    fn best_moves(
        &self,
        solver: &Solver,
        position: &Position,
        score: Score,
        budget: &Budget,
    ) -> Result<Vec<String>, Stopped> {
        let columns = solver.best_moves(
            position,
            score,
            if self.weak { Goal::Result } else { Goal::Exact },
            budget,
        )?;
        Ok(columns.into_iter().map(|column| self.notation.spell(position, column)).collect())
    }
}

impl Label {
    fn json(&self) -> String {
        serde_json::to_string(self).expect("a label is plain data") + "\n"
    }

    /// No field is a user's text, and only a list of moves can hold a comma.
    fn csv(self) -> String {
        let Label { position, score, outcome, winner, plies_to_end, best_moves, columns } = self;
        let position = if position.contains(',') { format!("\"{position}\"") } else { position };
        let plies = plies_to_end.map_or(String::new(), |plies| plies.to_string());
        let columns = columns
            .into_iter()
            .flatten()
            .map(|score| score.map_or(",".to_owned(), |score| format!(",{score}")));
        let (winner, best, columns) =
            (winner.unwrap_or_default(), best_moves.join(" "), columns.collect::<String>());
        format!("{position},{score},{outcome},{winner},{plies},{best}{columns}\n")
    }
}
