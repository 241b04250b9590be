//! A message that keeps its kind and its values apart, so that it can be worded in any language.

use std::fmt;

use super::shown::printable;

/// The message of an error or a warning. It displays in English, and `Wording::said` words it in another language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    english: String,
    kind: &'static str,
    values: Vec<(&'static str, Message)>,
}

/// Makes a [`Message`](crate::text::Message) from an English phrase, and a value for each `{name}` in it.
#[doc(hidden)]
#[macro_export]
macro_rules! message {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($phrase:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::text::Message::new($phrase, vec![$((stringify!($name), $crate::message!(@value $name $($value)?).into())),*])
    };
}

/// Replaces each `{name}` in `phrase` by what `value` gives for that name.
pub fn filled(phrase: &str, value: &dyn Fn(&str) -> String) -> String {
    let mut parts = phrase.split(['{', '}']);
    let mut text = parts.next().unwrap_or_default().to_owned();
    while let Some((name, rest)) = parts.next().zip(parts.next()) {
        text.extend([&value(name), rest]);
    }
    text
}

impl Message {
    #[doc(hidden)]
    pub fn new(kind: &'static str, values: Vec<(&'static str, Message)>) -> Message {
        let mut message = Message { english: String::new(), kind, values };
        message.english =
            filled(kind, &|name| message.value(name).map(Message::to_string).unwrap_or_default());
        message
    }

    /// Makes a message that is the same in every language, such as a number, a user's text, or the words of the system.
    pub fn verbatim(text: impl fmt::Display) -> Message {
        Message { english: printable(text), kind: "", values: Vec::new() }
    }

    /// Replaces the English by the fuller words of a library that speaks no other language.
    #[must_use]
    pub fn in_english(self, text: impl fmt::Display) -> Message {
        Message { english: printable(text), ..self }
    }

    /// Returns the English phrase with a `{name}` in place of each value, or `None` for a [`verbatim`](Self::verbatim) message.
    pub fn kind(&self) -> Option<&'static str> {
        Some(self.kind).filter(|kind| !kind.is_empty())
    }

    /// Returns the value that stands for `{name}` in the message's kind.
    pub fn value(&self, name: &str) -> Option<&Message> {
        self.values.iter().find(|value| value.0 == name).map(|value| &value.1)
    }
}

impl std::ops::Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        &self.english
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.english)
    }
}

impl std::error::Error for Message {}

impl From<&Message> for Message {
    fn from(message: &Message) -> Message {
        message.clone()
    }
}

impl From<Message> for String {
    fn from(message: Message) -> String {
        message.english
    }
}

/// Lets the values of these types stand in a message as they display.
#[doc(hidden)]
#[macro_export]
macro_rules! verbatim {
    ($($kind:ty),*) => {$(
        impl From<$kind> for $crate::text::Message {
            fn from(value: $kind) -> Self {
                Self::verbatim(value)
            }
        }
    )*};
}

verbatim!(String, &str, char, usize, u32, u64, i16);

/// Makes each of these error types display as the [`Message`](crate::text::Message) that it converts to.
#[doc(hidden)]
#[macro_export]
macro_rules! worded {
    ($($kind:ty),*) => {$(
        impl std::fmt::Display for $kind {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                $crate::text::Message::from(self.clone()).fmt(f)
            }
        }

        impl std::error::Error for $kind {}
    )*};
}
