//! The jobs that the solver runs, each of which is compiled for every board geometry and instruction set.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use quatre_board::Geometry;
use quatre_platform::together;

use super::certifying::SearchedStrategy;
use super::reports::Prospect;
use super::searcher::{Searcher, Shared};
use super::team::Team;
use crate::certificate::{self, Assignment, Failure, Totals};
use crate::isa::{Cpu, Task, Vectored};
use crate::layout::is_built;
use crate::rules::node::Node;
use crate::terms::{Budget, Meter, Stop, Stopped};

/// The number of nodes that one thread searches alone. Other threads are started only for a question that takes longer.
const SOLO_NODES: u64 = 4096;

/// The task of finding out whether `root` scores at least `beta`, on as many threads as the budget allows.
pub struct Question<'a, G: Geometry> {
    pub g: G,
    pub root: Node<G::Word>,
    pub beta: i32,
    pub shared: Shared<'a>,
    pub budget: &'a Budget,
}

impl<G: Geometry<Word: Vectored>> Task for Question<'_, G> {
    type Output = Result<i32, Stopped>;

    fn run<C: Cpu>(self, cpu: C) -> Self::Output {
        if !const { is_built::<G, C>() } {
            unreachable!("this build has no search for {}", self.g.size());
        }
        let Question { g, root, beta, shared, budget } = self;
        let has_leader = AtomicBool::new(false);
        let search = |meter: Meter<'_>, team: Option<&Team>| {
            let tracker =
                shared.tracker.filter(|_| team.is_none() || !has_leader.swap(true, Relaxed));
            Searcher::new(g, cpu, Shared { team, tracker, ..shared }, meter)
                .answer(root, beta)
                .map_err(|_| Stopped)
        };
        if budget.helpers() == 0 {
            return search(Meter::new(budget), None);
        }
        if let Ok(value) = search(Meter::new(budget).with_limit(SOLO_NODES), None) {
            return Ok(value);
        }
        budget.grant()?;
        let (team, done) = (Team::new(), Stop::new());
        // As a `dyn`, it spares each compiled search its own copy of the code that starts threads.
        let member: &(dyn Fn() -> Self::Output + Sync) = &|| {
            let result = search(Meter::new(budget).with_stop(&done), Some(&team));
            done.raise();
            result
        };
        together(budget.helpers(), member).into_iter().fold(Err(Stopped), Result::or)
    }
}

/// The task of listing the moves that a search would try, in order. The number is how many playouts the playing search may make.
pub struct Survey<'a, G: Geometry>(pub Question<'a, G>, pub u32);

impl<G: Geometry<Word: Vectored>> Task for Survey<'_, G> {
    type Output = Result<Vec<Prospect>, Stopped>;

    fn run<C: Cpu>(self, cpu: C) -> Self::Output {
        if !const { is_built::<G, C>() } {
            unreachable!("this build has no search for {}", self.0.g.size());
        }
        let Question { g, root, beta, shared, budget } = self.0;
        Searcher::new(g, cpu, shared, Meter::new(budget))
            .prospects(&root, beta, self.1)
            .map_err(|_| Stopped)
    }
}

/// The task of writing a certificate, with moves that the search supplies.
pub struct Certifying<'a, G: Geometry> {
    pub g: G,
    pub assignment: Assignment<'a>,
    pub shared: Shared<'a>,
    pub budget: &'a Budget,
}

impl<G: Geometry<Word: Vectored>> Task for Certifying<'_, G> {
    type Output = Result<Totals, Failure>;

    fn run<C: Cpu>(self, cpu: C) -> Self::Output {
        if !const { is_built::<G, C>() } {
            unreachable!("this build has no search for {}", self.g.size());
        }
        let searcher = Searcher::new(self.g, cpu, self.shared, Meter::new(self.budget));
        certificate::write(self.g, &mut SearchedStrategy::new(searcher), self.assignment)
    }
}
