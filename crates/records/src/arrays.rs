//! Labels as NumPy's arrays, and the `.npz` file that holds them. docs/datasets.md describes the arrays.

use std::io::{self, Read, Seek, Write};

use quatre_board::{Column, Position, Size};
use quatre_engine::Label;
use quatre_platform::Kind;
use quatre_referee::records::phase;
use quatre_study::is_for_testing;
use zip::write::{SimpleFileOptions, ZipWriter};

/// The score that the arrays hold for a full column, a finished game, or a position that was not solved.
const NO_SCORE: i8 = i8::MIN;
const INT8: &str = "|i1";
const BOOL: &str = "|b1";

/// The labelled position from which one row of each NumPy array is made.
struct Row<'a> {
    position: &'a Position,
    label: &'a Label,
    is_test: bool,
}

impl Row<'_> {
    fn is_over(&self) -> bool {
        self.position.outcome().is_some()
    }

    fn score(&self, column: Option<Column>) -> u8 {
        self.label.score(column).filter(|_| !self.is_over()).map_or(NO_SCORE, |score| score as i8)
            as u8
    }

    fn by_column<T: Into<u8>>(&self, value: impl Fn(Column) -> T) -> Vec<u8> {
        self.position.size().columns().map(|column| value(column).into()).collect()
    }
}

/// An array's name, its NumPy type, the shape of one row, and the function that makes the bytes of one row.
type Definition = (&'static str, &'static str, Vec<usize>, fn(&Row<'_>) -> Vec<u8>);

fn schema(size: Size) -> [Definition; 15] {
    let (width, height) = (size.width(), size.height());
    [
        ("boards", INT8, vec![height, width], |row| {
            row.position.cells().map(|stone| stone.map_or(0, |player| 1 + player as u8)).collect()
        }),
        ("mover", INT8, vec![], |row| vec![1 + row.position.mover() as u8]),
        ("score", INT8, vec![], |row| vec![row.score(None)]),
        ("columns", INT8, vec![width], |row| row.by_column(|at| row.score(Some(at)))),
        ("legal", BOOL, vec![width], |row| row.by_column(|at| row.position.play(at).is_ok())),
        ("best", BOOL, vec![width], |row| row.by_column(|at| row.label.is_best(at))),
        ("keeping", BOOL, vec![width], |row| row.by_column(|at| row.label.keeps_result(at))),
        ("test", BOOL, vec![], |row| vec![row.is_test.into()]),
        ("solved", BOOL, vec![], |row| vec![(row.label.is_complete && !row.is_over()).into()]),
        ("lower", INT8, vec![], |row| vec![row.label.bounds.lower.value() as u8]),
        ("upper", INT8, vec![], |row| vec![row.label.bounds.upper.value() as u8]),
        ("phase", INT8, vec![], |row| vec![phase(row.position) as u8]),
        ("over", BOOL, vec![], |row| vec![row.is_over().into()]),
        ("key", "|u1", vec![16], |row| row.position.key().to_be_bytes().into()),
        ("side", INT8, vec![], |row| vec![is_for_testing(row.position).map_or(u8::MAX, u8::from)]),
    ]
}

/// One NumPy array, whose bytes are stored in a `D`, such as a vector or a file.
#[derive(Clone, Debug)]
pub struct Array<D> {
    /// The array's name, such as `score`.
    pub name: String,
    /// The type of the array's elements as NumPy spells it, such as `|i1`.
    pub kind: String,
    /// The length of each axis. The first axis has a row for each position.
    pub shape: Vec<usize>,
    /// The bytes of the array's elements, row by row.
    pub data: D,
}

/// The NumPy arrays of a set of labelled positions, as `quatre dataset` and Python's `Labels` store them.
#[derive(Clone, Debug)]
pub struct LabelArrays<D>(pub Vec<Array<D>>);

impl LabelArrays<()> {
    /// The name of the array that holds the version of a file's format.
    pub const MARK: &str = "quatre_labels";
    /// The version of the `.npz` format of labels that this release writes.
    pub const VERSION: u8 = 2;
    /// Recognises an `.npz` file of labels, which may be overwritten. A file with any other array in it is the user's own work.
    pub const FILE: Kind = Kind {
        name: "a file of labels",
        recognises: |file| {
            zip::ZipArchive::new(file).is_ok_and(|zip| has_own_names(zip.file_names()))
        },
        may_stream: true,
    };
}

/// Tells whether the names in a zip file are those of a file of labels, of any version. Every version has at least eight arrays.
fn has_own_names<'a>(mut files: impl Iterator<Item = &'a str>) -> bool {
    let names = schema(Size::STANDARD).map(|(name, ..)| name);
    let is_own = |name: &str| name == LabelArrays::MARK || names.contains(&name);
    let count = files.try_fold(0, |count, file| {
        file.strip_suffix(".npy").is_some_and(is_own).then_some(count + 1)
    });
    count >= Some(8)
}

impl<D: Write> LabelArrays<D> {
    /// Creates empty arrays for boards of `size`. `store` is called once for each array, to make the place for its bytes.
    pub fn new(size: Size, store: impl Fn() -> io::Result<D>) -> io::Result<Self> {
        let array = |(name, kind, row, _): Definition| {
            Ok(Array {
                name: name.into(),
                kind: kind.into(),
                shape: [vec![0], row].concat(),
                data: store()?,
            })
        };
        schema(size).into_iter().map(array).collect::<io::Result<_>>().map(LabelArrays)
    }

    /// Adds a row for `position`, whose `label` has the scores of the columns.
    pub fn add(&mut self, position: &Position, label: &Label, is_test: bool) -> io::Result<()> {
        for (array, (.., bytes)) in self.0.iter_mut().zip(schema(position.size())) {
            array.data.write_all(&bytes(&Row { position, label, is_test }))?;
            array.shape[0] += 1;
        }
        Ok(())
    }
}

impl<D> LabelArrays<D> {
    /// Writes the arrays and the version as an `.npz` file. `open` gives a reader of an array's bytes.
    pub fn write<R: Read>(
        self,
        open: impl Fn(D) -> io::Result<R>,
        mut out: impl Write,
    ) -> io::Result<()> {
        // A streaming reader such as Java's needs each array's length before its bytes, and a zip file gets
        // those lengths by seeking back, which `out` may not allow.
        let mut zip = ZipWriter::new(tempfile::tempfile()?);
        for Array { name, kind, shape, data } in self.0 {
            begin_array(&mut zip, &name, &kind, &shape)?;
            io::copy(&mut open(data)?, &mut zip)?;
        }
        begin_array(&mut zip, LabelArrays::MARK, INT8, &[])?;
        zip.write_all(&[LabelArrays::VERSION])?;
        let mut file = zip.finish()?;
        file.rewind()?;
        io::copy(&mut file, &mut out).map(drop)
    }
}

/// Starts an array's entry with the header of NumPy's format 1.0, padded to 128 bytes to align the elements.
fn begin_array(
    zip: &mut ZipWriter<impl Write + Seek>,
    name: &str,
    kind: &str,
    shape: &[usize],
) -> io::Result<()> {
    // An element takes at most 8 bytes, and an entry of 4 GB needs the zip format's longer fields.
    let is_large = shape.iter().product::<usize>() >= 1 << 28;
    let shape: String = shape.iter().map(|length| format!("{length},")).collect();
    let header = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({shape})}}");
    zip.start_file(format!("{name}.npy"), SimpleFileOptions::default().large_file(is_large))?;
    zip.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
    writeln!(zip, "{header:117}")
}
