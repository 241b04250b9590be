//! Extracts the cells of a board from the brackets, bars and other punctuation around them.

/// The words that NumPy and PyTorch print around an array, which are not cells.
const WRAPPERS: [&str; 5] = ["array", "tensor", "np.array", "dtype", "device"];

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║' | '¦')
}

fn is_punctuation(c: char) -> bool {
    c.is_whitespace() || is_bar(c) || ",;[](){}\"'/".contains(c)
}

/// Normalises a cell's symbol: letters become lower case, `1.0` becomes `1`, and emoji lose their variation selectors.
pub fn symbol(token: &str) -> String {
    let token = token.trim().replace(['\u{fe0f}', '\u{20e3}'], "").replace('−', "-").to_lowercase();
    match token.replace(',', ".").parse::<f64>() {
        Ok(number)
            if token.contains(['.', ',', '+', 'e'])
                && number.fract() == 0.0
                && number.abs() < 10.0
                && !token.starts_with("00") =>
        {
            (number as i32).to_string()
        }
        _ => token,
    }
}

/// Splits `text` into normalised words, each of which is one cell or a run of cells.
pub fn tokens(text: &str) -> Vec<String> {
    // Between bars or in brackets, an empty cell may be a blank.
    let text = text
        .replace("[ ]", "[_]")
        .replace("( )", "(_)")
        .replace("' '", "_")
        .replace("\" \"", "_")
        .replace("''", "_")
        .replace("\"\"", "_");
    let between: Vec<&str> = text.trim().split(is_bar).collect();
    if let [first, inner @ .., last] = &between[..]
        && inner.len() >= 2
        && inner.iter().all(|cell| !cell.trim().contains(' ') && cell.trim().chars().count() <= 4)
    {
        let [first, last] = [first, last].map(|edge| Some(*edge).filter(|edge| !edge.is_empty()));
        let cells = first.into_iter().chain(inner.iter().copied()).chain(last);
        return cells
            .map(|cell| if cell.trim().is_empty() { "_".to_owned() } else { symbol(cell) })
            .collect();
    }
    // Chat programs write an emoji's name between colons, such as `:red_circle:`.
    let text = if text.trim().starts_with(':') { text.replace(':', " ") } else { text };
    let is_cell = |word: &&str| {
        !word.is_empty() && !WRAPPERS.contains(&word.split('=').next().unwrap_or(word))
    };
    text.split(is_punctuation).filter(is_cell).map(symbol).collect()
}

/// Splits a run such as `..xo...` into one cell for each character.
pub fn unpacked(run: &str) -> Vec<String> {
    run.chars().map(String::from).collect()
}

/// Splits one printed row of a board into its cells. A row's label is kept as the first cell.
pub fn row(text: &str) -> Vec<String> {
    match &tokens(text)[..] {
        [run] => unpacked(run),
        [label, run] if label.len() <= 2 && run.chars().count() >= 4 => {
            [vec![label.clone()], unpacked(run)].concat()
        }
        cells => cells.to_vec(),
    }
}

/// Returns the first five distinct symbols in `cells`, in order of appearance. A board has at most three.
pub fn symbols<'a>(cells: impl IntoIterator<Item = &'a String>) -> Vec<&'a str> {
    let mut symbols = Vec::new();
    for cell in cells {
        if !symbols.contains(&cell.as_str()) && symbols.len() <= 4 {
            symbols.push(cell.as_str());
        }
    }
    symbols
}

/// Tells whether a line is a horizontal part of a board's frame, such as `+---+---+`.
pub fn is_rule(text: &str) -> bool {
    let is_stroke =
        |c: char| "+-=_:~".contains(c) || (('\u{2500}'..='\u{259f}').contains(&c) && !is_bar(c));
    text.chars().filter(|&c| is_stroke(c)).count() >= 4
        && text.chars().all(|c| is_stroke(c) || is_bar(c) || c == ' ')
}

/// Tells whether `cells` are four or more column labels that count up from 0, from 1 or from `a`.
pub fn are_labels(cells: &[String]) -> bool {
    let counts_from =
        |first: usize| cells.iter().zip(first..).all(|(cell, number)| cell.parse() == Ok(number));
    cells.len() >= 4
        && (counts_from(0)
            || counts_from(1)
            || cells.iter().zip('a'..).all(|(cell, letter)| cell.chars().eq([letter])))
}
