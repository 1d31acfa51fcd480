//! Serves a folder to this machine alone.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Component, Path, PathBuf};
use std::{fs, thread};

use anyhow::{Result, anyhow};
use percent_encoding::percent_decode_str;

pub fn serve(folder: &Path, port: u16, prefix: &str) -> Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| anyhow!("cannot listen on port {port}: {error}; try another --port"))?;
    let prefix = &format!("/{}/", prefix.trim_matches('/')).replace("//", "/");
    println!("Serving http://{}{prefix}", listener.local_addr()?);
    // A browser opens connections that it never uses, so none may wait for another's thread.
    thread::scope(|threads| {
        for stream in listener.incoming().flatten() {
            // One that has hung up needs no answer.
            threads.spawn(move || _ = answer(&stream, folder, prefix));
        }
    });
    Ok(())
}

fn answer(mut stream: &TcpStream, folder: &Path, prefix: &str) -> io::Result<()> {
    let head = BufReader::new(stream).lines().map_while(Result::ok).take_while(|it| !it.is_empty());
    let head: Vec<String> = head.collect();
    let file = head.first().and_then(|request| file_for(request.split(' ').nth(1)?, prefix));
    let found = file.and_then(|file| Some((media_type(&file), fs::read(folder.join(file)).ok()?)));
    let status = if found.is_some() { "200 OK" } else { "404 Not Found" };
    let (media_type, body) = found.unwrap_or(("text/plain", b"Not found".into()));
    // Another origin's page may embed a demo.
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {media_type}\r\nContent-Length: {}\r\n\
         Cache-Control: no-cache\r\nAccess-Control-Allow-Origin: *\r\nConnection: close\r\n\r\n",
        body.len()
    );
    stream.write_all(&[head.into_bytes(), body].concat())
}

/// The path within the folder that a URL names.
fn file_for(url: &str, prefix: &str) -> Option<PathBuf> {
    let path = percent_decode_str(url.split('?').next()?).decode_utf8().ok()?;
    let file = match path.strip_prefix(prefix)? {
        "" => PathBuf::from("index.html"),
        file => PathBuf::from(file),
    };
    file.components().all(|part| matches!(part, Component::Normal(_))).then_some(file)
}

fn media_type(file: &Path) -> &'static str {
    match file.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("json") => "application/json",
        Some("wasm") => "application/wasm",
        Some("bin" | "xz") => "application/octet-stream",
        Some("svg") => "image/svg+xml",
        Some("woff2") => "font/woff2",
        _ => "text/plain; charset=utf-8",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn urls_name_only_files_inside_the_folder() {
        assert_eq!(file_for("/course/?x=1", "/course/"), Some("index.html".into()));
        assert_eq!(file_for("/lessons/a%20b.json", "/"), Some("lessons/a b.json".into()));
        for outside in ["/main.js", "/course/../Cargo.toml", "/course/%2e%2e/x", "/course//x"] {
            assert_eq!(file_for(outside, "/course/"), None, "{outside}");
        }
    }
}
