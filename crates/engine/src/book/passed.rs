//! How many of the checks of `Book::verify` have passed, so that a run can resume after a kill.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use quatre_platform::Instant;

use super::error::BookError;
use super::proving::Bookmark;
use super::stored::Book;
use super::verify::Verify;

/// The least time from one note in the file to the next.
const PAUSE: Duration = Duration::from_millis(200);

/// The checks always come in the same order, so one count says which have passed. The count stops at the first fault.
pub struct Passed {
    bookmark: Option<Bookmark>,
    /// The checksums of the book and of the choice of its entries. A count under other checksums is not used.
    subject: [usize; 2],
    /// The count of an earlier run.
    pub earlier: usize,
    count: usize,
    has_failed: bool,
    noted: Instant,
}

impl Passed {
    pub fn open(book: &Book, plan: &Verify) -> Result<Passed, BookError> {
        let bookmark = plan.resume.as_deref().map(Bookmark::at).transpose()?;
        let choice = format!("{:?}", (plan.sample, plan.seed, plan.shard));
        // A book holds its own CRC-32, so that checksum could not tell two books apart.
        let checksum =
            |part: &[u8]| BuildHasherDefault::<DefaultHasher>::new().hash_one(part) as usize;
        let subject = [book.bytes(), choice.as_bytes()]
            .map(|part| bookmark.as_ref().map_or(0, |_| checksum(part)));
        let earlier = bookmark.as_ref().map_or(0, |own| own.done(subject[0], subject[1]));
        Ok(Passed {
            bookmark,
            subject,
            earlier,
            count: 0,
            has_failed: false,
            noted: Instant::now(),
        })
    }

    /// Tells for each of the checks from here on whether an earlier run has passed it.
    pub fn known(&self) -> impl Iterator<Item = bool> + use<> {
        let earlier = self.earlier;
        (self.count..).map(move |at| at < earlier)
    }

    /// Notes the result of the next check.
    pub fn note(&mut self, holds: bool) -> Result<(), BookError> {
        (self.count, self.has_failed) = (self.count + 1, self.has_failed || !holds);
        let is_due = !self.has_failed && self.count > self.earlier && self.noted.elapsed() >= PAUSE;
        let Some(bookmark) = self.bookmark.as_ref().filter(|_| is_due) else { return Ok(()) };
        self.noted = Instant::now();
        bookmark.set(self.subject[0], self.subject[1], self.count)
    }

    /// Removes the file, so that the next run checks everything again.
    pub fn close(self) {
        self.bookmark.into_iter().for_each(Bookmark::close);
    }
}
