//! Carrying out one command at a time.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::command::{Command, Go, Query};
use super::parse::{Intent, Refusal};
use super::response::{Effort, Info, Reply, Response};
use super::state::State;
use super::{explain, options};
use crate::board::{Outcome, Player, Position};
use crate::engine::{Limits, Report};
use crate::minimax::Evaluation;
use crate::search::{Bounds, Budget, Stop, Stopped, Value, perft, watched};
use crate::solver::Goal;

/// A session's state, and where its answers go.
pub struct Executor<'a> {
    pub state: State,
    pub send: &'a dyn Fn(Response),
}

impl Executor<'_> {
    /// Answers a line. An infinite search returns only once `stop` is raised and the thread unparked.
    pub fn execute(&mut self, line: Result<Command, Refusal>, stop: &Stop) {
        let Err(refusal) = line.and_then(|command| self.command(command, stop)) else { return };
        (self.send)(Response::Error(refusal.cause));
        match refusal.intent {
            Some(Intent::Position) => self.state.refuse_position(),
            Some(Intent::Go) => (self.send)(Response::Reply(Reply::BestMove(None))),
            Some(Intent::Query) => self.text("response none".to_owned()),
            None => (),
        }
    }

    fn text(&self, text: String) {
        (self.send)(Response::Text(text));
    }

    fn command(&mut self, command: Command, stop: &Stop) -> Result<(), Refusal> {
        let intent = match command {
            Command::Go(..) => Some(Intent::Go),
            Command::Query(_) => Some(Intent::Query),
            _ => None,
        };
        self.answer(command, stop).map_err(|cause| Refusal { intent, cause })
    }

    fn answer(&mut self, command: Command, stop: &Stop) -> Result<(), String> {
        let (position, budget) = (self.state.position(), self.state.engine.budget(stop));
        match command {
            Command::Hello(dialect) => {
                self.state.dialect = dialect;
                self.text(format!("id name quatre {}", env!("CARGO_PKG_VERSION")));
                self.text("id author the quatre authors".to_owned());
                options::advertise(self.state.size()).for_each(|line| self.text(line));
                (self.send)(Response::Reply(Reply::Ok(dialect)));
            }
            Command::IsReady => {
                self.state.engine.solver().warm();
                (self.send)(Response::Reply(Reply::ReadyOk));
            }
            Command::NewGame(_) => self.state.new_game(),
            Command::SetOption(name, value) => options::apply(&mut self.state, &name, &value)?,
            Command::Position(fen, moves) => self.state.set_position(fen.as_deref(), &moves)?,
            Command::Moves(moves) => self.state.extend(&moves)?,
            Command::Go(go, _) => self.go(&position?, &go, stop)?,
            Command::Help => self.text(explain::HELP.to_owned()),
            Command::Show => self.text(explain::show(&position?, self.state.notation)),
            Command::Eval(detail) => self.eval(&position?, detail),
            Command::Query(query) => self.text(format!("response {}", response(&position?, query))),
            Command::Perft(depth) => {
                let count = perft(&position?, depth.try_into().unwrap_or(usize::MAX), &budget);
                self.result("perft", count.map(|count| count.to_string()));
            }
            Command::Solve => self.result("solve", self.solve(&position?, &budget)),
            Command::Analyze => self.result("analyze", self.analyze(&position?, &budget)),
            Command::Stop | Command::Quit => (),
        }
        Ok(())
    }

    fn result(&self, name: &str, result: Result<String, Stopped>) {
        (self.send)(match result {
            Ok(text) => Response::Text(format!("{name} {text}")),
            Err(Stopped) => Response::Note(format!("{name} was stopped before it finished")),
        });
    }

    fn eval(&mut self, position: &Position, detail: bool) {
        let evaluation = self.state.engine.settings().evaluation.unwrap_or(Evaluation::Classic);
        for player in [Player::Red, Player::Yellow].into_iter().filter(|_| detail) {
            self.text(explain::evaluation(position, player, evaluation));
        }
        self.text(format!("eval {}", evaluation.of(position)));
    }

    fn go(&mut self, position: &Position, go: &Go, stop: &Stop) -> Result<(), String> {
        let State { dialect, notation, .. } = self.state;
        let mut limits = limits(go, position.mover());
        if !go.searchmoves.is_empty() && position.outcome().is_none() {
            let words = go.searchmoves.iter().flat_map(|word| word.split_terminator(','));
            let moves: Result<Vec<_>, _> =
                words.map(|word| notation.read_move(word, position)).collect();
            limits = limits.only(&moves.map_err(|error| format!("searchmoves: {error}"))?);
        }
        let (send, has_places) = (self.send, self.state.engine.settings().lines > 1);
        let report = self.state.engine.search_with(position, &limits, stop, &mut |report| {
            let Report { depth, nodes, time, .. } = *report;
            for (index, line) in report.lines.iter().enumerate() {
                let (place, moves) =
                    (has_places.then_some(index + 1), notation.spell_line(position, &line.moves));
                let effort = Effort { nodes, time };
                send(Response::Info(Info {
                    dialect,
                    depth,
                    place,
                    value: line.value,
                    effort,
                    moves,
                }));
            }
        });
        if report.as_ref().is_some_and(|report| report.value() == Value::Draw) {
            send(Response::Note("proven draw".to_owned()));
        }
        while go.infinite && !stop.is_raised() {
            std::thread::park();
        }
        let word = report.map(|report| notation.spell(position, report.best_move()));
        send(Response::Reply(Reply::BestMove(word)));
        Ok(())
    }

    /// Runs `work`, and reports what `doing` says of it after every second.
    fn reporting<R: Send>(
        &self,
        budget: &Budget,
        work: impl FnOnce() -> R + Send,
        doing: impl Fn() -> String,
    ) -> R {
        let start = Instant::now();
        let effort = || Effort { nodes: budget.nodes(), time: start.elapsed() };
        watched(work, || (self.send)(Response::Progress(effort(), doing())))
    }

    fn solve(&self, position: &Position, budget: &Budget) -> Result<String, Stopped> {
        if let Some(outcome) = position.outcome() {
            return Ok(game_over(outcome, position));
        }
        budget.grant()?;
        let solver = self.state.engine.solver();
        let shared = Mutex::new(solver.known(position));
        let bounds = || shared.lock().expect("the search does not panic");
        let work = || {
            let score = solver.solve(position, Goal::Exact, budget, &mut |b| *bounds() = b)?.lower;
            Ok((score, solver.best_line(*position, score, budget)))
        };
        let (score, line) = self.reporting(budget, work, || {
            let Bounds { lower, upper } = *bounds();
            format!("bounds {lower} {upper}")
        })?;
        let end = ending(score.outcome(position), position.plies() + score.plies_to_end(position));
        let is_cut = line.len() < score.plies_to_end(position);
        let line = self.state.notation.spell_line(position, &line).join(" ");
        if is_cut { Err(Stopped) } else { Ok(format!("score {score} {end} pv {line}")) }
    }

    fn analyze(&self, position: &Position, budget: &Budget) -> Result<String, Stopped> {
        if let Some(outcome) = position.outcome() {
            return Ok(game_over(outcome, position));
        }
        budget.grant()?;
        let solver = self.state.engine.solver();
        let scores = self.reporting(
            budget,
            || solver.column_scores(position, budget),
            || {
                let Bounds { lower, upper } = solver.known(position);
                format!("bounds {lower} {upper}")
            },
        )?;
        Ok(explain::scores(&scores))
    }
}

fn limits(go: &Go, mover: Player) -> Limits {
    let (mut limits, time) = (Limits::new(), Duration::from_millis);
    let count = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
    if let Some(depth) = go.depth {
        limits = limits.depth(count(depth));
    }
    if let Some(nodes) = go.nodes {
        limits = limits.nodes(nodes);
    }
    if let Some(movetime) = go.movetime {
        limits = limits.time(time(movetime));
    }
    // A host that sends only the other clock still expects a timed move.
    if let Some(remaining) = go.times[mover as usize].or(go.times[mover.opponent() as usize]) {
        limits = limits.clock(time(remaining), time(go.increments[mover as usize].unwrap_or(0)));
    }
    match go.movestogo {
        Some(moves @ 1..) => limits.moves_to_go(count(moves)),
        _ => limits,
    }
}

fn response(position: &Position, query: Query) -> String {
    match (query, position.outcome()) {
        (Query::FirstToMove, _) => (position.mover() == Player::Red).to_string(),
        (Query::GameOver, outcome) => outcome.is_some().to_string(),
        (Query::Result, Some(Outcome::Win(player))) => format!("p{}win", player as usize + 1),
        (Query::Result, Some(Outcome::Draw)) => "draw".to_owned(),
        (Query::Result, None) => "none".to_owned(),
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
