//! `quatre serve`, over real connections to it.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::Value;

use crate::harness::{Running, eventually, start};
use crate::transcripts::compare;

struct Server {
    address: String,
    _program: Running,
}

impl Server {
    fn start() -> Server {
        let program = start("serve --port 0 --threads 1 --allow-origin https://Friend.example/");
        let address = program.until("http://127.0.0.1:")[0]["http://".len()..]
            .trim_end_matches('/')
            .to_owned();
        Server { address, _program: program }
    }

    /// `request` is a method, a path, and perhaps a body.
    fn send(&self, request: &str) -> TcpStream {
        let (mut stream, mut parts) =
            (TcpStream::connect(&self.address).unwrap(), request.splitn(3, ' '));
        let [method, path, body] = [(); 3].map(|()| parts.next().unwrap_or_default());
        write!(stream, "{method} {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        stream
    }

    /// The status, the head and the body.
    fn ask(&self, request: &str) -> (u16, String, String) {
        receive(self.send(request))
    }
}

fn receive(mut stream: TcpStream) -> (u16, String, String) {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").unwrap();
    (head[9..12].parse().unwrap(), head.to_owned(), body.to_owned())
}

#[test]
fn the_examples_of_the_api_hold() {
    let server = Server::start();
    let exchange = |request: &str| {
        let (status, _, body) = server.ask(request);
        format!("{request}\n{status} {body}\n")
    };
    let block = |block: &str| match block.strip_prefix("http\n") {
        Some(lines) => {
            let exchanges: Vec<String> =
                lines.lines().filter(|line| line.starts_with(['G', 'P'])).map(exchange).collect();
            format!("http\n{}", exchanges.join("\n"))
        }
        None => block.to_owned(),
    };
    compare("docs/api.md".as_ref(), |text| {
        text.split("```").map(block).collect::<Vec<_>>().join("```")
    });
}

#[test]
fn it_answers_as_the_site_of_pons_does() {
    let server = Server::start();
    let (_, _, body) = server.ask("GET /solve?pos=444444&_=17");
    assert_eq!(body, r#"{"pos":"444444","score":[-1,0,1,100,1,0,-1]}"#);
    assert_eq!(server.ask("GET /solve?pos=").2, r#"{"pos":"","score":[-2,-1,0,1,0,-1,-2]}"#);
}

#[test]
fn each_refusal_names_its_cause() {
    let server = Server::start();
    let long_batch = format!("POST /api/batch {{\"positions\": {:?}}}", ["4"; 1001]);
    for (request, status, cause) in [
        ("GET /solve?pos=1212121", 400, "the game is over"),
        ("GET /api/analyse?size=3x3", 400, "4 to 16"),
        ("GET /api/analyse?time=99999", 400, "at most 10000"),
        ("GET /api/move?level=11", 400, "no level 11"),
        ("GET /api/move?levle=1", 400, "unknown field `levle`"),
        ("GET /api/tree?depth=6&size=16x7", 400, "lower the depth"),
        ("GET /api/tree?points=1,2", 400, "six numbers"),
        ("POST /api/review [", 400, "no JSON object"),
        (&long_batch, 400, "at most 1000"),
        ("GET /api/nothing", 404, "no route"),
        ("GET /../Cargo.toml", 404, "no such page"),
        ("DELETE /solve", 405, "GET"),
        ("GET /solve?size=9x8&time=30", 503, "not solved in time"),
    ] {
        let (found, _, body) = server.ask(request);
        let error: Value = serde_json::from_str(&body).unwrap();
        assert!(
            found == status && error["error"].as_str().unwrap().contains(cause),
            "{request}: {body}"
        );
    }
    let mut stream = TcpStream::connect(&server.address).unwrap();
    write!(
        stream,
        "POST /api/read HTTP/1.1\r\nConnection: close\r\nContent-Length: 9999999\r\n\r\n"
    )
    .unwrap();
    assert_eq!(receive(stream).0, 413);
}

#[test]
fn hard_requests_fill_only_their_own_queue_until_their_callers_leave() {
    let server = Server::start();
    let probe = || server.ask("GET /api/analyse?size=9x8&time=40");
    let hard: Vec<_> =
        (0..5).map(|_| server.send("GET /api/analyse?size=9x8&time=10000")).collect();
    eventually(|| probe().2.contains("busy"));
    assert_eq!(server.ask("GET /solve?pos=44").0, 200);
    drop(hard);
    eventually(|| probe().0 == 200);
    let analysis: Value = serde_json::from_str(&probe().2).unwrap();
    assert!(
        analysis["solved"] == false
            && analysis["score"].is_null()
            && analysis["columns"][4]["estimate"].is_i64()
    );
}

#[test]
fn only_welcome_pages_and_programs_are_served() {
    let server = Server::start();
    for (headers, status) in [
        ("Host: localhost:1", 200),
        ("Host: [::1]:1\r\nOrigin: http://localhost:5173", 200),
        ("Host: 192.0.2.1:1\r\nOrigin: http://192.0.2.1:1", 200),
        ("Host: friend.example\r\nOrigin: https://friend.example", 200),
        ("Host: localhost\r\nOrigin: https://stranger.example", 403),
        ("Host: localhost\r\nOrigin: http://localhost.stranger.example", 403),
        ("Host: localhost\r\nOrigin: null", 403),
        ("Host: localhost\r\nReferer: https://stranger.example/page", 403),
        ("Host: localhost\r\nSec-Fetch-Site: cross-site", 403),
        ("Host: stranger.example\r\nOrigin: http://stranger.example", 403),
    ] {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        write!(stream, "GET /solve?pos=44 HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n")
            .unwrap();
        let (found, head, _) = receive(stream);
        assert_eq!(found, status, "{headers}");
        assert_eq!(
            head.contains("access-control-allow-origin: http"),
            status == 200 && headers.contains("Origin")
        );
    }
}

#[test]
fn an_answer_reaches_a_client_that_is_still_sending_or_has_stopped() {
    let server = Server::start();
    assert_eq!(server.ask(&format!("POST /api/read {}", "4".repeat(30 << 20))).0, 413);
    let stream = server.send("GET /api/analyse?size=9x8&time=300");
    stream.shutdown(std::net::Shutdown::Write).unwrap();
    let (status, head, _) = receive(stream);
    assert!(status == 200 && head.starts_with("HTTP/1.1"));
    assert!(server.ask("PUT /solve").1.contains("allow: GET, HEAD, POST, OPTIONS"));
}
