//! Access control. The API answers the server's own page, pages on this machine, and programs that are not browsers.

use std::net::IpAddr;

use hyper::Uri;
use hyper::header::{self, HeaderMap};

/// The server's access rules: the origins of `--allow-origin`, and the host name of `--host`.
pub struct Access {
    pub origins: Vec<String>,
    pub host: String,
}

/// Parses a URL into an origin as browsers write it, such as `https://example.org`. `*` and `null` are kept as they are.
pub fn origin(text: &str) -> Result<String, &'static str> {
    let whole = |uri: Uri| Some(format!("{}://{}", uri.scheme()?, uri.authority()?).to_lowercase());
    let found = if ["*", "null"].contains(&text) {
        Some(text.to_owned())
    } else {
        text.parse().ok().and_then(whole)
    };
    found.ok_or("expected an origin such as https://example.org, or *")
}

/// Returns the host name or IP address in a URL or in `host:port`.
fn host(text: &str) -> Option<String> {
    Some(text.parse::<Uri>().ok()?.host()?.trim_matches(['[', ']']).to_lowercase())
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

impl Access {
    /// Refuses a request whose `Host` is a name that a stranger could have pointed at this machine (DNS rebinding).
    pub fn check_host(&self, headers: &HeaderMap) -> Result<(), &'static str> {
        let is_safe = |name: String| {
            let is_private =
                !name.contains('.') || name.ends_with(".localhost") || name.ends_with(".local");
            let allows = |origin: &String| origin == "*" || host(origin).as_ref() == Some(&name);
            let is_named = self.origins.iter().any(allows) || name.eq_ignore_ascii_case(&self.host);
            is_private || is_named || name.parse::<IpAddr>().is_ok()
        };
        let is_known =
            text(headers, header::HOST.as_str()).is_none_or(|text| host(text).is_some_and(is_safe));
        is_known.then_some(()).ok_or("the server does not go by this name: --allow-origin adds one")
    }

    /// Refuses a request from a foreign web page. Its images and scripts send no `Origin`, so other headers are checked too.
    pub fn check_page(&self, headers: &HeaderMap) -> Result<(), &'static str> {
        let is_welcome = |page: String| {
            let is_local = |name: String| {
                name.rsplit('.').next() == Some("localhost")
                    || name.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
            };
            let is_own = page.split_once("://").map(|(_, own)| own.to_owned())
                == text(headers, "host").map(str::to_lowercase);
            is_own || host(&page).is_some_and(is_local) || self.origins.contains(&page)
        };
        let is_clicked = text(headers, "sec-fetch-user").is_some()
            && text(headers, "sec-fetch-dest") == Some("document");
        let is_allowed = match text(headers, "origin").or(text(headers, "referer")) {
            _ if is_clicked || self.origins.iter().any(|origin| origin == "*") => true,
            Some(page) => origin(page).is_ok_and(is_welcome),
            None => text(headers, "sec-fetch-site") != Some("cross-site"),
        };
        is_allowed
            .then_some(())
            .ok_or("this page may not call the server: --allow-origin lets one in")
    }
}
