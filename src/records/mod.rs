//! Files of positions, labels and games, as people, other programs and the referee write them.
//!
//! ```
//! use quatre::records::{Item, Notes, Reader, Reading};
//!
//! let file = "id;moves\r\n1;4453\r\n";
//! let items: Vec<_> = Reader::new(file.as_bytes(), Reading::default()).collect();
//! assert_eq!(items, [(2, Item::Game("4453".parse()?, Notes::default()))]);
//! # Ok::<(), quatre::ParseError>(())
//! ```

mod about;
mod game_log;
mod game_record;
mod labels;
mod pgn_log;
mod reading;
mod writing;

pub use about::About;
pub use game_log::GameLog;
pub use game_record::{Ending, GameRecord};
pub use labels::{LabelFormat, LabelWriter};
pub use pgn_log::PgnLog;
pub use reading::{Form, Item, Notes, Reader, Reading};
pub use writing::Style;
