//! A data set as NumPy's `.npz`: a zip file of arrays. docs/datasets.md describes them.

use std::io::{self, BufWriter, Seek, Write};

use quatre::study::Sample;
use quatre::{Column, Label, Size};
use zip::write::{SimpleFileOptions, ZipWriter};

/// The score of a full column, which is below any other.
const FULL: i8 = i8::MIN;
const INT8: &str = "|i1";
const BOOL: &str = "|b1";

/// An array's name, its type, the shape of one sample's part, and that part.
type Array = (&'static str, &'static str, Vec<usize>, fn(&Sample) -> Vec<u8>);

fn byte(sample: &Sample, column: Option<Column>) -> u8 {
    sample.label.score(column).map_or(FULL, |score| score as i8) as u8
}

fn mask(sample: &Sample, holds: fn(&Label, Column) -> bool) -> Vec<u8> {
    sample.game.size().columns().map(|column| u8::from(holds(&sample.label, column))).collect()
}

fn arrays(size: Size) -> [Array; 8] {
    let (width, height) = (size.width(), size.height());
    [
        ("boards", INT8, vec![height, width], |s| {
            s.game
                .position()
                .cells()
                .map(|stone| stone.map_or(0, |player| 1 + player as u8))
                .collect()
        }),
        ("mover", INT8, vec![], |s| vec![1 + s.game.position().mover() as u8]),
        ("score", INT8, vec![], |s| vec![byte(s, None)]),
        ("columns", INT8, vec![width], |s| {
            s.game.size().columns().map(|column| byte(s, Some(column))).collect()
        }),
        ("legal", BOOL, vec![width], |s| {
            mask(s, |label, column| label.columns[column.index()].is_some())
        }),
        ("best", BOOL, vec![width], |s| mask(s, Label::is_best)),
        ("keeping", BOOL, vec![width], |s| mask(s, Label::keeps_result)),
        ("test", BOOL, vec![], |s| vec![s.is_test.into()]),
    ]
}

/// Whether a file has these arrays, and no other.
pub fn is_data_set(file: impl io::Read + Seek) -> bool {
    let names = arrays(Size::STANDARD).map(|(name, ..)| format!("{name}.npy"));
    zip::ZipArchive::new(file).is_ok_and(|zip| {
        zip.len() == names.len() && names.iter().all(|name| zip.index_for_name(name).is_some())
    })
}

/// Writes `samples`. Each array waits in a temporary file until its length is known.
pub fn write(size: Size, samples: impl Iterator<Item = Sample>, out: impl Write) -> io::Result<()> {
    let (arrays, mut count) = (arrays(size), 0);
    let mut files = arrays
        .iter()
        .map(|_| tempfile::tempfile().map(BufWriter::new))
        .collect::<io::Result<Vec<_>>>()?;
    for sample in samples {
        arrays
            .iter()
            .zip(&mut files)
            .try_for_each(|((.., part), file)| file.write_all(&part(&sample)))?;
        count += 1;
    }
    let mut zip = ZipWriter::new_stream(out);
    for ((name, kind, shape, _), file) in arrays.into_iter().zip(files) {
        let shape: String =
            [count].iter().chain(&shape).map(|length| format!("{length},")).collect();
        let header = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({shape})}}");
        zip.start_file(format!("{name}.npy"), SimpleFileOptions::default().large_file(true))?;
        // Version 1.0, and a header of 118 bytes, which aligns the data.
        zip.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
        writeln!(zip, "{header:117}")?;
        let mut file = file.into_inner()?;
        file.rewind()?;
        io::copy(&mut file, &mut zip)?;
    }
    Ok(zip.finish().map(drop)?)
}
