//! Accepting connections, with limits that keep slow or idle clients from using up the server.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::routes::{self, PATIENCE, Server};
use super::wire::Wire;

/// The most connections that are served at once. A further one gets status 503 if it sends its request promptly.
const MOST_CONNECTIONS: usize = 512;
const GRACE: Duration = Duration::from_millis(200);
/// The most bytes that a request's first line and headers may have together.
const LONGEST_HEAD: usize = 32 << 10;
/// The age at which a connection is closed once its current request is done. At twice this age it is closed regardless.
const LIFETIME: Duration = Duration::from_secs(60);

/// Accepts and serves connections for as long as the process runs.
pub async fn accept(listener: std::net::TcpListener, server: Arc<Server>) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let (listener, room) =
        (TcpListener::from_std(listener)?, Arc::new(Semaphore::new(MOST_CONNECTIONS)));
    loop {
        match listener.accept().await {
            Ok((stream, _)) => {
                let (place, server) =
                    (Arc::clone(&room).try_acquire_owned().ok(), Arc::clone(&server));
                tokio::spawn(async move {
                    serve(stream, place.is_some().then_some(&server)).await;
                    drop(place);
                });
            }
            // The usual cause is that the process is out of file descriptors until some connection ends.
            Err(error) => {
                log::debug!("a connection was not accepted: {error}");
                sleep(GRACE).await;
            }
        }
    }
}

/// Serves one connection. `server` is `None` if there are too many connections, and the client is then told that it is busy.
async fn serve(stream: TcpStream, server: Option<&Server>) {
    let wire = Wire::new(stream);
    let service = service_fn(|request| async {
        let Some(server) = server else { return Ok(routes::busy()) };
        // If the client leaves, the response's future is dropped, which stops its search.
        tokio::select! {
            response = server.respond(request) => Ok(response),
            () = wire.left() => Err("the client has left"),
        }
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_buf_size(LONGEST_HEAD)
        .half_close(true)
        .keep_alive(server.is_some());
    let lifetime = if server.is_some() { LIFETIME } else { GRACE };
    let mut connection = Box::pin(http.serve_connection(TokioIo::new(&wire), service));
    let ended = match timeout(lifetime, connection.as_mut()).await {
        Err(_) => {
            connection.as_mut().graceful_shutdown();
            timeout(lifetime, connection.as_mut()).await
        }
        ended => ended,
    };
    drop(connection);
    if ended.is_ok_and(|result| !result.is_err_and(|error| error.is_timeout())) {
        let _ = timeout(lifetime.min(PATIENCE), wire.linger()).await;
    }
}
