//! Files of positions, labels and games, as people, other programs and the referee write them.
//!
//! ```
//! use quatre::records::{Item, Reader, Reading};
//!
//! let file = "id;moves\r\n1;4453\r\n";
//! let items: Vec<_> = Reader::new(file.as_bytes(), Reading::default()).collect();
//! assert_eq!(items, [(2, Item::Game("4453".parse()?))]);
//! # Ok::<(), quatre::ParseError>(())
//! ```

mod game_log;
mod game_record;
mod kaggle;
mod labels;
mod line;
mod reader;
mod sheet;

pub use game_log::GameLog;
pub use game_record::{Ending, GameRecord};
pub use labels::{LabelFormat, LabelWriter};
pub use line::{Form, Reading};
pub use reader::{Item, Reader};
