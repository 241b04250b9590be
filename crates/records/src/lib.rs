//! Reads and writes files of positions, labels and games, in the forms that people, other programs and quatre's matches use.
//!
//! ```
//! use quatre::records::{Item, Notes, Reader, Reading};
//!
//! let file = "id;moves\r\n1;4453\r\n";
//! let items: Vec<_> = Reader::new(file.as_bytes(), Reading::default()).collect();
//! assert_eq!(items, [(2, Item::Game("4453".parse()?, Notes::default()))]);
//! # Ok::<(), quatre::ParseError>(())
//! ```

mod answers;
#[cfg(feature = "npz")]
mod arrays;
mod labels;
mod reading;
mod stream;
mod writing;

#[cfg(feature = "npz")]
pub use arrays::{Array, LabelArrays};
pub use labels::{LabelFormat, LabelWriter};
pub use quatre_referee::records::{About, GameRecord};
#[doc(hidden)]
pub use reading::colour;
pub use reading::{Form, Item, Notes, Reader, Reading};
pub use stream::{Items, Place, items};
pub use writing::Style;
