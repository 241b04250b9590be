//! Writing a book again with its largest plies packed.

use quatre_board::Position;
use quatre_solver::Score;

use super::packed::{self, Earlier, Packed};
use super::scores::Scores;
use super::sections::{Contents, DERIVED_FORM, PACKED, PACKED_FORM, Written, assemble, encode_ply};
use crate::book::error::BookError::{self, Conflict, Unpackable};

/// The number of plies, counted back from a book's depth, that are packed and derived by turns. The earlier plies are small, so
/// they stay in the forms that are quickest to read.
const LAST_PLIES: usize = 5;

/// Returns the bytes of a packed book with the scores of `book`, whose contents are given.
pub fn pack(book: &[u8], contents: &Contents) -> Result<Vec<u8>, BookError> {
    let (header, size) = (contents.header, contents.header.size);
    if contents.proof.is_some() {
        return Err(Unpackable("it holds a proof"));
    }
    let score = |position: &Position| contents.score(book, position);
    // A plain book may also score positions that no game reaches. The packed one will not, and forecasts must not see them.
    let listed_score =
        |position: &Position| score(position).filter(|_| packed::is_listed(position));
    let mut sections = Vec::new();
    for section in &contents.sections {
        let ply = section.ply;
        let Some(back) = header.depth.checked_sub(ply).filter(|&back| back < LAST_PLIES) else {
            let entry = |(position, _): (Position, _)| Some((position.key(), score(&position)?));
            let scores: Scores = section.positions(size, book).filter_map(entry).collect();
            sections.push(encode_ply(size, ply, &scores));
            continue;
        };
        if !Packed::fits(size, 0, 0) {
            return Err(Unpackable("its board's width times (height + 1) is over 64"));
        }
        let (is_derived, mut entries) = (back % 2 == 1, Vec::new());
        for position in packed::listed(size, ply) {
            let own = score(&position).ok_or(Unpackable("it lacks positions within its depth"))?;
            let known = |child: &Position| Score::at_sight(child).or_else(|| score(child));
            let derived = is_derived.then(|| Score::of_children(&position, known)).flatten();
            if let Some(derived) = derived.filter(|&derived| derived != own) {
                return Err(Conflict(ply, own.value(), derived.value()));
            }
            entries.push((position.key() as u64, own.value() as i8));
        }
        let range @ [lowest, highest] = packed::range(size, &entries);
        let earlier: Option<Earlier<'_>> = (back == 0).then_some(&listed_score);
        let (form, bytes) = match () {
            _ if is_derived => (DERIVED_FORM, Vec::new()),
            _ if Packed::fits(size, lowest, highest) => {
                (PACKED_FORM, packed::write(size, &entries, range, earlier))
            }
            _ => {
                return Err(Unpackable(
                    "the scores of one ply that must be stored span more than 32 values",
                ));
            }
        };
        sections.push(Written::new(ply, form, range, entries.len(), bytes));
    }
    Ok(assemble(PACKED, header, &sections, None))
}
