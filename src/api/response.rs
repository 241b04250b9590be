//! The answer that every route returns.

use quatre_study::wire;
use quatre_wording::{Wording, say};
use serde_json::Value;

/// The answer to a request.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Response {
    /// The answer as JSON. If time ran out it may say less, but all that it says is true.
    pub json: Value,
    /// Whether the answer is final, so that more time would not change it.
    pub is_complete: bool,
}

impl Response {
    pub(super) fn new(answer: impl serde::Serialize, is_complete: bool) -> Response {
        Response { json: wire::json(answer), is_complete }
    }

    /// Returns the answer to a request whose position was too hard for its time.
    pub(super) fn unsolved(w: Wording) -> Response {
        Response::late(&say!(w, "the position was not solved in time"))
    }

    /// Returns the answer to a request whose time ran out.
    pub(super) fn late(error: &str) -> Response {
        Response::new(wire::Failure { error: error.to_owned() }, false)
    }
}
