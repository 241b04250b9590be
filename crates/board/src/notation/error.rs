//! The error that every notation returns.

use quatre_platform::text::printable;

use crate::{SetupError, SizeError};

/// Why a text is not a position. Its message names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseError(pub(super) Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("{0}")]
    Text(String),
    #[error("impossible position: {0}")]
    Setup(SetupError),
    #[error(transparent)]
    Size(SizeError),
}

impl ParseError {
    #[doc(hidden)]
    pub fn text(message: impl Into<String>) -> ParseError {
        ParseError(Cause::Text(printable(message.into())))
    }
}
