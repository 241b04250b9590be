//! `quatre rate`: how good an engine is.

mod levels;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use quatre::study::{Answer, DataSet, Grades, Openings, Recipe};
use quatre::{Budget, Game, Label, Pool, Position, Request, Size, Solver};
use quatre_referee::hosting::{Choice, Contestant, Entrant, Fault, House};
use quatre_referee::rating::{self, Answers, Examiner, Ladder};
use quatre_referee::tournament::fingerprint;

use super::common::{BoardArgs, between, complain};
use super::entrants::{self, EntrantArgs, HouseArgs};
use super::formats::FormatArgs;
use super::progress;
use levels::Opponents;

/// The most nodes for judging a position from a bot's own games.
const OWN_NODES: u64 = 200_000;

/// Measure an engine: the quality of its moves, its mistakes by kind, and a rating against the levels
///
/// It is asked for a move in 50 ms unless it is given a limit, and has until --timeout. An illegal, late or
/// missing answer counts as a failed one, and the run goes on.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quatre rate 'python3 bot.py'
  quatre rate --protocol kaggle submission.py
  quatre rate ./model --games 0 --concurrency 8 --out answers.jsonl
  quatre rate quatre --option Level=6 --format json")]
pub struct Args {
    /// The command that starts the engine
    engine: String,
    #[command(flatten)]
    entrant: EntrantArgs,
    /// How many positions it is asked about
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = between(1, 1_000_000))]
    positions: usize,
    /// How many games it plays against the levels
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = between(0, 1000))]
    games: usize,
    /// The seed of the positions and openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Keep every answer in this file, and ask for none that it has
    #[arg(short, long, value_name = "FILE", visible_alias = "output")]
    out: Option<PathBuf>,
    /// How many copies of the engine are asked at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = between(1, 256))]
    concurrency: usize,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    house: HouseArgs,
    #[command(flatten)]
    board: BoardArgs,
}

fn error(fault: Fault) -> anyhow::Error {
    match fault {
        Fault::Forfeit(_, detail, lines) => {
            lines.iter().for_each(|line| complain(format_args!("    {line}")));
            anyhow!("the engine does not start: {detail}; `quatre check` says what to change")
        }
        Fault::Referee(cause) => anyhow!(cause),
        Fault::Stopped => anyhow!("the rating was interrupted"),
    }
}

fn to_grade(answer: &rating::Answer) -> Answer {
    match answer {
        Ok(Choice::Column(column)) => Answer::Move(*column),
        Ok(Choice::Swap) => Answer::Failed("there is no swap now".to_owned()),
        Err(cause) => Answer::Failed(cause.clone()),
    }
}

impl Args {
    pub fn run(mut self) -> Result<()> {
        let entrant = [self.entrant.alone(&self.engine)?];
        let (size, follows_games) =
            (entrants::board(&mut self.board, &entrant)?, entrants::has_codingame(&entrant));
        let house = self.house.house(size, None)?;
        let answers = self.answers(&entrant, &house)?;
        let (entrant, solver, mut grades) = (&entrant[0], Solver::new(), Grades::default());
        Contestant::start(entrant, &house, 0)
            .and_then(|mut engine| engine.new_game(0))
            .map_err(error)?;

        let (bar, pairs) = (progress::counter("positions and games"), self.games.div_ceil(2));
        bar.set_length((if follows_games { 0 } else { self.positions } + 2 * pairs) as u64);
        let examiner = || Examiner::new(entrant, &house, &answers);
        if !follows_games {
            let questions = DataSet::new(&solver, self.recipe(size), Budget::new());
            let ask = |examiner: &mut Examiner<'_>, sample: quatre::study::Sample| {
                examiner.question(&sample.game).map(|answer| (sample, answer))
            };
            let asked = Pool::new(self.concurrency).run(questions, examiner, ask, |asked| {
                if let Some((sample, answer)) = asked.transpose()? {
                    grades.add(&sample.game, &sample.label, &to_grade(&answer));
                    bar.inc(1);
                }
                Ok(())
            });
            asked.map_err(error)?;
        }
        let openings: Vec<Game> = match follows_games {
            true => vec![Game::new(Position::new(size)); pairs],
            false => Openings::new(size, 4, self.seed).take(pairs).collect(),
        };
        let (opponents, mut games) = (Opponents::new(self.seed, follows_games), Vec::new());
        let finished = |own| {
            games.extend(follows_games.then_some(own));
            bar.inc(1);
        };
        let ladder = Ladder::climb((examiner, self.concurrency), &opponents, &openings, finished)
            .map_err(error)?;
        for (game, label, answer) in own_positions(&solver, games).take(self.positions) {
            answers
                .find(None, &game)
                .is_none()
                .then(|| answers.keep(None, &game, &answer))
                .transpose()?;
            grades.add(&game, &label, &to_grade(&answer));
        }
        bar.finish_and_clear();
        self.print(entrant, &ladder, &grades)
    }

    fn answers(&self, entrant: &[Entrant], house: &House) -> Result<Answers> {
        let Some(path) = &self.out else { return Ok(Answers::default()) };
        // A longer timeout may be just what a slow model is resumed with.
        let house =
            House { margin: Default::default(), stop: house.stop.clone(), log: None, ..*house };
        let settings = fingerprint::of(
            entrant,
            &house,
            &self.seed.to_string(),
            &[Game::new(Position::new(house.size))],
        );
        let answers = Answers::open(path, &settings).with_context(|| path.display().to_string())?;
        (answers.count() > 0)
            .then(|| complain(format_args!("{} answers were given before", answers.count())));
        Ok(answers)
    }

    fn recipe(&self, size: Size) -> Recipe {
        let mut recipe = Recipe::new(size, self.positions);
        (recipe.only_choices, recipe.seed) = (true, self.seed);
        recipe.plies = 4.max(*recipe.plies.start())..=size.cells() - 5;
        recipe
    }

    fn print(&self, entrant: &Entrant, ladder: &Ladder, grades: &Grades) -> Result<()> {
        if !self.format.is_json() {
            return Ok(write!(
                io::stdout(),
                "{}\n{}",
                ladder.to_text(&entrant.name),
                grades.to_text(entrant.notation)
            )?);
        }
        let mut json = grades.to_json(entrant.notation);
        ladder
            .to_json()
            .as_object()
            .into_iter()
            .flatten()
            .for_each(|(key, value)| json[key] = value.clone());
        json["forfeits"] =
            (ladder.forfeits + json["failed"].as_f64().unwrap_or(0.0) as usize).into();
        json["engine"] = entrant.name.as_str().into();
        Ok(writeln!(io::stdout(), "{json:#}")?)
    }
}

/// A bot that follows a game by its moves cannot be shown a position. So it is judged on those of its own `games` that
/// are soon solved, and in which some move worsens the result.
fn own_positions(
    solver: &Solver,
    games: Vec<Vec<(Game, rating::Answer)>>,
) -> impl Iterator<Item = (Game, Label, rating::Answer)> {
    let (request, mut seen) = (Request::default().columns(true), HashSet::new());
    let labelled = move |(game, answer): (Game, rating::Answer)| {
        let label = solver.label(&game.position(), request, &Budget::new().with_nodes(OWN_NODES));
        label.is_complete.then_some((game, label, answer))
    };
    games.into_iter().flat_map(move |game| game.into_iter().rev().map_while(labelled)).filter(
        move |(game, label, answer)| {
            let has_choice =
                label.columns.iter().flatten().any(|bounds| bounds.sign() != label.bounds.sign());
            has_choice && *answer != Ok(Choice::Swap) && seen.insert(game.position().key())
        },
    )
}
