use std::collections::BTreeSet;
use std::path::Path;

use super::Language;

fn phrases(folder: &Path, found: &mut BTreeSet<String>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            phrases(&path, found);
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let source = std::fs::read_to_string(path).unwrap();
            let calls = [concat!("say", "!("), concat!("message", "!(")]
                .into_iter()
                .flat_map(|call| source.split(call).skip(1));
            let calls = calls.filter(|call| !call.starts_with('@'));
            found.extend(calls.map(|call| call.split('"').nth(1).unwrap().to_owned()));
        }
    }
}

fn names(phrase: &str) -> BTreeSet<&str> {
    phrase.split(['{', '}']).skip(1).step_by(2).collect()
}

#[test]
fn each_catalogue_has_every_phrase_and_no_other() {
    let mut used = BTreeSet::new();
    ["..", "../../src"].iter().for_each(|folder| phrases(Path::new(folder), &mut used));
    for &(tag, language) in &Language::NAMES[1..] {
        let is_english = |line: &&str| !line.is_empty() && !line.starts_with(['=', '#']);
        let known: BTreeSet<String> =
            language.catalogue.lines().filter(is_english).map(str::to_owned).collect();
        let odd: Vec<_> = used.symmetric_difference(&known).collect();
        assert!(odd.is_empty(), "{tag}: {odd:#?}");
        for phrase in &used {
            assert_eq!(names(language.translation(phrase).unwrap()), names(phrase), "{phrase}");
        }
    }
}

#[test]
fn french_keeps_its_marks_on_the_line_of_their_words() {
    let french: Language = "fr".parse().unwrap();
    for line in french.catalogue.lines().filter_map(|line| line.strip_prefix("= ")) {
        assert!(
            [" :", " ;", " !", " ?", " %", " »", "« "].iter().all(|mark| !line.contains(mark)),
            "{line}"
        );
    }
}
