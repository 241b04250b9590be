//! `quatre serve`, over real connections to it.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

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

    /// Sends `request`, which is a method, a path, and perhaps a body.
    fn send(&self, request: &str) -> TcpStream {
        let (mut stream, mut parts) =
            (TcpStream::connect(&self.address).unwrap(), request.splitn(3, ' '));
        let [method, path, body] = [(); 3].map(|()| parts.next().unwrap_or_default());
        write!(stream, "{method} {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        stream
    }

    /// Returns the status, the headers and the body of the server's response.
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
fn a_notation_holds_for_the_request_and_for_the_answer() {
    let server = Server::start();
    // After 010101, red wins at once in the first column.
    for (request, part) in [
        ("move?pos=33", r#""move":"3""#),
        ("move?pos=0101&play=01", r#""move":"0""#),
        ("solve?pos=33", "[-3,-3,-2,1,-2,-3,-3]"),
        ("explain?pos=010101&move=0", r#""result":"red""#),
        ("practise?pos=3344&move=2", r#""keeps":true"#),
        ("review?pos=3", r#""best":["3"]"#),
        ("tree?pos=010101&depth=1", r#""line":["0"]"#),
    ] {
        let body = server.ask(&format!("GET /api/{request}&notation=0-6")).2;
        assert!(body.contains(part), "{request}: {body}");
    }
}

/// This test takes its routes and fields from the API's generated TypeScript types, so that new ones are tried too.
#[test]
fn every_route_obeys_or_refuses_every_field() {
    let (server, types) = (Server::start(), include_str!("../../web/engine/api.d.ts"));
    let names = |kind: &str, mark: &str| -> Vec<&str> {
        let body = types.split(&format!("type {kind} = ")).nth(1).unwrap().split("};").next();
        let parts: Vec<&str> = body.unwrap().split(mark).collect();
        parts[..parts.len() - 1].iter().flat_map(|part| part.split_whitespace().last()).collect()
    };
    let game = |pos| json!([{"pos": pos, "size": "5x4", "connect": 4, "side": "yellow"}]);
    let drill = |streak| json!({"pos": "", "size": "5x4", "connect": 4, "kind": "other", "answers": ["4"], "streak": streak, "due": 0, "seen": 0});
    let learnt = json!({"pos": "", "size": "7x6", "connect": 4, "kind": "other", "answers": ["4"], "streak": 1, "due": 5, "seen": 0});
    let others = json!({
        "pos": ["1"], "size": ["4x4"], "connect": [5], "time": [0], "play": ["4"], "move": ["1"],
        "level": [1], "seed": [1, 2, 3, 4, 5], "grade": [10], "positions": [["1"]], "text": ["1"],
        "depth": [1], "points": ["1,2,3,4,5,6"], "alpha_beta": [true], "from_left": [true],
        "step": [2], "player": ["yellow"], "picture": [true], "lang": ["fr"], "first": ["yellow"], "notation": ["0-6"],
        "input": ["fen"], "games": [game("11")], "drill": [drill(1)], "now": [9],
        "elo": [0], "traps": [true], "swap": [true], "opening": [2], "drills": [[]],
        "plan": [{"player": "red", "wins": true, "rows": ["9999999", "9999999", "9999999", "9999999", "9999999", "9999913"], "sentences": []}],
    });
    let mut idle = Vec::new();
    for route in names("Routes", ": [") {
        let usual = match route {
            "batch" => json!({"size": "5x4", "positions": ["2233"]}),
            "read" => json!({"size": "5x4", "text": "2233"}),
            "coach" => json!({"games": game("22334")}),
            "drill" => json!({"drill": drill(0), "move": "4", "now": 1}),
            "repertoire" => json!({"drills": [learnt]}),
            "puzzle" => json!({"size": "5x4"}),
            "practise" => json!({"size": "5x4", "pos": "2233", "move": "4"}),
            "lesson" => json!({"size": "5x4", "pos": "2233", "step": 4}),
            "review" => json!({"size": "5x4", "pos": "22334"}),
            _ => json!({"size": "5x4", "pos": "2233"}),
        };
        let ask = |request: &Value| server.ask(&format!("POST /api/{route} {request}"));
        for field in names("Request", "?:") {
            let mut usual = usual.clone();
            // These fields change the move only at a weak level, in a lost position, or after the first stone.
            match (route, field) {
                ("move", "seed") => usual["level"] = 1.into(),
                ("move", "elo" | "level") => usual["pos"] = "2".into(),
                ("move", "traps") => usual = json!({"pos": "44444"}),
                ("practise", "connect") => usual["move"] = "1".into(),
                ("guide", "plan") => usual = json!({"pos": "4455"}),
                ("move", "swap") => usual = json!({"pos": "4"}),
                _ => (),
            }
            let (status, _, answer) = ask(&usual);
            assert_eq!(status, 200, "{route}: {answer}");
            let shows = |value: &Value| {
                let mut request = usual.clone();
                request[field] = value.clone();
                ask(&request).2 != answer
            };
            if !others[field].as_array().expect(field).iter().any(shows) {
                idle.push((route, field));
            }
        }
    }
    // These fields cannot affect these routes, which have no sentences to translate or no search that is long enough to cut
    // short. A new puzzle has no `pos`.
    let unconcerned = [
        ("lang", "solve position batch read puzzle tree drill practise repertoire"),
        ("first", "solve analyse move batch tree lesson practise"),
        (
            "time",
            "position tree lesson drill solve analyse move explain plan review practise guide repertoire",
        ),
        ("input", "puzzle"),
    ];
    for (field, routes) in unconcerned {
        idle.retain(|&(route, own)| own != field || !routes.split(' ').any(|name| name == route));
    }
    assert_eq!(idle, []);
}

#[test]
fn each_refusal_names_its_cause() {
    let server = Server::start();
    let long_batch = format!("POST /api/batch {{\"positions\": {:?}}}", ["4"; 1001]);
    for (request, status, cause) in [
        ("GET /solve?pos=1212121", 400, "the game is over"),
        ("GET /api/puzzle?size=five-in-a-row&seed=1", 400, "begins empty"),
        ("GET /api/analyse?time=null", 400, "invalid type"),
        ("GET /api/analyse?size=3x3", 400, "4 to 16"),
        ("GET /api/analyse?time=99999", 400, "at most 10000"),
        ("GET /api/move?level=11", 400, "level goes from 1 to 10"),
        ("GET /api/move?levle=1", 400, "unknown field `levle`"),
        ("GET /solve?pos=33&notaton=0-6", 400, "unknown field `notaton`"),
        ("GET /solve?pos=33&pos=44", 400, "duplicate field `pos`"),
        ("GET /api/position?notation=0-6", 400, "position takes no `notation`"),
        ("GET /api/move?notation=0-7", 400, "one of 1-7, 0-6"),
        ("GET /api/move?pos=4/4/4/4&size=7x6", 400, "the board of pos is 4x4"),
        ("GET /api/puzzle?pos=4512235614117&grade=9", 400, "cannot go with pos"),
        ("POST /api/move?level=1 {}", 400, "not in a query"),
        ("GET /api/move {}", 400, "not in a body"),
        (
            r#"POST /api/coach {"games":[{"pos":"3","size":"7x6","connect":4,"side":"red","notation":"0-6"}]}"#,
            400,
            "unknown field `notation`",
        ),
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

#[test]
fn the_server_describes_itself() {
    let server = Server::start();
    let get = |path: &str| server.ask(&format!("GET {path}")).2.parse::<Value>().unwrap();
    assert_eq!(get("/health")["status"], "ok");
    let paths = get("/openapi.json")["paths"].take();
    assert!(paths["/api/move"]["post"].is_object());
    assert_eq!(server.ask(&format!("GET /api/read?text={}", "4".repeat(300 << 10))).0, 431);
    assert!(paths["/api/read"]["get"]["responses"]["431"].is_object());
    for path in paths.as_object().unwrap().keys() {
        assert_ne!(server.ask(&format!("GET {path}?time=1")).0, 404, "{path}");
    }
}
