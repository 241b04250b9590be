//! The JSON API, which the HTTP server and the WebAssembly module both offer. docs/api.md is the reference.
//!
//! ```
//! use std::time::Duration;
//! use quatre::api::{Api, Request};
//! use quatre::{Solver, Stop};
//!
//! let request = Request::from_json("solve", br#"{"pos": "44"}"#)?;
//! let answer = Api::new(Solver::new()).answer(&request, Duration::MAX, &Stop::new())?;
//! assert_eq!(answer.json.to_string(), r#"{"pos":"44","score":[-3,-3,-2,1,-2,-3,-3]}"#);
//! # Ok::<(), quatre::api::Refusal>(())
//! ```

mod boards;
mod coaching;
mod fields;
mod files;
mod playing;
mod request;
mod response;
mod scores;
mod solvers;

use std::sync::Arc;
use std::time::Duration;

use quatre_board::Size;
use quatre_engine::Solver;
use quatre_platform::message;
use quatre_solver::{Budget, Stop};
pub use request::{Refusal, Request};
use request::{Route, bad};
pub use response::Response;
use solvers::Solvers;

/// Answers the requests of the JSON API. Any number of threads may share one.
#[derive(Debug)]
pub struct Api(Solvers);

impl Api {
    /// Creates an API that uses `solver` for 7x6. It makes solvers for other boards as needed, and keeps the latest three.
    pub fn new(solver: Solver) -> Api {
        Api(Solvers::new(solver))
    }

    /// Returns the solver that the API uses for boards of `size`.
    pub fn solver(&self, size: Size) -> Result<Arc<Solver>, Refusal> {
        self.0.on(size)
    }

    /// Answers the request whose fields are the JSON object `json`. A refusal is an object with the field `error`.
    pub fn ask(&self, route: &str, json: &[u8], stop: &Stop) -> serde_json::Value {
        let answer = Request::from_json(route, json)
            .and_then(|request| self.answer(&request, Duration::MAX, stop));
        answer.unwrap_or_else(|cause| Response::late(&cause.to_string())).json
    }

    /// Works on `request` until it is complete, its own time limit or `slice` has passed, or `stop` is raised. The solver keeps
    /// what it has proven, so asking again with a longer slice repeats little work.
    pub fn answer(
        &self,
        request: &Request,
        slice: Duration,
        stop: &Stop,
    ) -> Result<Response, Refusal> {
        let answer = self.worked(request, slice, stop);
        self.0.check().and(answer).map_err(|cause| cause.said(request.fields.wording()))
    }

    fn worked(&self, request: &Request, slice: Duration, stop: &Stop) -> Result<Response, Refusal> {
        let (Request { route, game, fields }, time) = (request, request.time().min(slice));
        let (position, budget) = (game.position(), Budget::new().with_time(time).with_stop(stop));
        let solver = || self.0.on(position.size());
        match route {
            // The engine that a page starts with, and the small C library, leave these out.
            Route::Plan
            | Route::Guide
            | Route::Repertoire
            | Route::Read
            | Route::Coach
            | Route::Drill
            | Route::Practise
            | Route::Batch
            | Route::Tree
            | Route::Lesson
                if quatre_solver::IS_SMALL =>
            {
                Err(bad(message!("this build leaves that route out")))
            }
            Route::Position => Ok(Response::new(boards::position(game, fields)?, true)),
            Route::Tree => {
                let tree = boards::tree(&request.unfinished()?, fields)?;
                Ok(Response::new(tree.to_json(fields.wording()), true))
            }
            Route::Lesson => {
                let tree = boards::tree(&request.unfinished()?, fields)?;
                Ok(Response::new(tree.step(fields.step.unwrap_or(1), fields.wording()), true))
            }
            Route::Coach => coaching::coach(&self.0, fields, &budget),
            Route::Drill => coaching::drill(fields),
            Route::Practise => {
                coaching::practise(&*solver()?, &request.unfinished()?, fields, &budget)
            }
            Route::Read => files::read(fields, &budget),
            Route::Solve => Ok(scores::pons(&*solver()?, &request.unfinished()?, fields, &budget)),
            Route::Analyse => Ok(scores::analyse(
                &*solver()?,
                &request.unfinished()?,
                fields.wording(),
                time,
                stop,
            )),
            Route::Batch => scores::batch(&*solver()?, fields, &budget),
            Route::Move => {
                playing::best_move(&*solver()?, &request.unfinished()?, fields, time, stop)
            }
            Route::Explain => playing::explain(&*solver()?, &position, fields, &budget),
            Route::Guide => request
                .unfinished()
                .and_then(|_| coaching::guide(&*solver()?, game, fields, &budget)),
            Route::Repertoire => coaching::repertoire(fields),
            Route::Plan => playing::plan(&*solver()?, game, request, &budget),
            Route::Review => playing::review(&*solver()?, game, fields, &budget),
            Route::Puzzle => playing::puzzle(&*solver()?, game, fields, &budget),
        }
    }
}
