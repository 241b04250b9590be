//! A client's socket, wrapped to detect when the client has left and to close without losing the response.

use std::io::{self, ErrorKind};
use std::pin::Pin;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::sleep;

/// How often the socket is checked for a client that has left.
const GLANCE: Duration = Duration::from_millis(50);

pub struct Wire {
    stream: TcpStream,
    /// Whether a response is partly written.
    is_writing: AtomicBool,
    /// Whether the first byte of the next response has already been sent, to test for a client that has left.
    is_ahead: AtomicBool,
}

impl Wire {
    pub fn new(stream: TcpStream) -> Wire {
        let _ = stream.set_nodelay(true);
        Wire { stream, is_writing: false.into(), is_ahead: false.into() }
    }

    /// Returns once the client has disconnected. A client that has only stopped sending looks the same until it is sent something,
    /// so it is sent the `H` with which every HTTP response begins.
    pub async fn left(&self) {
        loop {
            sleep(GLANCE).await;
            if !matches!(self.stream.take_error(), Ok(None)) {
                return;
            } else if !self.is_ahead.load(Relaxed) && !self.is_writing.load(Relaxed) {
                match self.stream.peek(&mut [0]).await {
                    Ok(0) => self.is_ahead.store(self.stream.try_write(b"H").is_ok(), Relaxed),
                    Ok(_) => (),
                    Err(_) => return,
                }
            }
        }
    }

    /// Ends the output, and discards input until the client closes too. Closing with unread input would reset the connection, and a
    /// client that is still sending would never see its response.
    pub async fn linger(mut self) -> io::Result<()> {
        tokio::io::AsyncWriteExt::shutdown(&mut self.stream).await?;
        tokio::io::copy(&mut self.stream, &mut tokio::io::sink()).await.map(drop)
    }
}

/// Calls `act` each time that `is_ready` reports the socket ready, until `act` no longer would block.
fn attempt(
    mut is_ready: impl FnMut() -> Poll<io::Result<()>>,
    mut act: impl FnMut() -> io::Result<usize>,
) -> Poll<io::Result<usize>> {
    loop {
        ready!(is_ready())?;
        match act() {
            Err(error) if error.kind() == ErrorKind::WouldBlock => (),
            result => return Poll::Ready(result),
        }
    }
}

impl AsyncRead for &Wire {
    fn poll_read(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let read = attempt(
            || self.stream.poll_read_ready(cx),
            || self.stream.try_read(buffer.initialize_unfilled()),
        );
        read.map_ok(|count| buffer.advance(count))
    }
}

impl AsyncWrite for &Wire {
    fn poll_write(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.is_writing.store(true, Relaxed);
        if !bytes.is_empty() && self.is_ahead.swap(false, Relaxed) {
            return Poll::Ready(Ok(1));
        }
        attempt(|| self.stream.poll_write_ready(cx), || self.stream.try_write(bytes))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.is_writing.store(false, Relaxed);
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
