//! `quatre play`: a game against the computer, or between two people.

mod history;
mod lines;
mod picture;
mod quiz;
mod screen;
mod state;
mod terminal;

use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::{Result, ensure};
use quatre::records::colour;
use quatre::{Budget, Engine, Level, Solver};
use quatre_platform::message;
use quiz::Quiz;
use state::PlayState;

use super::common::{BookArgs, EvaluationArgs, LanguageArgs, NotationArgs, between};
use super::inputs::{FormArgs, nth_game, one_game};
use super::progress::Work;
use super::puzzles::KindArgs;

#[derive(Clone, PartialEq, Eq)]
enum First {
    Human,
    Computer,
    /// The symbol that stands for the first player on the board that was given.
    Symbol(String),
}

fn first(text: &str) -> Result<First, &'static str> {
    match text.to_lowercase().as_str() {
        "human" | "me" | "you" => Ok(First::Human),
        "computer" | "engine" => Ok(First::Computer),
        _ if text.chars().count() <= 2 || colour(text).is_some() => {
            Ok(First::Symbol(text.to_owned()))
        }
        _ => Err("expected human, computer, a colour, or a symbol of the board"),
    }
}

/// Play a game in the terminal
///
/// If the input is not a terminal, it reads one move or command from each line.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quatre play
  quatre play --level 10 --first computer
  quatre play --two-players --size 8x7
  quatre play --puzzles --grade 4-6
  quatre play games.jsonl --game 3")]
pub struct Args {
    /// The start position or a game to step through, or a file that holds it [default: the empty board]
    position: Vec<String>,
    /// The computer's strength, from 1 to 10; 4 is Min-Max of four plies, and 10 is perfect
    #[arg(long, default_value_t = Level::TEXTBOOK.number(), value_parser = between(*Level::RANGE.start(), *Level::RANGE.end()))]
    level: usize,
    /// Who moves first, human or computer; or the colour that begins, or its symbol on a given board [default: human]
    #[arg(long, value_name = "WHO", value_parser = first, allow_negative_numbers = true)]
    first: Vec<First>,
    /// Two people play each other
    #[arg(long, conflicts_with = "level")]
    two_players: bool,
    /// Pose puzzles, in which the computer defends as well as possible
    #[arg(long, conflicts_with_all = ["position", "two_players", "first", "level", "game", "input", "column", "mover"])]
    puzzles: bool,
    #[command(flatten)]
    kind: KindArgs,
    #[command(flatten)]
    language: LanguageArgs,
    /// Which game of the file to show, counting from 1
    #[arg(long, value_name = "N", requires = "position", value_parser = between(1, usize::MAX))]
    game: Option<usize>,
    /// The most time for a computer's move, a hint or the scores; a bare number is milliseconds
    #[arg(long, value_name = "TIME", default_value = "2s", value_parser = super::durations::milliseconds)]
    movetime: Duration,
    /// The random seed with which the computer varies among equally good moves, and from which puzzles are made
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    evaluation: EvaluationArgs,
    #[command(flatten)]
    form: FormArgs,
    #[command(flatten)]
    spelling: NotationArgs,
    #[command(flatten)]
    book: BookArgs,
}

impl Args {
    pub fn run(mut self) -> Result<()> {
        let mut engine =
            Engine::from(self.book.solver(&mut self.spelling.board, Solver::DEFAULT_MEGABYTES)?);
        let symbol = self.first.iter().find_map(|first| {
            if let First::Symbol(symbol) = first { Some(symbol.clone()) } else { None }
        });
        ensure!(
            !self.two_players || self.first.len() == symbol.iter().len(),
            message!("with --two-players, --first can only name a symbol")
        );
        ensure!(
            self.puzzles || !self.kind.is_any(),
            message!("--grade and --reason need --puzzles")
        );
        ensure!(
            !self.puzzles || self.spelling.board.start()?.plies() == 0,
            message!("puzzles are made only on a board that begins empty")
        );
        let reading = self.form.apply(self.spelling.reading()?, &symbol);
        let game = match self.game {
            Some(number) => nth_game(self.position.join(" ").as_ref(), number, &reading)?,
            None => one_game(&self.position, &reading)?,
        };
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        engine.set_seed(seed);
        let settings = engine.settings();
        settings.level = if self.puzzles { Level::PERFECT } else { Level::new(self.level) };
        settings.evaluation = self.evaluation.chosen()?;
        settings.points = self.evaluation.points;
        (settings.variety, settings.traps) = (self.seed.is_some(), !self.puzzles);

        let mover = game.position().mover();
        let computer = (!self.two_players)
            .then(|| if self.first.contains(&First::Computer) { mover } else { mover.opponent() });
        let mut state =
            PlayState::new(engine, game, computer, self.spelling.notation(), self.movetime);
        state.language = self.language.wording(&self.spelling).language;
        if self.puzzles {
            state.quiz = Some(Quiz::new(self.kind, seed));
            let _work = Work::begin("looking for a puzzle", Budget::new());
            let is_found = state.rematch();
            state.check()?;
            ensure!(is_found, message!("no such puzzle was found"));
        }
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            screen::play(state)
        } else {
            lines::play(state)
        }
    }
}
