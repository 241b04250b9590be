//! Finds the files that an engine depends on, so that a change to one of them is noticed.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::entrant::Entrant;
use super::sites::Site;

impl Entrant {
    /// Returns the engine's executable, the files that its command and options name, the local Python modules that those files
    /// import, and the files that a Kaggle bot was seen to load.
    pub fn files(&self) -> Vec<PathBuf> {
        let is_script = self.site == Some(Site::Kaggle) && self.arguments.is_empty();
        let is_searched = !is_script && Path::new(&self.program).components().count() == 1;
        let path = env::var_os("PATH").filter(|_| is_searched).unwrap_or_default();
        let program = env::split_paths(&path)
            .chain([PathBuf::new()])
            .flat_map(|folder| ["", EXE_SUFFIX].map(|end| folder.join(self.program.clone() + end)))
            .find(|file| file.is_file());
        // A file may be named as in `--model=a.pt`, `sh -c 'python3 bot.py'` or `python3 -m bot`.
        let named = (self.arguments.iter().chain(self.options.iter().map(|(_, value)| value)))
            .flat_map(|word| word.split([' ', '=']).chain([word.as_str()]))
            .flat_map(|word| [word.into(), module(Path::new(""), word)]);
        let mut waiting: Vec<PathBuf> =
            program.into_iter().chain(named).chain(self.loaded_files.clone()).collect();
        let mut files = Vec::new();
        while let Some(file) = waiting.pop() {
            if let Ok(file) = file.canonicalize()
                && file.is_file()
                && !files.contains(&file)
            {
                waiting.extend(imports(&file));
                files.push(file);
            }
        }
        files.sort();
        files
    }
}

/// Returns the path in `folder` of the Python module with the dotted `name`.
fn module(folder: &Path, name: &str) -> PathBuf {
    let path = folder.join(name.trim_start_matches('.').replace('.', "/"));
    if path.is_dir() { path.join("__init__.py") } else { path.with_extension("py") }
}

/// Returns the files that the Python `file` may import from its own folder.
fn imports(file: &Path) -> Vec<PathBuf> {
    let is_python = file.extension().is_some_and(|extension| extension == "py");
    let text = is_python.then(|| fs::read_to_string(file).ok()).flatten().unwrap_or_default();
    text.lines()
        .filter_map(|line| {
            ["import ", "from "].iter().find_map(|word| line.trim().strip_prefix(word))
        })
        .flat_map(|names| names.split([' ', ',', ';']).filter(|name| !name.is_empty()))
        .map(|name| module(file.parent().unwrap_or(file), name))
        .collect()
}
