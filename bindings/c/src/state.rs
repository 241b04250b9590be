//! What one engine of the C library remembers, and its calls in safe Rust.

use std::error::Error;

use engine::api::Api;
use engine::book::Book;
use engine::protocol::Dialogue;
use engine::{
    Bounds, Budget, Column, Goal, IllegalMove, Message, Options, Position, Size, Solver, Stop,
};

pub type Failure = Box<dyn Error>;

pub struct State {
    api: Api,
    /// The session of the protocol, which begins with its first line.
    dialogue: Option<Dialogue>,
    options: Options,
    /// The position in which games on the chosen board begin.
    start: Position,
    position: Position,
}

/// Makes a solver with `book`, or else with the books of this build.
fn solver(book: Option<Book>) -> Result<Solver, Failure> {
    let mut solver = Solver::with_table(Solver::DEFAULT_MEGABYTES)?;
    let shallow = || Book::from_bytes(include_bytes!("../small.book").to_vec());
    solver.set_book(book.map(Ok).or((!cfg!(feature = "full")).then(shallow)).transpose()?);
    Ok(solver)
}

fn worded(cause: impl Into<Message>) -> Failure {
    Box::new(cause.into())
}

impl State {
    pub fn new() -> Result<State, Failure> {
        let start = Position::default();
        Ok(State {
            api: Api::new(solver(None)?),
            dialogue: None,
            options: Options::default(),
            start,
            position: start,
        })
    }

    /// Words an error in the language of the options.
    pub fn said(&self, cause: Failure) -> String {
        cause
            .downcast::<Message>()
            .map_or_else(|cause| cause.to_string(), |message| self.options.wording.said(*message))
    }

    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Failure> {
        match name {
            "size" => self.start = Position::start(value, None).map_err(worded)?,
            "book" => {
                (self.api, self.dialogue) = (Api::new(solver(Some(Book::open(value)?))?), None)
            }
            _ => self.options.set(name, value)?,
        }
        if ["size", "first"].contains(&name) { self.set_position("") } else { Ok(()) }
    }

    pub fn set_position(&mut self, text: &str) -> Result<(), Failure> {
        let reading = self.options.reading(self.start);
        self.position = reading
            .parse(if text.trim().is_empty() { "startpos" } else { text })
            .map_err(worded)?
            .position();
        Ok(())
    }

    /// Runs `work` with the solver of the position's board, unless the game is over.
    fn solving<R>(&self, work: impl FnOnce(&Solver) -> R) -> Result<R, Failure> {
        self.position
            .outcome()
            .map_or(Ok(()), |outcome| Err(worded(IllegalMove::GameOver(outcome))))?;
        let solver = self.api.solver(self.position.size())?;
        let found = work(&solver);
        Ok(solver.check().map(|()| found)?)
    }

    /// Returns the column to play, or `None` to take over the first stone. A `level` or a `time` of 0 is left to the options.
    pub fn choose(&self, level: i32, time: i32, stop: &Stop) -> Result<Option<Column>, Failure> {
        let mut options = self.options.clone();
        options.settings.elo.take_if(|_| level != 0);
        for (name, number) in
            [("level", level), ("time", time)].into_iter().filter(|own| own.1 != 0)
        {
            options.set(name, &number.to_string())?;
        }
        let report = self.solving(|solver| options.choose(solver, &self.position, stop))?;
        Ok(report.filter(|report| !report.swaps).map(|report| report.best_move()))
    }

    /// Returns the exact score of each column, if there are at most `room` columns.
    pub fn scores(&self, room: usize, stop: &Stop) -> Result<Vec<Option<Bounds>>, Failure> {
        let width = self.position.size().width();
        (width <= room)
            .then_some(())
            .ok_or_else(|| format!("the scores need room for {width} numbers"))?;
        let scores = self.solving(|solver| {
            solver.columns(&self.position, Goal::Exact, &Budget::new().with_stop(stop))
        })?;
        let is_done = scores.iter().flatten().all(|bounds| bounds.exact().is_some());
        Ok(is_done.then_some(scores).ok_or("the search was stopped before it had the scores")?)
    }

    /// Carries out a line of the protocol, and tells whether a search without a limit goes on.
    pub fn send(&mut self, line: &str, say: &dyn Fn(&str), stop: &Stop) -> Result<bool, Failure> {
        let dialogue = match &mut self.dialogue {
            Some(dialogue) => dialogue,
            none => {
                let solver = self.api.solver(Size::STANDARD)?.sibling(Solver::DEFAULT_MEGABYTES)?;
                none.insert(Dialogue::new(solver.into(), Size::STANDARD))
            }
        };
        line.lines().for_each(|line| dialogue.hear_until(line, say, stop));
        let goes_on = dialogue.work(say);
        if goes_on && stop.is_raised() {
            dialogue.hear("stop", say);
        }
        Ok(goes_on && !stop.is_raised())
    }

    pub fn ask(&self, route: &str, request: &str, stop: &Stop) -> Result<String, Failure> {
        let answer = self.api.ask(route, request.as_bytes(), stop);
        answer["error"].as_str().map_or_else(|| Ok(answer.to_string()), |cause| Err(cause.into()))
    }
}
