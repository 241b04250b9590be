//! Samples as the arrays that `networks.py` reads, in a shuffled order.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};

use quatre_board::{Bits, Geometry, Word, with_fixed_geometry};
use quatre_solver::InstructionSet;
use quatre_solver::isa::{Cpu, Task, Vectored};
use quatre_solver::layout::Layout;
use quatre_solver::network::planes::{self, Cells};
use quatre_solver::ordering::features::Inputs;
use quatre_solver::ordering::{Features, Ordering};
use quatre_solver::rules::node::Node;
use quatre_solver::search::children::Children;
use quatre_solver::search::guess::Guess;
use quatre_solver::search::slots::slots;
use quatre_solver::table::store::Table;

use crate::sample::{Outcome, Sample};

type Child = (Cells, Inputs, (Outcome, i32));

/// Converts the training samples in `files` to network inputs: `OUT.children` has a record for each child position, and
/// `OUT.columns` has the input bits of those positions' columns.
pub fn run(out: &str, files: &[&str]) -> anyhow::Result<()> {
    let texts: Vec<String> = files.iter().map(fs::read_to_string).collect::<io::Result<_>>()?;
    let mut lines: Vec<&str> = texts.iter().flat_map(|text| text.lines()).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut lines);
    let create = |name: &str| File::create(format!("{out}.{name}")).map(BufWriter::new);
    let (mut children, mut columns, table) =
        (create("children")?, create("columns")?, Table::with_buckets(2)?);
    let cpu = InstructionSet::fastest();
    for line in lines {
        let sample: Sample = line.parse()?;
        let seen = with_fixed_geometry!(sample.position.size(), g => cpu.run(Seeing { g, sample: &sample, table: &table }));
        for (index, (cells, inputs, (outcome, number))) in seen.into_iter().enumerate() {
            // An empty column follows each run of live ones, so that columns are neighbours here only if they are on the board.
            let runs = cells.split(|column| column[0] == 0).filter(|run| !run.is_empty());
            let listed: Vec<_> =
                runs.flat_map(|run| run.iter().copied().chain([Default::default()])).collect();
            columns.write_all(bytemuck::cast_slice(&listed))?;
            children.write_all(bytemuck::cast_slice(&inputs.groups))?;
            children.write_all(&[
                inputs.set as u8,
                outcome as u8,
                u8::from(index == 0),
                listed.len() as u8,
            ])?;
            children.write_all(bytemuck::cast_slice(&[number, sample.beta]))?;
        }
    }
    Ok(children.flush().and(columns.flush())?)
}

/// The task of computing the ordering networks' inputs for each child of a sample.
struct Seeing<'a, G> {
    g: G,
    sample: &'a Sample,
    table: &'a Table,
}

impl<G: Geometry<Word: Vectored>> Task for Seeing<'_, G> {
    type Output = Vec<Child>;

    fn run<C: Cpu>(self, cpu: C) -> Vec<Child> {
        let (g, Sample { position, beta, children: labels }) = (self.g, self.sample);
        let root = Node::root(&position.board().convert(g));
        if let [(Outcome::Itself, score)] = labels[..] {
            let (cells, inputs) = Guess { g, root, ordering: Ordering::trained() }.inputs();
            return vec![(
                cells,
                inputs,
                (Outcome::Itself, if root.is_opponents { -score } else { score }),
            )];
        }
        let (mut children, mut features) = (Children::<G>::default(), Features::new(g));
        let table = self.table.on(Layout { size: g.size(), is_general: false });
        // A sample of scores lists every safe move. Any other sample lists only the children that the rules leave undecided.
        let is_scored = labels[0].0 == Outcome::Scores;
        let is_whole =
            root.moves.count() as usize == labels.len() && root.moves != G::Word::empty();
        if children.make((g, cpu), table, (&root, *beta), (&mut features, 1)).is_break()
            || (is_scored && !is_whole)
        {
            return Vec::new();
        }
        assert!(
            is_scored || children.open.count_ones() as usize == labels.len(),
            "the rules have changed"
        );
        let child = |(index, slot): (usize, usize)| {
            let inputs = features.of(slot, children.is_opponents(slot), *beta);
            (
                planes::cells(g, &children.node(g, slot).state),
                inputs,
                labels[if is_scored { slot } else { index }],
            )
        };
        slots(children.open).enumerate().map(child).collect()
    }
}
