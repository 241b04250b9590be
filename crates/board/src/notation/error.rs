//! The error that every notation returns.

use quatre_platform::text::Message;

/// Why a text is not a position. Its message names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(Message);

quatre_platform::worded!(ParseError);

impl ParseError {
    #[doc(hidden)]
    pub fn new(message: impl Into<Message>) -> ParseError {
        ParseError(message.into())
    }
}

impl From<ParseError> for Message {
    fn from(error: ParseError) -> Message {
        error.0
    }
}
