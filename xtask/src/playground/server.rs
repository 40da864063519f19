//! Serving the site's files to a browser on this machine. A crate for it would slow the first build
//! of every `cargo xtask`.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Component, Path};

/// It does not return. A browser opens connections that it may never use, so each has a thread.
pub fn serve(listener: &TcpListener, folder: &Path) {
    std::thread::scope(|scope| {
        for connection in listener.incoming().flatten() {
            // A browser that has gone away is no reason to stop.
            scope.spawn(move || answer(&connection, folder).ok());
        }
    });
}

fn answer(mut connection: &TcpStream, folder: &Path) -> io::Result<()> {
    let lines = BufReader::new(connection).lines().map_while(Result::ok);
    let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let url = request.first().and_then(|line| line.split(' ').nth(1));
    let Some((media_type, body)) = url.and_then(|url| file(folder, url)) else {
        return connection.write_all(b"HTTP/1.0 404 Not Found\r\n\r\n");
    };
    write!(connection, "HTTP/1.0 200 OK\r\nContent-Type: {media_type}\r\n\r\n")?;
    connection.write_all(&body)
}

/// The media type and the bytes of a file inside the folder.
fn file(folder: &Path, url: &str) -> Option<(&'static str, Vec<u8>)> {
    let path = url.split('?').next()?.strip_prefix('/')?;
    let path = Path::new(if path.is_empty() { "index.html" } else { path });
    if !path.components().all(|part| matches!(part, Component::Normal(_))) {
        return None;
    }
    let media_type = match path.extension()?.to_str()? {
        "css" => "text/css",
        "html" => "text/html",
        "js" => "text/javascript",
        "wasm" => "application/wasm",
        _ => return None,
    };
    Some((media_type, std::fs::read(folder.join(path)).ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_files_inside_the_folder_are_served() {
        let site = crate::project::root().join("crates/playground/site");
        assert_eq!(file(&site, "/?from=mail").unwrap().0, "text/html");
        assert!(site.join("../tests/page.test.js").exists());
        assert_eq!(file(&site, "/../tests/page.test.js"), None);
    }
}
