//! Connections, and the limits that keep slow or idle ones from using the server up.

use std::convert::Infallible;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::lanes::Lanes;
use super::routes::{self, PATIENCE};

/// The most connections that are served. A further one gets a 503, if it asks at once.
const MOST_CONNECTIONS: usize = 512;
const GRACE: Duration = Duration::from_millis(200);
/// The most bytes of a request's line and headers.
const LONGEST_HEAD: usize = 32 << 10;
/// After this long a connection is closed when its request is done, and after twice as long, at once.
const LIFETIME: Duration = Duration::from_secs(60);

/// Serves for ever.
pub async fn accept(listener: std::net::TcpListener, lanes: Arc<Lanes>) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let (listener, room) =
        (TcpListener::from_std(listener)?, Arc::new(Semaphore::new(MOST_CONNECTIONS)));
    loop {
        match listener.accept().await {
            Ok((stream, _)) => {
                let (place, lanes) =
                    (Arc::clone(&room).try_acquire_owned().ok(), Arc::clone(&lanes));
                tokio::spawn(async move {
                    serve(stream, place.is_some().then_some(&lanes)).await;
                    drop(place);
                });
            }
            // Most often the process has no file left, until some connection ends.
            Err(error) => {
                log::debug!("a connection was not accepted: {error}");
                sleep(GRACE).await;
            }
        }
    }
}

/// Without `lanes`, there is no room for it.
async fn serve(stream: TcpStream, lanes: Option<&Arc<Lanes>>) {
    let _ = stream.set_nodelay(true);
    let service = service_fn(|request| async move {
        Ok::<_, Infallible>(match lanes {
            Some(lanes) => routes::respond(request, lanes).await,
            None => routes::busy(),
        })
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_buf_size(LONGEST_HEAD)
        .keep_alive(lanes.is_some());
    let (mut connection, lifetime) = (
        pin!(http.serve_connection(TokioIo::new(stream), service)),
        if lanes.is_some() { LIFETIME } else { GRACE },
    );
    if timeout(lifetime, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(lifetime, connection).await;
    }
}
