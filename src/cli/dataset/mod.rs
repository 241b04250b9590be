//! `quatre dataset`: labelled positions for training and testing.

mod own;

use std::io::{self, BufRead, BufWriter, IsTerminal, LineWriter, Read, Seek, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use quatre::book::Shard;
use quatre::records::{LabelArrays, LabelFormat, LabelWriter};
use quatre::study::{DataSet, Recipe, Sample};
use quatre::{Goal, Request, Size};
use quatre_platform::{Kind, StoredFile};

use super::common::{LimitArgs, NotationArgs, SolverArgs, between, check_plies, complain, range};
use super::formats::{Format, Formats};
use super::inputs::{FormArgs, SymbolArgs};
use super::progress::Work;
use super::signals;

/// Recognises the files that `--out` may replace. A table with any field that a data set lacks is the user's own work, and is kept.
const DATA_SET: Kind = Kind {
    name: "a data set",
    recognises: |file| {
        let first = file.take(1 << 12).lines().next().and_then(Result::ok).unwrap_or_default();
        let names: Vec<String> = match serde_json::from_str::<serde_json::Map<_, _>>(&first) {
            Ok(object) => object.into_iter().map(|(name, _)| name).collect(),
            Err(_) => first.split(',').map(str::to_owned).collect(),
        };
        let is_column = |name: &String| {
            name == "columns" || name.starts_with("column_") || name.starts_with("move_")
        };
        let is_optional = |name: &str| ["split", "fen", "diagram"].contains(&name);
        let others: Vec<_> =
            names.iter().filter(|name| !is_column(name) && !is_optional(name)).collect();
        let own = ["position", "score", "outcome", "winner", "plies_to_end", "best_moves"];
        let is_table = names.iter().any(is_column)
            && others.len() == own.len()
            && others.iter().all(|name| own.contains(&name.as_str()));
        is_table || (LabelArrays::FILE.recognises)(file)
    },
    may_stream: true,
};

const FORMATS: Formats = &[
    (Format::Csv, "The table of `quatre solve --all --format csv`"),
    (Format::Jsonl, "One JSON object a line"),
    (Format::Npz, "NumPy's arrays: boards, scores and masks"),
];

/// The rows of a data set as they are made. An error means that the book has turned out to be false.
type Samples<'a> = &'a mut dyn Iterator<Item = io::Result<Sample>>;

/// Make labelled positions for training and testing
///
/// The positions come from seeded games, and no two are equal or mirror images. Each is labelled with the score of every column.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quatre dataset --count 1000 --plies 8-30 --choices > positions.csv
  quatre dataset --count 100000 --test 0.1 --out positions.npz
  quatre dataset --from mine.txt --split --weak --fen --diagram --out mine.jsonl")]
pub struct Args {
    /// How many positions, in all shards together
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = between(1, 1_000_000_000))]
    count: usize,
    /// How many stones the positions have; each number gets an equal share [default: all numbers that are quick to solve]
    #[arg(long, value_name = "LOW-HIGH", value_parser = range)]
    plies: Option<RangeInclusive<usize>>,
    /// The share of random moves in the games: with 0 every move keeps the result, and 1 is random play
    #[arg(long, value_name = "SHARE", default_value = "0.25", value_parser = share)]
    slips: f64,
    /// Take only positions in which some move worsens the result
    #[arg(long)]
    choices: bool,
    /// Leave out positions with a win in one move
    #[arg(long)]
    no_wins_in_one: bool,
    /// Mark this share of the positions for testing; no training position is from their games, or one move from them
    #[arg(long, value_name = "SHARE", value_parser = share)]
    test: Option<f64>,
    /// Label the positions in this file instead, without duplicates or mirror images
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "plies", "slips", "seed", "test", "shard"])]
    from: Option<PathBuf>,
    /// Split the positions of --from as --test does, and leave out any that would give a test position away
    #[arg(long)]
    split: bool,
    #[command(flatten)]
    form: FormArgs,
    #[command(flatten)]
    symbol: SymbolArgs,
    /// Find only the results, which is much quicker: each score is 1, 0 or -1
    #[arg(long)]
    weak: bool,
    /// Give each position as a FEN in JSON Lines too; a CSV always has one
    #[arg(long)]
    fen: bool,
    /// Add a diagram of each position, for example for a language model's prompt
    #[arg(long)]
    diagram: bool,
    /// The seed of the games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Make only part I of N, counting from 1; no position is in two parts
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// What to write [default: by the extension of --out, or csv]
    #[arg(long, ignore_case = true, value_parser = Format::parser(FORMATS))]
    format: Option<Format>,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Name a table's columns after their moves, as move_0 or move_a, rather than column_1 and so on
    #[arg(long)]
    name_moves: bool,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    spelling: NotationArgs,
    #[command(flatten)]
    solver: SolverArgs,
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("expected a share from 0 to 1")
}

impl Args {
    pub fn run(mut self) -> Result<()> {
        let solver = self.solver.solver(&mut self.spelling.board)?;
        let recipe = self.recipe(self.spelling.board.size()?)?;
        let (size, reading) =
            (recipe.size, self.form.apply(self.spelling.reading()?, &self.symbol.first));
        ensure!(
            self.from.is_some() || !(self.split || self.form.is_any(&self.symbol)),
            "--split, --input, --column, --first and --mover are for the file of --from"
        );
        let read = |path| own::positions(path, &reading, self.split);
        let own = self.from.as_deref().map(read).transpose()?;
        let wanted = own.as_ref().map_or(self.shard.share(self.count), Vec::len);
        let by_ending =
            self.out.as_ref().and_then(|path| Format::named(path.extension()?.to_str()?, FORMATS));
        let format = self.format.or(by_ending).unwrap_or(Format::Csv);
        ensure!(
            format != Format::Npz || !(self.fen || self.diagram),
            "--fen and --diagram are for csv and jsonl"
        );
        ensure!(format == Format::Csv || !self.name_moves, "--name-moves is for csv");
        ensure!(
            format != Format::Npz || reading.notation.is_none() || own.is_some(),
            "--notation is for csv, jsonl and --from: npz holds no moves"
        );
        let in_file = |path: &PathBuf| {
            StoredFile::claim(path, DATA_SET).with_context(|| path.display().to_string())
        };
        let file = self.out.as_ref().map(in_file).transpose()?;
        ensure!(
            file.is_some() || format != Format::Npz || !io::stdout().is_terminal(),
            "npz is not text: name a file with --out"
        );
        let (work, stop) = (Work::counted(wanted, "positions"), signals::on_termination()?);
        let budget = self.limits.apply(self.solver.budget().with_stop(&stop));
        let write = |out: &mut dyn Write| {
            let mut samples: Box<dyn Iterator<Item = Sample>> = match &own {
                Some(own) => Box::new(recipe.samples_of(own, &solver, &budget)),
                None => Box::new(DataSet::new(&solver, recipe, &budget)),
            };
            let samples = &mut std::iter::from_fn(|| {
                let sample = samples.next().inspect(|_| work.advance());
                solver.check().map(|()| sample).map_err(io::Error::other).transpose()
            });
            match format {
                Format::Npz => write_arrays(size, samples, out),
                Format::Jsonl => self.write_rows(LabelFormat::Jsonl, size, samples, out),
                _ => self.write_rows(LabelFormat::Csv, size, samples, out),
            }
        };
        let shortfall = || match work.done() {
            made if made < wanted && stop.is_raised() => {
                Some(format!("interrupted after {made} of {wanted} positions"))
            }
            0 if own.is_some() => Some("no position is left to write".to_owned()),
            made if made == wanted || own.is_some() => None,
            made => Some(format!(
                "of such positions, only {made} could be found: widen --plies, or raise --slips or the limits"
            )),
        };
        match &file {
            Some(file) => file.replace(|new| {
                write(new)?;
                let kept = shortfall().filter(|_| file.has_content());
                kept.map_or(Ok(()), |cause| {
                    Err(io::Error::other(format!("{cause}; the old data set is kept")))
                })
            }),
            None => {
                signals::exit_when_output_closes();
                write(&mut io::stdout().lock())
            }
        }?;
        let (shortfall, left_out) = (shortfall(), wanted - work.done());
        drop(work);
        if let Some(cause) = shortfall {
            bail!(cause);
        } else if left_out > 0 {
            complain(format_args!("left out by a limit or a filter: {left_out}"));
        }
        Ok(())
    }

    fn goal(&self) -> Goal {
        if self.weak { Goal::Result } else { Goal::Exact }
    }

    fn recipe(&self, size: Size) -> Result<Recipe> {
        let mut recipe = Recipe::new(size, self.count);
        recipe.plies = self.plies.clone().unwrap_or(recipe.plies);
        check_plies(*recipe.plies.start(), size)?;
        (recipe.slips, recipe.only_choices, recipe.wins_in_one) =
            (self.slips, self.choices, !self.no_wins_in_one);
        (recipe.test, recipe.seed, recipe.shard) = (self.test, self.seed, self.shard);
        recipe.goal = self.goal();
        Ok(recipe)
    }

    fn write_rows(
        &self,
        format: LabelFormat,
        size: Size,
        samples: Samples<'_>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let out = &mut LineWriter::new(out);
        let request = Request::new(self.goal()).columns(true);
        let mut writer = LabelWriter::new(format, request, size, self.spelling.notation());
        writer.names_moves |= self.name_moves;
        // A CSV always has a FEN, since pandas and spreadsheets take a long string of moves for a number, and round it.
        writer.has_forms = [self.fen || format == LabelFormat::Csv, self.diagram];
        let split = |is_test: bool| {
            (self.test.is_some() || self.split)
                .then(|| ("split".to_owned(), if is_test { "test" } else { "train" }.into()))
        };
        writer.begin(split(false).as_slice(), out)?;
        for sample in samples {
            let Sample { game, label, is_test, .. } = sample?;
            writer.write(&game, &label, split(is_test).as_slice(), out)?;
        }
        Ok(())
    }
}

/// Writes `samples` as an `.npz` file. Each array waits in a temporary file until its length is known.
fn write_arrays(size: Size, samples: Samples<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut arrays = LabelArrays::new(size, || tempfile::tempfile().map(BufWriter::new))?;
    for sample in samples {
        let Sample { game, label, is_test, .. } = sample?;
        arrays.add(&game.position(), &label, is_test)?;
    }
    let rewound = |data: BufWriter<std::fs::File>| {
        let mut file = data.into_inner()?;
        file.rewind().map(|()| file)
    };
    arrays.write(rewound, out)
}
