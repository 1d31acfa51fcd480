//! Serves a folder to this machine alone.

use std::fs;
use std::net::Ipv4Addr;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, anyhow};
use percent_encoding::percent_decode_str;
use tiny_http::{Header, Response, Server};

pub fn serve(folder: &Path, port: u16, prefix: &str) -> Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| anyhow!("cannot listen on port {port}: {error}; try another --port"))?;
    let prefix = format!("/{}/", prefix.trim_matches('/')).replace("//", "/");
    println!("Serving http://{}{prefix}", server.server_addr());
    for request in server.incoming_requests() {
        let file = file_for(request.url(), &prefix).map(|file| folder.join(file));
        let response = match file.and_then(|file| Some((fs::read(&file).ok()?, media_type(&file))))
        {
            Some((bytes, media_type)) => Response::from_data(bytes)
                .with_header(header("Content-Type", media_type)?)
                .with_header(header("Cache-Control", "no-cache")?),
            None => Response::from_string("Not found").with_status_code(404),
        };
        // A browser that has hung up needs no answer.
        _ = request.respond(response);
    }
    Ok(())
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
        Some("bin") => "application/octet-stream",
        Some("svg") => "image/svg+xml",
        Some("woff2") => "font/woff2",
        _ => "text/plain; charset=utf-8",
    }
}

fn header(name: &str, value: &str) -> Result<Header> {
    Header::from_bytes(name, value).map_err(|()| anyhow!("`{name}: {value}` is not a header"))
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
