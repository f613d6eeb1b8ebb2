//! What the server of `aggro open` refuses. `tools/browser` tests the page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::{RIP, Sandbox};

/// It is opened on the folder `inside`, beside which lies another scenario.
struct Workbench {
    program: Child,
    host: String,
    token: String,
    sandbox: Sandbox,
}

impl Workbench {
    fn open() -> Self {
        let sandbox = Sandbox::with(&[("inside/s.ron", RIP), ("outside.ron", RIP)]);
        #[cfg(unix)]
        std::os::unix::fs::symlink(sandbox.path("outside.ron"), sandbox.path("inside/link.ron")).unwrap();
        let mut program = sandbox.aggro("open inside --no-browser").stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(program.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let parts: Vec<_> = line.split_once("http://").unwrap().1.split('/').collect();
        Self { host: parts[0].to_owned(), token: parts[1].to_owned(), program, sandbox }
    }

    /// The status and the whole response. `head` lacks its last, empty line.
    fn send(&self, head: &str, body: &str) -> (u16, String) {
        let (mut stream, mut response) = (TcpStream::connect(&self.host).unwrap(), String::new());
        // The server may answer and close before a request that is too large has been sent.
        stream.write_all(format!("{head}\r\nConnection: close\r\n\r\n{body}").as_bytes()).ok();
        stream.read_to_string(&mut response).ok();
        (response[9..12].parse().unwrap(), response)
    }

    fn get(&self, path: &str, headers: &str) -> u16 {
        self.send(&format!("GET {path} HTTP/1.1\r\n{headers}"), "").0
    }

    fn post(&self, request: &Value) -> (u16, String) {
        let (Self { host, token, .. }, body) = (self, request.to_string());
        self.send(&format!("POST /{token}/api HTTP/1.1\r\nHost: {host}\r\nContent-Length: {}", body.len()), &body)
    }
}

impl Drop for Workbench {
    fn drop(&mut self) {
        self.program.kill().unwrap();
        self.program.wait().unwrap();
    }
}

fn batch(file: &str, set: Value) -> Value {
    json!({"job": "batch", "setup": {"file": file, "variant": "base", "set": set}})
}

fn own_file() -> String {
    format!("inside{}s.ron", std::path::MAIN_SEPARATOR)
}

#[test]
fn a_request_needs_the_token_and_its_own_host_and_origin() {
    let workbench = Workbench::open();
    let (own, page) = (format!("Host: {}", workbench.host), format!("/{}/", workbench.token));
    assert!(workbench.host.starts_with("127.0.0.1:") && workbench.token.len() == 32);
    assert_eq!(workbench.get(&page, &own), 200);
    assert_eq!(workbench.get(&page, &format!("{own}\r\nOrigin: http://{}", workbench.host)), 200);
    for path in ["/", "/main.js", "/api", &format!("/{}/", "0".repeat(32))] {
        let (status, response) = workbench.send(&format!("GET {path} HTTP/1.1\r\n{own}"), "");
        assert!(status == 403 && !response.contains(&workbench.token), "{path}");
    }
    for origin in ["http://example.invalid", "null", "http://127.0.0.1:1", &format!("https://{}", workbench.host)] {
        assert_eq!(workbench.get(&page, &format!("{own}\r\nOrigin: {origin}")), 403, "{origin}");
    }
    assert_eq!(workbench.get(&page, "Host: example.invalid"), 403);
    assert_eq!(workbench.get(&page, "Accept: */*"), 403);
    assert_ne!(Workbench::open().token, workbench.token);
}

#[test]
fn only_the_scenarios_under_the_folder_are_opened() {
    let workbench = Workbench::open();
    assert!(workbench.post(&batch(&own_file(), json!([]))).1.contains("Every expectation is met"));
    let whole_path = workbench.sandbox.path("outside.ron");
    for file in ["outside.ron", "inside/../outside.ron", "inside/link.ron", whole_path.to_str().unwrap()] {
        assert_eq!(workbench.post(&batch(file, json!([]))).0, 404, "{file}");
    }
    assert_eq!(
        workbench.get(&format!("/{}/../outside.ron", workbench.token), &format!("Host: {}", workbench.host)),
        404
    );
    for set in [json!([["recording", "\"../outside.ron\""]]), json!([["recording=\"../outside.ron\"//", "1"]])] {
        assert_eq!(workbench.post(&batch(&own_file(), set)).0, 400);
    }
    assert!(workbench.post(&json!({"job": "starter", "name": "../boss"})).1.contains("refusal"));
}

#[test]
fn a_request_over_the_size_limit_is_refused_however_it_is_sent() {
    let workbench = Workbench::open();
    let head = format!("POST /{}/api HTTP/1.1\r\nHost: {}", workbench.token, workbench.host);
    assert_eq!(workbench.send(&format!("{head}\r\nContent-Length: 999999999999"), "").0, 413);
    let chunk = format!("10001\r\n{}\r\n0\r\n\r\n", " ".repeat(0x10001));
    assert_eq!(workbench.send(&format!("{head}\r\nTransfer-Encoding: chunked"), &chunk).0, 413);
    assert_eq!(workbench.post(&json!({"job": "folder"})).0, 200);
}

#[test]
fn nothing_is_saved_without_the_seal_of_its_diff() {
    let workbench = Workbench::open();
    let setup = json!({"file": own_file(), "variant": "base", "set": [["script.bolt.damage", "7"]]});
    assert!(workbench.post(&json!({"job": "save", "setup": setup, "seal": "0"})).1.contains("nothing was saved"));
    assert_eq!(workbench.sandbox.read("inside/s.ron"), RIP);
}

#[test]
fn a_wrong_path_a_taken_port_and_json_are_refused_at_once() {
    let (sandbox, taken) = (Sandbox::with(&[]), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    assert!(sandbox.exits(2, "open nowhere --no-browser").contains("nowhere"));
    let port = taken.local_addr().unwrap().port();
    assert!(sandbox.exits(2, &format!("open --no-browser --port {port}")).contains("another --port"));
    assert_eq!(sandbox.json("open --no-browser")["status"], "error");
}
