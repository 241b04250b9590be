//! A host that knows no rules, and leaves all of them to the engine.

use crate::harness::{Running, output, start};

struct Host(Running);

impl Host {
    /// Sends `command`, and returns the lines of its answer up to the one that starts with `last`.
    fn ask(&mut self, command: &str, last: &str) -> Vec<String> {
        self.0.send(command);
        let lines = self.0.until(last);
        assert!(!lines.concat().contains("error"), "{command}: {lines:?}");
        lines
    }

    /// Returns the words after the first in the last line of an answer.
    fn words(&mut self, command: &str, last: &str) -> Vec<String> {
        let line = self.ask(command, last).pop().unwrap();
        line.split(' ').skip(1).filter(|&word| word != "none").map(str::to_owned).collect()
    }

    fn query(&mut self, what: &str) -> Vec<String> {
        self.words(&format!("query {what}"), "response")
    }
}

/// Returns the number after `name` in an `info` line.
fn number(line: &str, name: &str) -> Option<i32> {
    line.split(' ').skip_while(|&word| word != name).nth(1)?.parse().ok()
}

#[test]
fn it_plays_takes_back_analyses_and_reviews_on_three_boards() {
    let (mut host, mut rng) = (Host(start("")), fastrand::Rng::with_seed(1));
    for (board, line) in [("7x6", 4), ("5x4", 4), ("five-in-a-row", 5)] {
        host.0.send(format!("setoption name Size value {board}\nsetoption name MultiPV value 16"));
        let (first, mut played) = (host.query("fen"), Vec::new());
        while host.query("result").is_empty() {
            let (legal, fen) = (host.query("legal"), host.query("fen"));
            let mut answer = host.ask("go nodes 2000", "bestmove");
            let best = answer.pop().unwrap()["bestmove ".len()..].to_owned();
            let ranked = answer.iter().filter_map(|line| number(line, "multipv")).max();
            assert_eq!(ranked.unwrap_or(1), legal.len() as i32, "{board}: {answer:?}");
            // The user tries every move, and takes it back.
            for tried in &legal {
                host.0.send(format!("moves {tried}\nundo"));
                assert_eq!(host.query("fen"), fen);
            }
            played.push(if played.len() % 2 == 0 { best } else { rng.choice(legal).unwrap() });
            host.0.send(format!("moves {}", played[played.len() - 1]));
        }
        let is_drawn = host.query("result") == ["draw"];
        assert!(host.query("legal").is_empty() && (host.query("line").len() >= line) != is_drawn);
        assert_eq!(host.query("moves"), played);
        assert_eq!(host.words("review nodes 5000", "review"), ["moves", &played.len().to_string()]);
        host.0.send(format!("undo {}", played.len()));
        assert_eq!(host.query("fen"), first);
    }
}

#[test]
fn lines_come_best_first_and_their_depth_never_falls() {
    let options = "setoption name Size value 9x7\nsetoption name MultiPV value 9";
    let text = output("", format!("{options}\nposition moves 2 5\ngo nodes 300000\n"));
    let line = |line| Some([number(line, "multipv")?, number(line, "depth")?, number(line, "cp")?]);
    let lines: Vec<[i32; 3]> = text.lines().filter_map(line).collect();
    assert!(lines.len() > 18 && lines.iter().map(|line| line[1]).is_sorted(), "{text}");
    assert!(lines.windows(2).all(|pair| pair[1][0] == 1 || pair[0][2] >= pair[1][2]), "{text}");
}

#[test]
fn an_endless_search_ends_at_a_new_game_and_at_a_stop_with_more_words() {
    let mut host = Host(start("--size 9x7"));
    for (search, end) in
        [("infinite", "ucinewgame"), ("ponder", "ucinewgame"), ("infinite", "stop now")]
    {
        host.ask(&format!("go {search}\n{end}"), "bestmove");
        host.ask("go depth 1", "bestmove");
    }
}
