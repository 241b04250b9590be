//! `quatre serve`: the page and the JSON API over HTTP.

mod access;
mod connections;
mod lanes;
mod page;
mod routes;
mod wire;

use std::io::{self, Write};
use std::net::TcpListener;
use std::sync::Arc;

use access::Access;
use anyhow::{Context, Result};
use lanes::Lanes;
use quatre::api::Api;
use routes::Server;

use super::common::{BoardArgs, SolverArgs, complain};

/// Serve a board for the browser, and the solver as a JSON API
///
/// GET /solve?pos=44 answers as Pascal Pons's site does. --hash sets the hash table of the 7x6 board.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  quatre serve --open\n  quatre serve --host 0.0.0.0 --port 8000"
)]
pub struct Args {
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,
    /// The port; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 4004)]
    port: u16,
    /// Let web pages from this origin call the API, and accept requests under its host name; * allows any origin
    #[arg(long, value_name = "ORIGIN", value_parser = access::origin)]
    allow_origin: Vec<String>,
    /// Open the page in the browser
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let api = Api::new(self.solver.solver(&mut BoardArgs::default())?);
        let lanes = Lanes::new(api, self.solver.power.threads());
        let listener = TcpListener::bind((self.host.as_str(), self.port))
            .with_context(|| format!("cannot listen on {}, port {}", self.host, self.port))?;
        let address = format!("http://{}/", listener.local_addr()?);
        writeln!(io::stdout(), "{address}")?;
        if self.open
            && let Err(error) = open::that_detached(&address)
        {
            complain(format_args!("warning: no browser could be opened: {error}"));
        }
        let access = Access { origins: self.allow_origin, host: self.host };
        let server = Arc::new(Server { lanes, access });
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        Ok(runtime.block_on(connections::accept(listener, server))?)
    }
}
