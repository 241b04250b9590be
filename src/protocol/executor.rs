//! Executes the protocol's commands, one at a time.

use std::time::Duration;

use quatre_board::{Game, Notation, Outcome, Player, Position};
use quatre_engine::minimax::Evaluation;
use quatre_engine::perft;
use quatre_platform::{Instant, watched};
use quatre_solver::{Bounds, Budget, ExactSolver, Goal, Source, Stopped};
use quatre_study::{Explanation, Planner, explain, review};

use super::command::{Command, Go, Query};
use super::context::Context;
use super::go::{Choose, Pace, Search};
use super::parse::{Intent, Refusal};
use super::response::{Effort, Response};
use super::signals::Signals;
use super::{options, texts};

/// A question gets this many nodes before a thread is started to report on it, since that takes longer than most answers do.
const GLANCE_NODES: u64 = 4096;

/// Executes commands on a session's state, and passes the answers to `send`.
pub struct Executor<'a> {
    pub context: &'a mut Context,
    /// The `go` that has not been answered yet.
    pub search: &'a mut Option<Search>,
    pub send: &'a dyn Fn(Response),
    pub choose: Option<Choose<'a>>,
}

impl Executor<'_> {
    /// Answers a line. A `go` is only set up here, and searches in [`resume`](Self::resume).
    pub fn execute(&mut self, line: Result<Command, Refusal>, signals: &Signals) {
        let Err(refusal) = line.and_then(|command| self.command(command, signals)) else { return };
        (self.send)(Response::Error(refusal.cause));
        match refusal.intent {
            Some(Intent::Position) => self.context.refuse_position(),
            Some(Intent::Go) => (self.send)(Response::BestMove(None)),
            Some(Intent::Query) => self.text("response none".to_owned()),
            None => (),
        }
    }

    /// Continues the unanswered `go`, if there is one. A search without a limit returns after `slice`, if that is given.
    pub fn resume(&mut self, slice: Option<Duration>) -> Pace {
        let Some(mut search) = self.search.take() else { return Pace::Done };
        let pace = search.resume(self.context, self.send, self.choose, slice);
        *self.search = Some(search).filter(|_| pace != Pace::Done);
        pace
    }

    fn text(&self, text: String) {
        (self.send)(Response::Text(text));
    }

    fn command(&mut self, command: Command, signals: &Signals) -> Result<(), Refusal> {
        let intent = Intent::of_command(&command);
        // If an earlier command found the book to be false, it has reported that. Clear the error, so that this command can run.
        if self.context.engine.solver().check().is_err() {
            self.context.engine.solver_mut().clear();
        }
        self.answer(command, signals).map_err(|cause| Refusal { intent, cause })
    }

    fn answer(&mut self, command: Command, signals: &Signals) -> Result<(), String> {
        let (position, budget) = (
            self.context.game().map(Game::position),
            self.context.engine.budget().with_stop(&signals.stop),
        );
        match command {
            Command::Hello(dialect) => {
                self.context.dialect = dialect;
                let own =
                    format!("quatre {}\nid author the quatre authors", env!("CARGO_PKG_VERSION"));
                format!("id name {}", self.context.bot.as_ref().unwrap_or(&own))
                    .lines()
                    .for_each(|line| self.text(line.to_owned()));
                options::advertise(self.context).for_each(|line| self.text(line));
                self.text(format!("{dialect}ok"));
            }
            Command::IsReady => {
                self.context.engine.solver().warm(&budget);
                (self.send)(Response::ReadyOk);
            }
            Command::NewGame => self.context.new_game(),
            Command::SetOption(name, value) => {
                options::apply(self.context, &name, &value)?;
                if name.eq_ignore_ascii_case("hash") {
                    self.context.engine.solver().warm(&budget);
                }
            }
            Command::Position(fen, moves) => self.context.set_position(fen.as_deref(), &moves)?,
            Command::Moves(moves) => self.context.extend(&moves)?,
            Command::Undo(count) => self.context.undo(count)?,
            Command::Note(note) => (self.send)(Response::Note(note)),
            Command::Review(nodes, is_json) => self.review(nodes, is_json, &budget)?,
            Command::Go(go) => {
                *self.search = Some(Search::new(
                    position?,
                    *go,
                    self.context.wording.notation,
                    self.send,
                    signals,
                )?)
            }
            Command::Help => self.text(texts::HELP.to_owned()),
            Command::Show => self.text(texts::show(&position?, self.context.wording.notation)),
            Command::Eval(detail) => self.eval(&position?, detail, false),
            Command::EvalCells => self.eval(&position?, true, true),
            Command::Explain(word, is_json) => self.explain(&position?, word, is_json, &budget)?,
            Command::Plan(_) if quatre_solver::IS_SMALL => {
                return Err("this build has no plans".to_owned());
            }
            Command::Plan(is_json) => self.plan(is_json, &budget)?,
            Command::Query(query) => self.text(format!(
                "response {}",
                response(self.context.game()?, query, self.context.wording.notation)
            )),
            Command::Perft(depth) => {
                let (position, start) = (position?, Instant::now());
                let count = watched(
                    || perft(&position, depth.try_into().unwrap_or(usize::MAX), &budget),
                    || {
                        let effort = Effort { nodes: budget.nodes(), time: start.elapsed() };
                        (self.send)(Response::Progress(effort, "counting".to_owned()));
                    },
                );
                self.result("perft", count.map(|count| count.to_string()));
            }
            Command::Solve(limits) => {
                self.result("solve", self.solve(&position?, &limits, &budget))
            }
            Command::Analyze(limits) => {
                self.result("analyze", self.analyze(&position?, &limits, &budget))
            }
            // `Session::hear` has acted on these, and never queues them.
            Command::Stop | Command::PonderHit | Command::Quit | Command::Skipping(..) => (),
        }
        Ok(())
    }

    fn result(&self, name: &str, result: Result<String, Stopped>) {
        (self.send)(match (self.context.engine.solver().check(), result) {
            (Err(cause), _) => Response::Error(cause.to_string()),
            (_, Ok(text)) => Response::Text(format!("{name} {text}")),
            (_, Err(Stopped)) => Response::Note(format!("{name} was stopped before it finished")),
        });
    }

    fn eval(&mut self, position: &Position, detail: bool, has_cells: bool) {
        let evaluation = self.context.engine.settings().evaluation_or(Evaluation::Classic);
        for player in position.players().into_iter().filter(|_| detail) {
            self.text(texts::evaluation(position, player, evaluation, has_cells));
        }
        self.text(format!("eval {}", evaluation.of(position)));
    }

    fn explain(
        &self,
        position: &Position,
        word: Option<String>,
        is_json: bool,
        budget: &Budget,
    ) -> Result<(), String> {
        let (w, solver) = (self.context.wording, self.context.engine.solver());
        let played = word
            .map(|word| w.notation.read_move(&word, position))
            .transpose()
            .map_err(|error| w.said(error))?;
        let found =
            explain(solver, position, played, &budget.part(Explanation::DEFAULT_NODES, None))
                .map_err(|error| w.said(error))?;
        if !is_json {
            self.text(found.diagram(w));
        }
        let answer = || {
            if is_json { found.to_json(w).to_string() } else { found.sentences(w).join(" ") }
        };
        self.result("explain", budget.grant().map(|_| answer()));
        Ok(())
    }

    fn plan(&self, is_json: bool, budget: &Budget) -> Result<(), String> {
        let (w, solver) = (self.context.wording, self.context.engine.solver());
        let found = Planner::default().plan(solver, self.context.game()?, budget);
        if budget.grant().is_err() {
            self.result("plan", Err(Stopped));
            return Ok(());
        }
        let strategy = found.map_err(|error| w.said(error))?;
        let answer = match is_json {
            true => strategy.to_json(w).to_string(),
            false => {
                self.text(strategy.text(w).trim_end().to_owned());
                let goal = if strategy.wins() { "win" } else { "draw" };
                format!("{} {goal} entries {}", strategy.player(), strategy.entries())
            }
        };
        self.result("plan", Ok(answer));
        Ok(())
    }

    fn review(&self, nodes: Option<u64>, is_json: bool, budget: &Budget) -> Result<(), String> {
        let (w, game) = (self.context.wording, self.context.game()?);
        let nodes = nodes.unwrap_or(Explanation::DEFAULT_NODES);
        let found = review(self.context.engine.solver(), game, 0, nodes, budget);
        let answer = |_| match is_json {
            true => found.to_json(w).to_string(),
            false => {
                self.text(found.to_text(w));
                format!("moves {}", game.moves().len())
            }
        };
        self.result("review", budget.grant().map(answer));
        Ok(())
    }

    /// Runs `work` within `budget`, and reports the proven bounds on the score of `position` once a second.
    fn reporting<R: Send>(
        &self,
        position: &Position,
        budget: &Budget,
        work: impl Fn(&ExactSolver, &Budget) -> R + Sync,
    ) -> R {
        let (start, exact) = (Instant::now(), self.context.engine.solver().on(position.size()));
        let exact = &*exact;
        // A host may expect an answer from the book to be the first line, so only a stored proof is announced.
        if let Some(source @ Source::Proof) = exact.source(position, Goal::Exact) {
            (self.send)(Response::Source(source));
        }
        let glance = budget.part(GLANCE_NODES, None);
        let found = work(exact, &glance);
        if glance.grant().is_ok() || budget.grant().is_err() {
            return found;
        }
        watched(
            || work(exact, budget),
            || {
                let (Bounds { lower, upper }, nodes) = (exact.known(position), budget.nodes());
                let effort = Effort { nodes, time: start.elapsed() };
                (self.send)(Response::Progress(effort, format!("bounds {lower} {upper}")));
            },
        )
    }

    /// Returns the answer to `solve`. A search that reaches its limit gives bounds, and one that is stopped gives an error.
    fn solve(&self, position: &Position, limits: &Go, budget: &Budget) -> Result<String, Stopped> {
        if let Some(outcome) = position.outcome() {
            return Ok(game_over(outcome, position));
        }
        budget.grant()?;
        let part = limited(budget, limits);
        let (bounds, line) = self.reporting(position, &part, |exact, part| {
            let bounds = exact.narrow(position, Goal::Exact, part);
            (bounds, bounds.exact().map(|score| exact.best_line(*position, score, part)))
        });
        let Some((score, line)) = bounds.exact().zip(line) else {
            return budget.grant().map(|_| format!("bounds {} {}", bounds.lower, bounds.upper));
        };
        if line.len() < score.plies_to_end(position) {
            budget.grant()?;
        }
        let end = ending(score.outcome(position), position.plies() + score.plies_to_end(position));
        let line = self.context.wording.notation.spell_line(position, &line).join(" ");
        Ok(format!("score {score} {end} pv {line}"))
    }

    fn analyze(
        &self,
        position: &Position,
        limits: &Go,
        budget: &Budget,
    ) -> Result<String, Stopped> {
        if let Some(outcome) = position.outcome() {
            return Ok(game_over(outcome, position));
        }
        budget.grant()?;
        let part = limited(budget, limits);
        let columns = self
            .reporting(position, &part, |exact, part| exact.columns(position, Goal::Exact, part));
        if !columns.iter().flatten().all(|bounds| bounds.meets(Goal::Exact)) {
            budget.grant()?;
        }
        let words =
            columns.iter().map(|bounds| bounds.map_or("-".to_owned(), |bounds| bounds.to_string()));
        Ok(words.collect::<Vec<_>>().join(" "))
    }
}

fn limited(budget: &Budget, limits: &Go) -> Budget {
    let deadline =
        limits.movetime.and_then(|time| Instant::now().checked_add(Duration::from_millis(time)));
    budget.part(limits.nodes.unwrap_or(u64::MAX), deadline)
}

fn response(game: &Game, query: Query, notation: Notation) -> String {
    let position = &game.position();
    let listed =
        |words: Vec<String>| if words.is_empty() { "none".to_owned() } else { words.join(" ") };
    let legal = position.size().columns().filter(|&column| position.play(column).is_ok());
    match (query, position.outcome()) {
        (Query::RedToMove, _) => (position.mover() == Player::Red).to_string(),
        (Query::GameOver, outcome) => outcome.is_some().to_string(),
        (Query::Result, Some(Outcome::Win(player))) => format!("p{}win", player as usize + 1),
        (Query::Result, Some(Outcome::Draw)) => "draw".to_owned(),
        (Query::Result, None) => "none".to_owned(),
        (Query::Legal, _) => listed(legal.map(|column| notation.spell(position, column)).collect()),
        (Query::Fen, _) => position.whole_fen(),
        (Query::Moves, _) => listed(notation.spell_line(&game.start(), game.moves())),
        (Query::Line, _) => {
            listed(position.winning_stones().map(|cell| cell.to_string()).collect())
        }
    }
}

fn game_over(outcome: Outcome, position: &Position) -> String {
    format!("gameover {}", ending(outcome, position.plies()))
}

fn ending(outcome: Outcome, last_move: usize) -> String {
    match outcome {
        Outcome::Win(player) => format!("winner {player} move {last_move}"),
        Outcome::Draw => format!("winner none move {last_move}"),
    }
}
