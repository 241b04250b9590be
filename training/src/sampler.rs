//! Samples from real proofs: what each child of a node costs from an empty table.

use std::io::{self, BufWriter, Write};

use quatre_board::{Geometry, Position, Size, with_fixed_geometry};
use quatre_solver::isa::{Cpu, Task, Vectored};
use quatre_solver::layout::Layout;
use quatre_solver::ordering::{Features, Ordering};
use quatre_solver::rules::node::Node;
use quatre_solver::search::children::Children;
use quatre_solver::search::searcher::{Searcher, Shared};
use quatre_solver::search::slots::slots;
use quatre_solver::table::store::Table;
use quatre_solver::{Budget, ExactSolver, InstructionSet, Meter, Score};

use crate::games::game;
use crate::sample::{Outcome, Sample};
use crate::weights::{self, SMALL_ONLY};

/// Each board's width, height and line length, with its percentage of the games.
const BOARDS: [([usize; 3], usize); 18] = [
    ([7, 6, 4], 31),
    ([8, 7, 4], 13),
    ([9, 6, 4], 11),
    ([8, 8, 4], 9),
    ([9, 7, 4], 9),
    ([8, 6, 4], 5),
    ([7, 8, 4], 3),
    ([6, 9, 4], 2),
    ([7, 7, 4], 2),
    ([10, 5, 4], 3),
    ([11, 4, 4], 2),
    ([13, 4, 4], 2),
    ([9, 5, 4], 2),
    ([10, 6, 4], 2),
    ([6, 5, 4], 1),
    ([10, 8, 4], 1),
    ([9, 6, 5], 1),
    ([7, 6, 5], 1),
];
/// The smallest n for the target of 2^n nodes. A training game is solved from its end until a position takes about that many.
const LEAST_POWER: u32 = 8;
/// The shares of random moves that a player of a training game can have. Each player gets one of them at random.
const RANDOMNESS: [f64; 4] = [1.0, 1.0, 0.4, 0.15];
/// A child that caused no cutoff is sampled too, with the chance [`FOLLOW`] if it took this many nodes, and less often if fewer.
const COSTLY: f64 = 250.0;
const FOLLOW: f64 = 0.55;

struct Sampler {
    ordering: &'static Ordering,
    /// Transposition tables whose sizes are powers of two, so that a cheap search clears only a small one. The first stays empty.
    tables: Vec<Table>,
    rng: fastrand::Rng,
    nodes: u64,
    samples: Vec<Sample>,
}

/// Prints samples until `millions` million nodes have been searched. The small network in `folder` orders the moves.
pub fn run(folder: &str, seed: u64, millions: u64, most_power: u32) -> anyhow::Result<()> {
    let (ordering, mut out) =
        (weights::load(folder, SMALL_ONLY)?, BufWriter::new(io::stdout().lock()));
    let tables =
        (0..22).map(|power| Table::with_buckets(1 << power >> 1 | 1)).collect::<Result<_, _>>()?;
    let mut sampler = Sampler {
        ordering,
        tables,
        rng: fastrand::Rng::with_seed(seed),
        nodes: 0,
        samples: Vec::new(),
    };
    let mut solver = ExactSolver::new(Size::STANDARD, 2)?;
    solver.set_ordering(ordering);
    let boards: Vec<_> = BOARDS.iter().flat_map(|&(board, share)| vec![board; share]).collect();
    while sampler.nodes < millions * 1_000_000 {
        let [width, height, connect] = boards[sampler.rng.usize(..boards.len())];
        solver.set_size(Size::new(width, height, connect)?);
        // Each power is 0.6 times as likely as the last, so the costlier ones get a little more of the work.
        let power =
            (LEAST_POWER..most_power).find(|_| sampler.rng.f64() >= 0.6).unwrap_or(most_power);
        sampler.sample_game(&solver, 1 << power);
        sampler.samples.drain(..).try_for_each(|sample| writeln!(out, "{sample}"))?;
    }
    Ok(out.flush()?)
}

impl Sampler {
    fn sample_game(&mut self, solver: &ExactSolver, target: u64) {
        let shares = [(); 2].map(|()| RANDOMNESS[self.rng.usize(..RANDOMNESS.len())]);
        let (mut dearest, mut misses) = (None, 0);
        for position in game(solver.size(), usize::MAX - 1, shares, &mut self.rng).iter().rev() {
            let budget = Budget::new().with_nodes(2 * target);
            let score = exact(solver, position, &budget);
            self.nodes += budget.nodes() + 20;
            misses += usize::from(score.is_none());
            if let Some(score) = score.filter(|_| budget.nodes() > 10) {
                self.samples.push(Sample {
                    position: *position,
                    beta: 0,
                    children: vec![(Outcome::Itself, score)],
                });
                dearest = dearest
                    .into_iter()
                    .chain([(budget.nodes(), *position, score)])
                    .max_by_key(|found| found.0);
            }
            if misses > 1 || (score.is_some() && budget.nodes() > target / 2) {
                break;
            }
        }
        let Some((_, position, score)) = dearest else { return };
        // Mostly the two questions that fix the score, and now and then the result or a bad guess.
        let other =
            if self.rng.bool() { self.rng.i32(0..=1) } else { score + self.rng.i32(-3..=4) };
        for beta in [score, score + 1, other] {
            if self.rng.f64() < 0.8 {
                with_fixed_geometry!(position.size(), g => {
                    let root = Node::root(&position.board().convert(g));
                    InstructionSet::fastest().run(Walk { sampler: self, g, root, beta, cap: 4 * target });
                });
            }
        }
    }

    /// Samples `node` by searching each child for at most `cap` nodes, and then samples some of the children in turn.
    fn descend<G: Geometry<Word: Vectored>, C: Cpu>(
        &mut self,
        on: (G, C),
        node: &Node<G::Word>,
        beta: i32,
        mut cap: u64,
    ) {
        let ((g, cpu), beta) = (on, if node.is_opponents { 1 - beta } else { beta });
        let (mut children, mut features) = (Box::<Children<G>>::default(), Features::new(g));
        if node.bounds(g).answer(beta).is_some()
            || children
                .make(
                    on,
                    self.tables[0].on(Layout { size: g.size(), is_general: false }),
                    (node, beta),
                    (&mut features, 1),
                )
                .is_break()
        {
            return;
        }
        let mut order: Vec<usize> = slots(children.open).collect();
        order.sort_by_cached_key(|&slot| {
            self.ordering
                .estimate(cpu, g.size(), &features.of(slot, children.is_opponents(slot), beta))
                .expected_cost()
        });
        let mut found = Vec::new();
        for slot in order {
            let table = &mut self.tables[cap.ilog2() as usize - 2];
            table.clear();
            let budget = Budget::new().with_nodes(cap);
            let shared = Shared {
                table: table.on(Layout { size: g.size(), is_general: false }),
                ordering: self.ordering,
                book: None,
                team: None,
                recorder: None,
                history: None,
                adviser: None,
                tracker: None,
            };
            let value = Searcher::new(g, cpu, shared, Meter::new(&budget))
                .answer(children.node(g, slot), beta);
            let outcome = value.map_or(Outcome::Capped, |value| {
                if value >= beta { Outcome::Cuts } else { Outcome::Fails }
            });
            // Once one child cuts, it is enough to know that another is clearly costlier.
            if outcome == Outcome::Cuts {
                cap = cap.min(2 * budget.nodes() + 8);
            }
            self.nodes += budget.nodes() + 2;
            found.push((slot, outcome, budget.nodes()));
        }
        // The walk goes where the search does: to every child, or to the first that cuts.
        let searched = found
            .iter()
            .position(|child| child.1 == Outcome::Cuts)
            .map_or(found.len(), |at| at + 1);
        for &(slot, outcome, cost) in
            found[..searched].iter().filter(|child| child.1 != Outcome::Capped)
        {
            let chance = if outcome == Outcome::Cuts {
                1.0
            } else {
                FOLLOW * (cost as f64 / COSTLY).min(1.0).powf(0.3)
            };
            if cost > 1 && self.rng.f64() < chance {
                self.descend(on, &children.node(g, slot), beta, 2 * cost + 8);
            }
        }
        // A node in which all children fail teaches no order, so fewer of those are kept.
        if found.iter().any(|child| child.1 == Outcome::Cuts)
            || (!found.is_empty() && self.rng.u32(..4) == 0)
        {
            found.sort_by_key(|child| child.0);
            let children =
                found.into_iter().map(|(_, outcome, cost)| (outcome, cost as i32)).collect();
            self.samples.push(Sample { position: node.position(g), beta, children });
        }
    }
}

/// Finds the exact score without the solver's guess at it: it tests for a quick win, then the result, then score by score.
fn exact(solver: &ExactSolver, position: &Position, budget: &Budget) -> Option<i32> {
    let (mut bounds, quick) =
        (solver.known(position), (position.size().cells() - position.plies()) as i32 / 2 - 4);
    while bounds.exact().is_none() {
        let (lower, upper) = (bounds.lower.value(), bounds.upper.value());
        let mut questions = [quick.max(1), 1 - quick.max(1), 1.clamp(lower + 1, upper)].into_iter();
        let beta = questions.find(|&beta| lower < beta && beta <= upper)?;
        bounds = solver.both(bounds, solver.test(position, Score::new(beta), budget).ok()?);
    }
    Some(bounds.lower.value())
}

struct Walk<'a, G: Geometry> {
    sampler: &'a mut Sampler,
    g: G,
    root: Node<G::Word>,
    beta: i32,
    cap: u64,
}

impl<G: Geometry<Word: Vectored>> Task for Walk<'_, G> {
    type Output = ();

    fn run<C: Cpu>(self, cpu: C) {
        self.sampler.descend((self.g, cpu), &self.root, self.beta, self.cap);
    }
}
