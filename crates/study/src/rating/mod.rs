//! Rating an engine that runs as another process: its answers to positions, and its games against
//! the levels. docs/bots.md describes the procedure.

mod levels;

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use levels::Opponents;
use quatre_board::{Game, Position, Size};
use quatre_engine::{Request, Solver};
use quatre_platform::Pool;
use quatre_referee::check::probe;
use quatre_referee::hosting::{Choice, Conditions, Entrant, Fault, Fingerprint, RunningEngine};
use quatre_referee::rating::{self, Answers, Examiner, Ladder};
use quatre_solver::Budget;
use serde::Serialize;
use serde_json::Value;

use super::dataset::has_choice;
use super::grading::GradesJson;
use super::{Answer, DataSet, Grades, Openings, Recipe, Sample, wire};

/// The node limit for solving one position from a bot's own games. Each unsolved position halves it for the rest of that game.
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
    /// The number of further moves that were judged only on whether they miss or allow a win in one.
    pub at_sight: usize,
    /// The reason why the run measured nothing of the engine's play, such as that it forfeited every game.
    pub failure: Option<&'static str>,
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
        probe(&mut entrant, &Conditions { margin, ..conditions.clone() }, false)?;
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
        Ok(Exam { entrant, answers, conditions, plan })
    }

    /// Returns the most steps of progress that [`run`](Self::run) reports: one for each position and each game. A bot that can
    /// only play whole games is asked no positions, and judging each of its games is a step instead.
    pub fn steps(&self) -> usize {
        let games = self.plan.games.next_multiple_of(2);
        games + if self.entrant.follows_games { games } else { self.plan.positions }
    }

    /// Asks the engine the positions and plays the games, calling `advance` after each step of progress.
    pub fn run(&mut self, advance: impl Fn()) -> Result<Rating, Fault> {
        let Exam { entrant, answers, conditions, plan } = &*self;
        let (size, pairs, is_from_start) =
            (conditions.size, plan.games.div_ceil(2), entrant.site.is_some());
        let (solver, budget) = (Solver::new(), Budget::new().with_stop(&conditions.stop));
        let random = Openings::new(size, 4, plan.seed).take(pairs);
        let openings = if is_from_start { vec![empty(size); pairs] } else { random.collect() };
        let (mut grades, mut has_failed, mut own_games) = (Grades::default(), false, Vec::new());
        let examiner = || Examiner::new(entrant, conditions, answers, plan.is_on_clock);
        if !entrant.follows_games {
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
                    has_failed |= answer.is_err();
                    grades.add(&sample.game, &sample.label, &to_grade(&answer));
                }
                Ok(())
            })?;
        }
        let opponents = Opponents::new(plan.seed, is_from_start, &conditions.stop);
        let ladder = Ladder::climb((examiner, plan.concurrency), &opponents, &openings, |own| {
            advance();
            own_games.push(own);
        })?;
        let has_move =
            grades.has_legal_move() || own_games.iter().flatten().any(|(_, answer)| answer.is_ok());
        // A site's bot that fails only in positions from other games relies on its own earlier moves, as its site allows.
        let relies = is_from_start && has_failed && ladder.forfeits() == 0;
        if pairs == 0 && (relies || entrant.follows_games) {
            let cause = "can be judged only in its own games, so --games 0 leaves nothing to judge";
            return Err(Fault::Referee(format!("{} {cause}", entrant.name)));
        } else if relies {
            (self.entrant.follows_games, grades) = (true, Grades::default());
            let unwritten = |error| Fault::Referee(format!("cannot write an answer: {error}"));
            self.answers.keep_only_games().map_err(unwritten)?;
        }
        let (follows, plan) = (self.entrant.follows_games, self.plan);
        own_games.retain(|_| follows);
        let at_sight = self.judge(own_games, (&solver, &budget), &mut grades, advance)?;
        if self.conditions.stop.is_raised() {
            return Err(Fault::Stopped);
        }
        let (judged, games) = (grades.positions() as usize + at_sight, 2 * openings.len());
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
        let failure = [
            (!has_move, "the engine gave no legal answer; `quatre check` says what to change"),
            (games > 0 && ladder.forfeits() == games, "the engine forfeited every game"),
            (judged == 0 && plan.positions > 0, "no position was judged"),
        ];
        let failure = failure.into_iter().find_map(|(holds, cause)| holds.then_some(cause));
        Ok(Rating { ladder, grades, shortfalls, at_sight, failure })
    }

    /// Grades the moves of a bot's own `games` in the positions that are quick to solve and have a move that worsens the result.
    /// If those are too few, other moves are judged on wins in one alone, and their number is returned.
    fn judge(
        &self,
        games: Vec<Vec<(Game, rating::Attempt)>>,
        (solver, budget): (&Solver, &Budget),
        grades: &mut Grades,
        advance: impl Fn(),
    ) -> Result<usize, Fault> {
        let wanted = |grades: &Grades| self.plan.positions - grades.positions() as usize;
        let (mut seen, mut others) = (HashSet::new(), Vec::new());
        for own in games {
            let mut nodes = OWN_NODES;
            for (game, answer) in own.into_iter().rev() {
                let (position, is_swap) = (game.position(), answer == Ok(Choice::Swap));
                if wanted(grades) == 0 || is_swap || !seen.insert(position.key()) {
                    continue;
                }
                let request = Request::default().columns(true);
                let label = solver.label(&position, request, &budget.part(nodes, None));
                nodes = if label.is_complete { nodes } else { nodes.div_ceil(2) };
                if label.is_complete && has_choice(&label) {
                    if self.answers.find(None, &game).is_none() {
                        self.answers.keep(None, &game, &answer)?;
                    }
                    grades.add(&game, &label, &to_grade(&answer));
                } else if let Ok(Choice::Column(played)) = answer {
                    others.push((game, label, played));
                }
            }
            advance();
        }
        let room = wanted(grades);
        let counts = |(game, label, played): &_| grades.add_at_sight(game, label, *played);
        Ok(others.into_iter().filter(counts).take(room).count())
    }
}

impl Rating {
    /// Returns the rating of the engine `entrant` as text.
    pub fn to_text(&self, entrant: &Entrant) -> String {
        let mut text = self.ladder.to_text(&entrant.name);
        if self.at_sight > 0 {
            text += &format!("  moves that were judged only on wins in one: {}\n", self.at_sight);
        }
        format!("{text}\n{}", self.grades.to_text(entrant.notation))
    }

    /// Returns the rating of the engine `entrant` as a JSON object.
    pub fn to_json(&self, entrant: &Entrant) -> Value {
        let grades = self.grades.report(entrant.notation);
        wire::json(RatingJson {
            forfeits: self.ladder.forfeits() + grades.failed as usize,
            grades,
            ladder: self.ladder.to_json(),
            engine: &entrant.name,
            own_games: entrant.follows_games,
            at_sight: self.at_sight,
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
    at_sight: usize,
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
