//! Turning an HTTP request into its response.

use std::time::Duration;

use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::HeaderValue;
use hyper::{Method, StatusCode, header};
use quatre::api::{Refusal, Request};
use serde_json::{Value, json};

use super::access::Access;
use super::lanes::{Failure, Lanes};
use super::page;

type Response = hyper::Response<Full<Bytes>>;

/// How long a client may take to send a request's headers, and again to send its body.
pub const PATIENCE: Duration = Duration::from_secs(10);
/// The most bytes that a request's body may have.
const LONGEST_BODY: usize = 1 << 20;

pub struct Server {
    pub lanes: Lanes,
    pub access: Access,
}

impl Server {
    pub async fn respond(&self, request: hyper::Request<Incoming>) -> Response {
        let (headers, path) = (request.headers(), request.uri().path());
        let is_api =
            ["/solve", "/health", "/openapi.json"].contains(&path) || path.starts_with("/api/");
        let checked = self
            .access
            .check_host(headers)
            .and_then(|()| if is_api { self.access.check_page(headers) } else { Ok(()) });
        if let Err(cause) = checked {
            return error(StatusCode::FORBIDDEN, cause);
        }
        let origin = headers.get(header::ORIGIN).filter(|_| is_api).cloned();
        let mut response = answer(request, &self.lanes).await;
        let headers = response.headers_mut();
        headers.insert(header::VARY, HeaderValue::from_static("origin"));
        if let Some(origin) = origin {
            headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
            headers.insert(header::ACCESS_CONTROL_ALLOW_HEADERS, HeaderValue::from_static("*"));
        }
        response
    }
}

async fn answer(request: hyper::Request<Incoming>, lanes: &Lanes) -> Response {
    let (head, body) = request.into_parts();
    let path = head.uri.path();
    let route = if path == "/solve" { Some("solve") } else { path.strip_prefix("/api/") }
        .map(str::to_owned);
    let answer = match (route, &head.method) {
        (None, &Method::GET | &Method::HEAD) => return file(path),
        (Some(_), &Method::OPTIONS) => return response(StatusCode::OK, json!({})),
        (Some(_), &Method::GET | &Method::HEAD) if !body.is_end_stream() => {
            return error(
                StatusCode::BAD_REQUEST,
                "a GET has its fields in its query, not in a body",
            );
        }
        (Some(_), &Method::POST) if head.uri.query().is_some_and(|query| !query.is_empty()) => {
            return error(
                StatusCode::BAD_REQUEST,
                "a POST has its fields in its body, not in a query",
            );
        }
        (Some(route), &Method::GET | &Method::HEAD) => {
            lanes
                .answer(Box::new(move || {
                    Request::from_query(&route, head.uri.query().unwrap_or_default())
                }))
                .await
        }
        (Some(route), &Method::POST) => match read(body).await {
            Ok(bytes) => lanes.answer(Box::new(move || Request::from_json(&route, &bytes))).await,
            Err((status, cause)) => return error(status, cause),
        },
        (route, _) => {
            let allowed = if route.is_some() { "GET, HEAD, POST, OPTIONS" } else { "GET, HEAD" };
            let mut response =
                error(StatusCode::METHOD_NOT_ALLOWED, format!("this address takes {allowed}"));
            response.headers_mut().insert(header::ALLOW, HeaderValue::from_static(allowed));
            return response;
        }
    };
    match answer {
        Ok(answer) if answer.json.get("error").is_some() => {
            response(StatusCode::SERVICE_UNAVAILABLE, answer.json)
        }
        Ok(answer) => response(StatusCode::OK, answer.json),
        Err(Failure::Refused(cause @ Refusal::Bad(_))) => error(StatusCode::BAD_REQUEST, cause),
        Err(Failure::Refused(cause @ Refusal::NoRoute(_))) => error(StatusCode::NOT_FOUND, cause),
        Err(Failure::Refused(cause)) => error(StatusCode::SERVICE_UNAVAILABLE, cause),
        Err(Failure::Busy) => busy(),
        Err(Failure::Broken) => error(StatusCode::INTERNAL_SERVER_ERROR, "the engine has a fault"),
    }
}

async fn read(body: Incoming) -> Result<Bytes, (StatusCode, &'static str)> {
    let too_large = (StatusCode::PAYLOAD_TOO_LARGE, "a request has at most 1 MB");
    if body.size_hint().lower() > LONGEST_BODY as u64 {
        return Err(too_large);
    }
    match tokio::time::timeout(PATIENCE, Limited::new(body, LONGEST_BODY).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(cause)) if cause.is::<LengthLimitError>() => Err(too_large),
        Ok(Err(_)) => Err((StatusCode::BAD_REQUEST, "the request's body is broken")),
        Err(_) => Err((StatusCode::REQUEST_TIMEOUT, "the request's body took too long")),
    }
}

fn file(path: &str) -> Response {
    if path == "/health" {
        return response(
            StatusCode::OK,
            json!({ "status": "ok", "version": env!("CARGO_PKG_VERSION") }),
        );
    } else if path == "/openapi.json" {
        return build(
            StatusCode::OK,
            "application/json",
            &[],
            Bytes::from_static(include_bytes!("openapi.json")),
        );
    }
    let Some((kind, bytes)) = page::file(path) else {
        return error(StatusCode::NOT_FOUND, "there is no such page");
    };
    let headers =
        [(header::CONTENT_SECURITY_POLICY, page::POLICY), (header::CACHE_CONTROL, "no-cache")];
    build(StatusCode::OK, kind, &headers, Bytes::from_static(bytes))
}

pub fn busy() -> Response {
    let mut response = error(StatusCode::SERVICE_UNAVAILABLE, "the server is busy: try again soon");
    response.headers_mut().insert(header::RETRY_AFTER, 1.into());
    response
}

fn error(status: StatusCode, cause: impl ToString) -> Response {
    response(status, json!({ "error": cause.to_string() }))
}

fn response(status: StatusCode, json: Value) -> Response {
    build(status, "application/json", &[], json.to_string().into())
}

fn build(
    status: StatusCode,
    kind: &str,
    headers: &[(header::HeaderName, &str)],
    body: Bytes,
) -> Response {
    let head = hyper::Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, kind)
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    headers
        .iter()
        .fold(head, |head, (name, value)| head.header(name, *value))
        .body(Full::new(body))
        .expect("the headers are well formed")
}
