//! The solver, with its threads and its limits.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use quatre::book::Book;
use quatre::study::{self, Coach, Explanation};
use quatre::{
    BatchEvent, Bounds, Budget, Column, Goal, Label, Notation, Player, Request, Stop, Wording,
};

use crate::errors::{check_not_over, refused, refused_at};
use crate::labels::{self, Arrays};
use crate::positions::{Game, Position, Sides, size};
use crate::waiting::{TICK, interruptibly};

/// The nodes that a search may use on the calling thread. They take too little time to need a thread that watches for Ctrl-C.
const QUICK_NODES: u64 = 30_000;

#[pyclass(frozen, module = "quatre._native")]
pub struct Solver {
    pub inner: Arc<quatre::Solver>,
    size: quatre::Size,
    threads: usize,
    time: Option<Duration>,
    nodes: u64,
}

pub fn duration(seconds: f64) -> PyResult<Duration> {
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| refused(format_args!("{seconds} is no number of seconds")))
}

pub fn goal(weak: bool) -> Goal {
    if weak { Goal::Result } else { Goal::Exact }
}

fn pair(bounds: Bounds) -> (i32, i32) {
    (bounds.lower.value(), bounds.upper.value())
}

impl Solver {
    pub fn budget(&self, stop: &Stop) -> Budget {
        let budget =
            Budget::new().with_stop(stop).with_threads(self.threads).with_nodes(self.nodes);
        self.time.into_iter().fold(budget, Budget::with_time)
    }

    /// Does long `work` that Ctrl-C can stop, and raises an error if the book turns out to be false.
    fn run<R: Send>(
        &self,
        py: Python<'_>,
        stop: &Stop,
        work: impl FnOnce() -> R + Send,
    ) -> PyResult<R> {
        let result = interruptibly(py, stop, work)?;
        self.inner.check().map(|()| result).map_err(refused)
    }

    fn label(
        &self,
        py: Python<'_>,
        position: &quatre::Position,
        request: Request,
    ) -> PyResult<Label> {
        check_not_over(position).map_err(refused)?;
        let budget = Budget::new().with_nodes(self.nodes.min(QUICK_NODES));
        let quick = py.detach(|| self.inner.label(position, request, &budget));
        self.inner.check().map_err(refused)?;
        if quick.is_complete || self.nodes <= QUICK_NODES {
            return Ok(quick);
        }
        let stop = Stop::new();
        self.run(py, &stop, || self.inner.label(position, request, &self.budget(&stop)))
    }
}

#[pymethods]
impl Solver {
    #[new]
    fn new(
        table: usize,
        threads: usize,
        book: (bool, Option<PathBuf>),
        sides: Sides,
        time: Option<f64>,
        nodes: Option<u64>,
    ) -> PyResult<Solver> {
        let (size, (uses_books, path)) = (size(sides)?, book);
        let mut inner = quatre::Solver::with_table(table)
            .map_err(|_| PyMemoryError::new_err(format!("no memory for a table of {table} MB")))?;
        inner.use_books(uses_books);
        inner.set_book(path.map(|path| Book::open_for(path, size)).transpose().map_err(refused)?);
        Ok(Solver {
            inner: Arc::new(inner),
            size,
            threads,
            time: time.map(duration).transpose()?,
            nodes: nodes.unwrap_or(u64::MAX),
        })
    }

    fn bounds(&self, py: Python<'_>, position: &Position, weak: bool) -> PyResult<(i32, i32)> {
        Ok(pair(self.label(py, &position.0, Request::new(goal(weak)))?.bounds))
    }

    fn columns(&self, py: Python<'_>, position: &Position) -> PyResult<Vec<Option<(i32, i32)>>> {
        let label = self.label(py, &position.0, Request::default().columns(true))?;
        Ok(label.columns.into_iter().map(|bounds| bounds.map(pair)).collect())
    }

    /// Labels all the `positions`. `progress` is called now and then with the number that are done.
    fn label_all(
        &self,
        py: Python<'_>,
        positions: Vec<Py<Position>>,
        weak: bool,
        masks_finished: bool,
        progress: Py<PyAny>,
    ) -> PyResult<Arrays> {
        let positions: Vec<quatre::Position> =
            positions.iter().map(|position| position.get().0).collect();
        for (index, position) in positions.iter().enumerate() {
            check_not_over(position).or_else(|cause| match masks_finished {
                true => Ok(()),
                false => {
                    Err(refused_at(index, format_args!("{cause}; mask_finished=True goes on")))
                }
            })?;
            if position.size() != positions[0].size() {
                return Err(refused_at(
                    index,
                    format_args!(
                        "its board is {}, and the first one's {}",
                        position.size(),
                        positions[0].size()
                    ),
                ));
            }
        }
        let mut arrays = labels::empty(positions.first().map_or(self.size, |first| first.size()))?;
        let (stop, mut done, mut heard) = (Stop::new(), 0, Instant::now());
        let items = positions.iter().map(|position| (position, Some(*position)));
        let work = || {
            self.inner.label_each(
                items,
                Request::new(goal(weak)).columns(true),
                &self.budget(&stop),
                |event| {
                    if let BatchEvent::Done(position, Some(label)) = event {
                        arrays.add(position, &label, false)?;
                        done += 1;
                    }
                    if heard.elapsed() >= TICK {
                        heard = Instant::now();
                        Python::attach(|py| {
                            py.check_signals().and_then(|()| progress.call1(py, (done,)))
                        })
                        .inspect_err(|_| stop.raise())?;
                    }
                    Ok::<_, PyErr>(())
                },
            )
        };
        py.detach(work)?;
        self.inner.check().map_err(refused)?;
        Ok(labels::to_python(arrays))
    }

    /// Returns a review of the moves of `game`, as JSON.
    fn review(&self, py: Python<'_>, game: &Game, nodes: u64, lang: &str) -> PyResult<String> {
        let (stop, game, wording) = (Stop::new(), &game.0, wording(lang)?);
        let review = self
            .run(py, &stop, || study::review(&self.inner, game, 0, nodes, &self.budget(&stop)))?;
        Ok(review.to_json(wording).to_string())
    }

    fn explain(
        &self,
        py: Python<'_>,
        game: &Game,
        played: Option<u8>,
        lang: &str,
    ) -> PyResult<String> {
        let (stop, position, wording) = (Stop::new(), game.0.position(), wording(lang)?);
        let explanation = self.run(py, &stop, || {
            let budget = self.budget(&stop).part(Explanation::DEFAULT_NODES, None);
            study::explain(&self.inner, &position, played.map(Column::from_index), &budget)
        })?;
        Ok(explanation.map_err(refused)?.to_json(wording).to_string())
    }

    fn plan(
        &self,
        py: Python<'_>,
        game: &Game,
        is_red: Option<bool>,
        seconds: f64,
        lang: &str,
    ) -> PyResult<String> {
        let (stop, mut planner, wording) = (Stop::new(), study::Planner::default(), wording(lang)?);
        planner.player =
            is_red.map(|is_red| if is_red { quatre::Player::Red } else { quatre::Player::Yellow });
        planner.time = std::time::Duration::try_from_secs_f64(seconds).map_err(refused)?;
        let strategy =
            self.run(py, &stop, || planner.plan(&self.inner, &game.0, &self.budget(&stop)))?;
        Ok(strategy.map_err(refused)?.to_json(wording).to_string())
    }

    /// Returns a player's recurring mistakes in `games`, as JSON. Each game comes with whether the player was red.
    fn coach(
        &self,
        py: Python<'_>,
        games: Vec<(PyRef<'_, Game>, bool)>,
        lang: &str,
    ) -> PyResult<String> {
        let (stop, wording) = (Stop::new(), wording(lang)?);
        let side = |is_red| if is_red { Player::Red } else { Player::Yellow };
        let games: Vec<_> =
            games.iter().map(|(game, is_red)| (game.0.clone(), side(*is_red))).collect();
        let coach = self.run(py, &stop, || {
            let mut coach = Coach::default();
            games.iter().for_each(|(game, player)| {
                coach.add(&self.inner, game, &[*player], 0, &self.budget(&stop))
            });
            coach
        })?;
        Ok(coach.to_json(wording).to_string())
    }
}

fn wording(lang: &str) -> PyResult<Wording> {
    Ok(Wording::new(Notation::default(), lang.parse().map_err(refused)?))
}
