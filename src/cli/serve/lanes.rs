//! Scheduling API requests so that hard ones never hold up easy ones.
//!
//! There are three lanes, each with its own threads and its own bounded queue. The first parses a request, and answers it if it
//! is light. The second tries a search of 25 ms, which is enough for most. Only the third gives a request its whole time.

use std::sync::Arc;
use std::time::Duration;

use quatre::Stop;
use quatre::api::{Api, Refusal, Request, Response};
use tokio::sync::Semaphore;

const GLANCE: Duration = Duration::from_millis(25);
/// How many requests may wait per thread in each of the server's three queues: for quick answers, short searches and long ones.
const QUEUES: [usize; 3] = [128, 8, 2];

/// The reason why an API request got no answer.
pub enum Failure {
    Refused(Refusal),
    /// The server's queue for requests of this cost is full.
    Busy,
    /// The thread that worked on the request panicked.
    Broken,
}

struct Lane {
    places: Semaphore,
    threads: Arc<Semaphore>,
}

impl Lane {
    /// Runs `work` once one of the lane's threads is free. If the returned future is dropped, the flag given to `work` is raised.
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

    /// Parses a request by calling `read`, and moves it through the queues for quick, short and long work until it is answered.
    pub async fn answer(
        &self,
        read: Box<dyn FnOnce() -> Result<Request, Refusal> + Send>,
    ) -> Result<Response, Failure> {
        let ([first, second, third], api) = (&self.lanes, Arc::clone(&self.api));
        let (request, light) = first
            .run(move |stop| {
                let request = Arc::new(read()?);
                let answer = request.is_light().then(|| api.answer(&request, Duration::MAX, stop));
                Ok((request, answer.transpose()?))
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
