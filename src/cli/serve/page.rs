//! The files of the web page, which are compiled into the program.

use include_dir::{Dir, include_dir};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web/page");

/// The `Content-Security-Policy` header, which lets the page load nothing from other sites.
pub const POLICY: &str = "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'";

/// Returns the media type and the bytes of the page's file at the URL path `path`.
pub fn file(path: &str) -> Option<(&'static str, &'static [u8])> {
    let path = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let kind = match path.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css",
        "js" => "text/javascript",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some((kind, FILES.get_file(path)?.contents()))
}
