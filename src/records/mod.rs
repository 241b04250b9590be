//! Files of positions and of games, as people and the referee write them.

mod game_record;
mod line;
mod reader;
mod table;

pub use game_record::{Ending, GameRecord};
pub use line::{Form, Reading};
pub use reader::{Item, Reader};
