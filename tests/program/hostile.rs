//! Floods, closed pipes, odd files and escape codes.

use std::fs;

use crate::harness::{QUATRE, complaint, output, run};

const ESCAPE: char = '\x1b';

#[test]
fn a_flood_behind_an_endless_search_ends_it_and_loses_no_command() {
    for (line, count) in [("eval\n".to_owned(), 40_000), (format!("eval{:9999}\n", ""), 400)] {
        let text = output("", format!("go infinite\n{}", line.repeat(count)));
        assert_eq!(text.matches("too many commands wait").count(), 1);
        assert_eq!((text.matches("bestmove").count(), text.matches("eval 0").count()), (1, count));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn silent_work_ends_when_its_pipes_close() {
    use std::io::Write;
    use std::process::{Command, Stdio};

    for (arguments, input) in [("", "perft 40\n"), ("solve --size 9x9", "startpos\n")] {
        let mut command = Command::new(QUATRE);
        command.args(arguments.split_whitespace()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.stdout = None;
        crate::harness::eventually(|| child.try_wait().unwrap().is_some());
        assert!(child.wait().unwrap().success());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_game_ends_when_its_terminal_is_closed_or_at_ctrl_c() {
    use std::fs::File;
    use std::io::{BufRead, BufReader, Write};

    use rustix::pty::{self, OpenptFlags};

    for flags in ["", "--size 16x7 --level 10 --first computer --movetime 9999s"] {
        let window =
            pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        pty::unlockpt(&window).unwrap();
        let name = pty::ptsname(&window, []).unwrap().into_string().unwrap();
        let side = || File::options().read(true).write(true).open(&name).unwrap();
        let mut command = std::process::Command::new(QUATRE);
        command.arg("play").args(flags.split_whitespace());
        let mut child = command.stdin(side()).stdout(side()).spawn().unwrap();
        // The last row of the first screen names this key.
        let mut window = File::from(window);
        assert!(BufReader::new(&window).split(b' ').any(|word| word.unwrap() == b"Home"));
        match flags {
            "" => drop(window),
            _ => window.write_all(b"\x03").unwrap(),
        }
        crate::harness::eventually(|| child.try_wait().unwrap().is_some());
        child.wait().unwrap();
    }
}

#[test]
#[cfg(unix)]
fn a_pipe_is_no_book_file() {
    let folder = tempfile::tempdir().unwrap();
    let fifo = folder.path().join("fifo");
    assert!(std::process::Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    let text = output("", format!("setoption name BookFile value {}\nquit\n", fifo.display()));
    assert!(text.contains("must be a plain file"), "{text}");
}

#[test]
fn no_escape_code_reaches_the_terminal() {
    let record = fs::read_to_string("tests/stored/v1.games.jsonl").unwrap();
    let mut runs = vec![
        run("review", record.replace("\"reason\":\"", "\"reason\":\"\\u001b[2J")),
        run("solve \x1b[2J.txt", ""),
        run("solve --book \x1b[2J 4", ""),
        run("solve --size \x1b[2J", ""),
        run("book merge --out \x1b[2J/a \x1b[2J", ""),
        run("match \x1b[2J \x1b[2J", ""),
        run(
            "",
            "setoption name BookFile value \x1b[2J\nsetoption name Hash value \x1b[2J\ngo \x1b[2J",
        ),
    ];
    #[cfg(unix)]
    {
        let folder = tempfile::tempdir().unwrap();
        let named = folder.path().join("\x1b[2J");
        std::os::unix::fs::symlink(QUATRE, &named).unwrap();
        runs.push(run(&format!("match {QUATRE} {} --games 1 --depth 1", named.display()), ""));
    }
    for finished in runs.drain(..) {
        let text = finished.out + &finished.err;
        assert!(!text.contains(ESCAPE) && text.contains("u{1b}"), "{text:?}");
    }
}

#[test]
fn games_are_added_only_to_a_file_of_games() {
    let (folder, stored) =
        (tempfile::tempdir().unwrap(), fs::read("tests/stored/v1.games.jsonl").unwrap());
    let path = folder.path().join("out");
    let play =
        format!("match {QUATRE} {QUATRE} --games 1 --depth 1 --no-audit --out {}", path.display());
    for other in
        [fs::read("tests/stored/v1.book").unwrap(), b"4453".to_vec(), b"{\"version\":1}".to_vec()]
    {
        fs::write(&path, &other).unwrap();
        assert!(complaint(&play, "").contains("game record") && fs::read(&path).unwrap() == other);
    }
    // A last record that is whole is kept, and one that was cut short is not.
    for (missing, games) in [(0, 5), (1, 5), (30, 4)] {
        fs::write(&path, &stored[..stored.len() - missing]).unwrap();
        output(&play, "");
        assert_eq!(output(&format!("review --json {}", path.display()), "").lines().count(), games);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
