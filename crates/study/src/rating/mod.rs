//! Rating an engine that runs as another process: its answers to positions, and its games against
//! the levels. docs/bots.md describes the procedure.

mod levels;

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use levels::Opponents;
use quatre_board::{Game, Position, Size};
use quatre_engine::{Label, Request, Solver};
use quatre_platform::Pool;
use quatre_referee::check::probe;
use quatre_referee::hosting::{Choice, Conditions, Entrant, Fault, Fingerprint, RunningEngine};
use quatre_referee::rating::{self, Answers, Examiner, Ladder};
use quatre_solver::Budget;
use serde::Serialize;
use serde_json::Value;

use super::backwards::solve_backwards;
use super::dataset::has_choice;
use super::grading::GradesJson;
use super::{Answer, DataSet, Grades, Openings, Recipe, Sample, wire};

/// The node limit for solving one position from a bot's own games.
const OWN_NODES: u64 = 200_000;

/// The settings for rating an engine: how many positions it is asked, and how many games it plays.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The number of positions in which the engine is asked for a move.
    pub positions: usize,
    /// The number of games that the engine plays against quatre's levels.
    pub games: usize,
    /// The random seed from which the positions and the openings are made.
    pub seed: u64,
    /// How many copies of the engine are asked at once.
    pub concurrency: usize,
    /// Whether the engine's time limit per move is enforced. If not, a move only has to come within `--timeout`.
    pub is_on_clock: bool,
}

/// An engine that is ready to be rated.
pub struct Exam {
    /// The engine to be rated, and how to start it.
    pub entrant: Entrant,
    /// The answers that the engine gave in earlier runs, which are not asked again.
    pub answers: Answers,
    conditions: Conditions,
    plan: Plan,
}

/// The result of an [`Exam`].
pub struct Rating {
    /// The results of the games against quatre's levels, from which the Elo rating comes.
    pub ladder: Ladder,
    /// The grades of the moves that the engine chose in the positions.
    pub grades: Grades,
    /// Sentences that tell the user if fewer positions were judged, or fewer games played, than were asked for, and why.
    pub shortfalls: Vec<String>,
    /// Whether the engine made any legal move.
    pub has_move: bool,
}

impl Exam {
    /// Checks that the engine starts, probes how it can be given positions, and opens `out`, the file that stores its answers.
    /// The file is refused if its answers are from another engine or other settings.
    pub fn new(
        mut entrant: Entrant,
        conditions: Conditions,
        plan: Plan,
        out: Option<&Path>,
    ) -> Result<Exam, Fault> {
        let conditions = Conditions { margin: Conditions::MARGIN, ..conditions };
        RunningEngine::start(&entrant, &conditions, 0)?.new_game(0)?;
        // The probe enforces the engine's time limit only if the rating does.
        let margin = if plan.is_on_clock { Conditions::MARGIN } else { conditions.timeout };
        probe(&mut entrant, &Conditions { margin, ..conditions.clone() })?;
        let open = |path: &Path| {
            // Leave the timeouts out of the fingerprint, so that a slow model's run can be resumed with a longer one.
            let mut bare = conditions.clone();
            (bare.margin, bare.timeout) = (Duration::ZERO, Duration::ZERO);
            let (entrants, board) = (std::slice::from_ref(&entrant), [empty(conditions.size)]);
            let own =
                entrant.limits.movetime.filter(|_| plan.is_on_clock).map(Duration::from_millis);
            let timeout = own.map_or(conditions.timeout, |time| time + entrant.overage);
            Fingerprint::new(entrants, &bare, &plan.seed.to_string(), &board)
                .and_then(|settings| Answers::open(path, &settings, timeout.as_millis() as u64))
                .map_err(|error| Fault::Referee(format!("{}: {error}", path.display())))
        };
        let mut answers = out.map(open).transpose()?.unwrap_or_default();
        entrant.follows_games = *answers.follows_games.get_or_insert(entrant.follows_games);
        if entrant.follows_games && plan.games == 0 {
            let cause = "can be judged only in its own games, so --games 0 leaves nothing to judge";
            return Err(Fault::Referee(format!("{} {cause}", entrant.name)));
        }
        Ok(Exam { entrant, answers, conditions, plan })
    }

    /// Returns the most steps of progress that [`run`](Self::run) reports: one for each position and each game. A bot that can
    /// only play whole games is asked no positions, and judging each of its games is a step instead.
    pub fn steps(&self) -> usize {
        let games = self.plan.games.next_multiple_of(2);
        games + if self.entrant.follows_games { games } else { self.plan.positions }
    }

    /// Asks the engine the positions and plays the games, calling `advance` after each step of progress.
    pub fn run(&self, advance: impl Fn()) -> Result<Rating, Fault> {
        let Exam { entrant, answers, conditions, plan } = self;
        let (size, follows, pairs) =
            (conditions.size, entrant.follows_games, plan.games.div_ceil(2));
        let (solver, budget) = (Solver::new(), Budget::new().with_stop(&conditions.stop));
        let openings: Vec<Game> = match follows {
            true => vec![empty(size); pairs],
            false => Openings::new(size, 4, plan.seed).take(pairs).collect(),
        };
        let (mut grades, mut has_move, mut own_games) = (Grades::default(), false, Vec::new());
        let examiner = || Examiner::new(entrant, conditions, answers, plan.is_on_clock);
        if !follows {
            let mut recipe = Recipe::new(size, plan.positions);
            (recipe.only_choices, recipe.seed) = (true, plan.seed);
            recipe.plies = 4.max(*recipe.plies.start())..=size.cells() - 5;
            let ask = |examiner: &mut Examiner<'_>, sample: Sample| {
                examiner.question(&sample.game).map(|answer| (sample, answer))
            };
            let questions = DataSet::new(&solver, recipe, &budget);
            Pool::new(plan.concurrency).run(questions, examiner, ask, |asked| {
                if let Some((sample, answer)) = asked.transpose()? {
                    advance();
                    has_move |= answer.is_ok();
                    grades.add(&sample.game, &sample.label, &to_grade(&answer));
                }
                Ok(())
            })?;
        }
        let opponents = Opponents::new(plan.seed, follows, &conditions.stop);
        let ladder = Ladder::climb((examiner, plan.concurrency), &opponents, &openings, |own| {
            advance();
            has_move |= own.iter().any(|(_, answer)| answer.is_ok());
            own_games.extend(follows.then_some(own));
        })?;
        let mut seen = HashSet::new();
        for own in own_games {
            let wanted = plan.positions - grades.positions() as usize;
            let judged = own_positions(&solver, &budget, own);
            let new = judged.filter(|(game, ..)| seen.insert(game.position().key()));
            for (game, label, answer) in new.take(wanted) {
                if answers.find(None, &game).is_none() {
                    answers.keep(None, &game, &answer)?;
                }
                grades.add(&game, &label, &to_grade(&answer));
            }
            advance();
        }
        if conditions.stop.is_raised() {
            return Err(Fault::Stopped);
        }
        let (judged, games) = (grades.positions() as usize, 2 * openings.len());
        let mut shortfalls = Vec::new();
        if judged < plan.positions {
            let source = if follows { "the bot's own games" } else { "seeded games" };
            shortfalls.push(format!(
                "only {judged} of the {} positions were judged, since {source} gave no more that are solved and have a move that worsens the result",
                plan.positions
            ));
        }
        if games < plan.games {
            shortfalls.push(format!(
                "only {games} of the {} games were played, since {size} has no more openings",
                plan.games
            ));
        }
        Ok(Rating { ladder, grades, shortfalls, has_move })
    }
}

impl Rating {
    /// Returns the rating of the engine `entrant` as text.
    pub fn to_text(&self, entrant: &Entrant) -> String {
        format!("{}\n{}", self.ladder.to_text(&entrant.name), self.grades.to_text(entrant.notation))
    }

    /// Returns the rating of the engine `entrant` as a JSON object.
    pub fn to_json(&self, entrant: &Entrant) -> Value {
        let grades = self.grades.report(entrant.notation);
        wire::json(RatingJson {
            forfeits: self.ladder.forfeits + grades.failed as usize,
            grades,
            ladder: self.ladder.to_json(),
            engine: &entrant.name,
            own_games: entrant.follows_games,
            shortfalls: &self.shortfalls,
        })
    }
}

#[derive(Serialize)]
struct RatingJson<'a> {
    #[serde(flatten)]
    grades: GradesJson,
    #[serde(flatten)]
    ladder: Value,
    forfeits: usize,
    engine: &'a str,
    own_games: bool,
    shortfalls: &'a [String],
}

fn empty(size: Size) -> Game {
    Game::new(Position::new(size))
}

fn to_grade(answer: &rating::Attempt) -> Answer {
    match answer {
        Ok(Choice::Column(column)) => Answer::Move(*column),
        Ok(Choice::Swap) => Answer::Failed("there is no swap now".to_owned()),
        Err(cause) => Answer::Failed(cause.clone()),
    }
}

/// Labels the positions of a bot's `own` game from the end back, as far as they are quick to solve. Only positions in which some
/// move worsens the result are returned.
fn own_positions(
    solver: &Solver,
    budget: &Budget,
    own: Vec<(Game, rating::Attempt)>,
) -> impl Iterator<Item = (Game, Label, rating::Attempt)> {
    let labelled = move |(game, answer): (Game, rating::Attempt), budget: &Budget| {
        let label = solver.label(&game.position(), Request::default().columns(true), budget);
        label.is_complete.then_some((game, label, answer))
    };
    solve_backwards(own.into_iter(), OWN_NODES, budget, labelled)
        .filter(|(_, label, answer)| has_choice(label) && *answer != Ok(Choice::Swap))
}
