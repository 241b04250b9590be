//! The one way in which stored files are written: claim, check, then replace whole or append.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

/// The most symbolic links that are followed.
const MAX_LINKS: usize = 40;

/// A kind of file that quatre writes. A file is only ever overwritten by one of the same kind.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    /// The kind's name in messages, such as `a data set`.
    pub name: &'static str,
    /// Tells whether an existing file, which is not empty, is of this kind.
    pub recognises: fn(&mut BufReader<File>) -> bool,
    /// Whether this kind of file may be written to a pipe or a device.
    pub may_stream: bool,
}

/// Tells whether a file begins with `opening`. A shorter file counts if it matches as far as it goes.
pub fn begins_with(file: &mut impl io::BufRead, opening: &[u8]) -> bool {
    file.fill_buf().is_ok_and(|bytes| bytes.iter().zip(opening).all(|(a, b)| a == b))
}

/// The sole right to write a file, for as long as this value lives.
///
/// The lock is on a hidden file beside the real one. So it outlasts a replacement of the file, and does not keep readers out on
/// Windows, where a lock also bars reading.
#[derive(Debug)]
pub struct StoredFile {
    path: PathBuf,
    /// The open lock file, or `None` for a pipe or a device, which has no content to protect.
    lock: Option<File>,
}

impl StoredFile {
    /// Claims the file at `path`, or the one that it links to, which need not exist. Fails with
    /// [`ErrorKind::WouldBlock`] while another process has it, and with [`ErrorKind::InvalidData`] if
    /// it is of another `kind`.
    pub fn claim(path: &Path, kind: Kind) -> io::Result<StoredFile> {
        match fs::metadata(path) {
            Ok(found) if !found.is_file() && !found.is_dir() && kind.may_stream => {
                return Ok(StoredFile { path: path.to_owned(), lock: None });
            }
            Ok(found) if !found.is_file() => {
                return Err(io::Error::other("it is not a plain file"));
            }
            Ok(found) if found.permissions().readonly() => {
                return Err(ErrorKind::PermissionDenied.into());
            }
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => (),
        }
        let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let links = std::iter::successors(Some(path.to_owned()), target);
        let file = StoredFile::lock(links.take(MAX_LINKS).last().unwrap_or_default())?;
        if file.has_content() && !(kind.recognises)(&mut BufReader::new(File::open(&file.path)?)) {
            let cause = format!("it is not {}, so it is left as it is", kind.name);
            return Err(io::Error::new(ErrorKind::InvalidData, cause));
        }
        Ok(file)
    }

    fn lock(path: PathBuf) -> io::Result<StoredFile> {
        loop {
            let lock = File::options()
                .write(true)
                .create(true)
                .truncate(false)
                .open(hidden(&path, "lock"))?;
            match lock.try_lock() {
                Ok(()) => (),
                Err(TryLockError::WouldBlock) => {
                    return Err(io::Error::new(
                        ErrorKind::WouldBlock,
                        "another process is writing it",
                    ));
                }
                // Some file systems of clusters have no locks.
                Err(TryLockError::Error(error)) => log::warn!("the file has no lock: {error}"),
            }
            // A lock file that its last owner has deleted meanwhile keeps nobody out. `drop` writes to it to show that.
            if lock.metadata()?.len() == 0 {
                return Ok(StoredFile { path, lock: Some(lock) });
            }
            if fs::metadata(hidden(&path, "lock")).is_ok_and(|found| found.len() > 0) {
                return Err(io::Error::other("another file has the name of its lock"));
            }
        }
    }

    /// Returns the file's path, after any symbolic links have been followed.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Tells whether the file exists and is not empty.
    pub fn has_content(&self) -> bool {
        self.lock.is_some() && fs::metadata(&self.path).is_ok_and(|found| found.len() > 0)
    }

    /// Replaces the file's content with what `write` writes. A kill at any moment leaves either the old or the new content.
    pub fn replace(&self, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        if self.lock.is_none() {
            return write(&mut self.append()?);
        }
        let part = hidden(&self.path, "part");
        let fill = |mut file: File| {
            write(&mut file)?;
            if let Ok(old) = fs::metadata(&self.path) {
                file.set_permissions(old.permissions())?;
            }
            file.sync_all()
        };
        let result =
            File::create(&part).and_then(fill).and_then(|()| fs::rename(&part, &self.path));
        result.inspect_err(|_| drop(fs::remove_file(&part)))
    }

    /// Opens the file for appending. Each record should be appended in a single write.
    pub fn append(&self) -> io::Result<File> {
        File::options().append(true).create(true).open(&self.path)
    }
}

impl Drop for StoredFile {
    fn drop(&mut self) {
        if let Some(lock) = &mut self.lock
            && fs::remove_file(hidden(&self.path, "lock")).is_ok()
        {
            let _ = lock.write_all(b"gone");
        }
    }
}

/// Fails if one of the files that a command will write is also one that it reads, under any name.
///
/// A command calls this before it claims anything. It leaves out of `read` a file that it resumes or
/// extends on purpose. The path `-` stands for standard output in `written`, and for standard input
/// in `read`, since a shell may have tied either to a file. Pipes and devices are never refused.
pub fn protect_inputs(
    read: impl IntoIterator<Item = impl AsRef<Path>>,
    written: impl IntoIterator<Item = impl AsRef<Path>>,
) -> io::Result<()> {
    let identify = |path: &Path, stream: fn() -> io::Result<Handle>, name: &str| {
        let (handle, name) = match path == Path::new("-") {
            true => (stream().ok()?, name.to_owned()),
            // Opening a named pipe would wait for its other end.
            false if !path.is_file() => return None,
            false => (Handle::from_path(path).ok()?, path.display().to_string()),
        };
        handle.as_file().metadata().ok()?.is_file().then_some((handle, name))
    };
    let outputs: Vec<_> = (written.into_iter())
        .filter_map(|path| identify(path.as_ref(), Handle::stdout, "standard output"))
        .collect();
    for (input, source) in
        read.into_iter().filter_map(|path| identify(path.as_ref(), Handle::stdin, "standard input"))
    {
        if let Some((_, target)) = outputs.iter().find(|(output, _)| *output == input) {
            let alias = if source == *target { String::new() } else { format!(" as {source}") };
            let cause = format!("{target} is also read{alias}, so write to another file");
            return Err(io::Error::new(ErrorKind::InvalidInput, cause));
        }
    }
    Ok(())
}

/// Returns `path` with one more extension, such as `a.book.journal` for `a.book`.
pub fn beside(path: &Path, extension: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.extend([".", extension].map(std::ffi::OsStr::new));
    name.into()
}

fn hidden(path: &Path, purpose: &str) -> PathBuf {
    let mut name = std::ffi::OsString::from(".");
    name.push(path.file_name().unwrap_or_default());
    beside(&path.with_file_name(name), &format!("quatre-{purpose}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const ANY: Kind = Kind { name: "a file", recognises: |_| true, may_stream: false };

    #[test]
    fn claims_exclude_each_other_and_leave_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("count");
        fs::write(&path, "0").unwrap();
        let add_one = || {
            let file = StoredFile::claim(&path, ANY).ok()?;
            let count: u32 = fs::read_to_string(&path).unwrap().parse().unwrap();
            file.replace(|new| write!(new, "{}", count + 1)).ok()
        };
        crate::together(3, || std::iter::repeat_with(add_one).flatten().take(25).count());
        assert_eq!(fs::read_to_string(&path).unwrap(), "100");
        let failed =
            StoredFile::claim(&path, ANY).unwrap().replace(|_| Err(ErrorKind::StorageFull.into()));
        assert!(failed.is_err() && fs::read_to_string(&path).unwrap() == "100");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    #[cfg(unix)]
    fn a_link_stays_and_shares_its_targets_lock() {
        let folder = tempfile::tempdir().unwrap();
        let [link, target] = ["link", "target"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink("target", &link).unwrap();
        let file = StoredFile::claim(&link, ANY).unwrap();
        file.replace(|new| write!(new, "text")).unwrap();
        assert!(link.is_symlink() && fs::read_to_string(&target).unwrap() == "text");
        assert_eq!(StoredFile::claim(&target, ANY).unwrap_err().kind(), ErrorKind::WouldBlock);
    }

    #[test]
    #[cfg(unix)]
    fn an_input_is_protected_under_every_name() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        fs::write(at("input"), "4453").unwrap();
        fs::copy(at("input"), at("copy")).unwrap();
        fs::create_dir(at("below")).unwrap();
        fs::hard_link(at("input"), at("hard")).unwrap();
        std::os::unix::fs::symlink("input", at("soft")).unwrap();
        for name in ["input", "hard", "soft", "below/../input"] {
            assert!(protect_inputs([at("copy"), at("input")], [at(name)]).is_err(), "{name}");
            assert!(protect_inputs([at(name)], [at("new"), at("input")]).is_err(), "{name}");
        }
        protect_inputs([at("input"), at("/dev/null")], ["copy", "new", "/dev/null"].map(at))
            .unwrap();
    }
}
