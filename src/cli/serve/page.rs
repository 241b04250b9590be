//! The page's files, which are inside the program.

use include_dir::{Dir, include_dir};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web/page");

/// The page loads nothing from elsewhere.
pub const POLICY: &str = "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'";

/// The type and the bytes of the file at `path`.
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
