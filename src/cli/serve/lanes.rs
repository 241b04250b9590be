//! Who works on which request, so that hard ones never hold up easy ones.
//!
//! Each lane has its own threads and its own bounded queue. A request is read in the first, and a
//! light one is answered there. Any other gets a glance in the second, which is enough for most, and
//! only then its whole time in the third.

use std::sync::Arc;
use std::time::Duration;

use quatre::Stop;
use quatre::api::{Api, Refusal, Request, Response};
use tokio::sync::Semaphore;

const GLANCE: Duration = Duration::from_millis(25);
/// For each thread of each lane, how many requests may wait.
const QUEUES: [usize; 3] = [128, 8, 2];

/// Why a request got no answer.
pub enum Failure {
    Refused(Refusal),
    /// A queue is full.
    Busy,
    /// The work panicked.
    Broken,
}

struct Lane {
    places: Semaphore,
    threads: Arc<Semaphore>,
}

impl Lane {
    /// Runs `work` in its turn. If the caller leaves, the work's signal is raised.
    async fn run<R: Send + 'static>(
        &self,
        work: impl FnOnce(&Stop) -> Result<R, Refusal> + Send + 'static,
    ) -> Result<R, Failure> {
        struct Leaving(Stop);
        impl Drop for Leaving {
            fn drop(&mut self) {
                self.0.raise();
            }
        }
        let _place = self.places.try_acquire().or(Err(Failure::Busy))?;
        let (thread, leaving) =
            (Arc::clone(&self.threads).acquire_owned().await, Leaving(Stop::new()));
        let stop = leaving.0.clone();
        let task = tokio::task::spawn_blocking(move || (work(&stop), drop(thread)).0);
        task.await.or(Err(Failure::Broken))?.map_err(Failure::Refused)
    }
}

pub struct Lanes {
    api: Arc<Api>,
    lanes: [Lane; 3],
}

impl Lanes {
    pub fn new(api: Api, threads: usize) -> Lanes {
        let lane = |queue: usize| Lane {
            places: Semaphore::new(threads * (1 + queue)),
            threads: Arc::new(Semaphore::new(threads)),
        };
        Lanes { api: Arc::new(api), lanes: QUEUES.map(lane) }
    }

    /// Answers the request that `read` makes.
    pub async fn answer(
        &self,
        read: impl FnOnce() -> Result<Request, Refusal> + Send + 'static,
    ) -> Result<Response, Failure> {
        let ([first, second, third], api) = (&self.lanes, Arc::clone(&self.api));
        let (request, light) = first
            .run(move |stop| {
                let request = Arc::new(read()?);
                let answer = request
                    .is_light()
                    .then(|| api.answer(&request, Duration::MAX, stop))
                    .transpose()?;
                Ok((request, answer))
            })
            .await?;
        if let Some(answer) = light {
            return Ok(answer);
        }
        let work = |slice: Duration| {
            let (api, request) = (Arc::clone(&self.api), Arc::clone(&request));
            move |stop: &Stop| api.answer(&request, slice, stop)
        };
        match second.run(work(GLANCE)).await? {
            answer if answer.is_complete || request.time() <= GLANCE => Ok(answer),
            _ => third.run(work(Duration::MAX)).await,
        }
    }
}
