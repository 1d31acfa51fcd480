//! A script's requests, and their recording.

#![allow(clippy::disallowed_methods, reason = "the sample is a file")]

use fabricscope_model::tensix::RECORDING;
use fabricscope_model::{Outcome, VerdictKind};
use fabricscope_tensix::Device;
use serde_json::{Value, json};

use crate::project::Project;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/formats/recording-1.txt");

fn call(device: &mut Device, request: Value) -> Value {
    serde_json::from_str(&device.call(&request.to_string(), &[]).0).unwrap()
}

/// It has a source of 20 pages of 64 bytes, a destination, and the example's copy.
fn prepared() -> (Device, Vec<u8>, [Value; 2]) {
    let (mut device, source) =
        (Device::default(), Vec::from_iter((b' '..=b'~').cycle().take(20 * 64)));
    let tensor = json!({ "op": "tensor", "page_bytes": 64, "pages": 20 }).to_string();
    let addresses = [&source[..], &[]].map(|bytes| {
        serde_json::from_str::<Value>(&device.call(&tensor, bytes).0).unwrap()["address"].take()
    });
    let mut files = Project::example("copy").files;
    files.retain(|name, _| name.starts_with("kernels/"));
    let load = json!({
        "op": "load", "files": files, "kernels": "kernels", "handlers": "kernels/handlers.h",
        "pairs": [{ "halves": [0, 1], "page_bytes": 64, "pages": 16 }], "compile_args": { "movement": [2, 64] },
    });
    assert_eq!(call(&mut device, load), json!({ "handlers": { "copy": 1 } }));
    (device, source, addresses)
}

fn copy(device: &mut Device, [from, to]: &[Value; 2], tiles: u32) -> Value {
    let submit = json!({ "op": "submit", "handler": "copy", "first": 3, "count": 2, "args": [from, to, tiles, 0x202] });
    let command = call(device, submit)["command"].take();
    call(device, json!({ "op": "wait", "command": command }))
}

fn replay(recording: Vec<u8>) -> Outcome {
    let mut project = Project::example("copy");
    project.options.load.insert(RECORDING.into(), recording);
    project.run()
}

#[test]
fn a_replay_takes_as_long_as_the_script_found() {
    let (mut device, source, addresses) = prepared();
    let refusal = copy(&mut device, &addresses, 11);
    assert_eq!(
        [&refusal["error"]["kind"], &refusal["error"]["file"]],
        ["gave-up", "kernels/movement.cpp"]
    );
    let reply = copy(&mut device, &addresses, 10);
    assert_eq!(device.call(r#"{"op":"read","tensor":1}"#, &[]).1, source);

    let outcome = replay(device.call(r#"{"op":"recording"}"#, &[]).1);
    assert_eq!(outcome.verdict.kind, VerdictKind::Fault);
    let interval = &outcome.intervals[1];
    assert_eq!(
        (&interval.name[..], json!(interval.samples[0].cycles)),
        ("copy 2", reply["cycles"].clone())
    );
}

#[test]
fn commands_on_other_cores_overlap_and_those_on_the_same_wait() {
    let (mut device, _, [from, to]) = prepared();
    for first in [0, 60, 0] {
        call(
            &mut device,
            json!({ "op": "submit", "handler": "copy", "first": first, "count": 1, "args": [from, to, 20, 1] }),
        );
    }
    let [queued, beside, first] = [2, 1, 0].map(|it| {
        call(&mut device, json!({ "op": "wait", "command": it }))["cycles"].as_f64().unwrap()
    });
    assert!(beside < 1.1 * first && queued > 1.5 * first, "{first} {beside} {queued}");
}

#[test]
fn a_bad_request_is_refused_and_changes_nothing() {
    let (mut device, _, addresses) = prepared();
    for request in [
        json!("stop"),
        json!({ "op": "dance" }),
        json!({ "op": "read", "tensor": 2 }),
        json!({ "op": "wait", "command": 0 }),
        json!({ "op": "tensor", "page_bytes": 6, "pages": 1 }),
        json!({ "op": "tensor", "page_bytes": 16384, "pages": u32::MAX }),
        json!({ "op": "submit", "handler": "copy", "first": u32::MAX, "count": 2 }),
        json!({ "op": "load" }),
    ] {
        assert_eq!(call(&mut device, request.clone())["error"]["kind"], "request", "{request}");
    }
    assert_eq!(copy(&mut device, &addresses, 10)["read_bytes"], 20 * 64);
}

#[test]
fn the_sample_of_format_1_is_replayed_and_no_damage_to_it_panics() {
    let sample = std::fs::read(SAMPLE).unwrap();
    let outcome = replay(sample.clone());
    assert_eq!(
        (outcome.verdict.kind, outcome.commands[0].written_bytes),
        (VerdictKind::Finished, 20 * 64)
    );
    for at in (0..sample.len()).step_by(7) {
        let mut damaged = sample.clone();
        damaged[at] = b"9\n\"}\xff0"[at % 6];
        for recording in [damaged, sample[..at].to_vec()] {
            let outcome = replay(recording);
            assert_eq!(
                outcome.verdict.kind == VerdictKind::Rejected,
                outcome.state_hash.is_empty()
            );
        }
    }
    assert!(replay(b"fabricscope recording 2\n".into()).verdict.message.contains("has format 2"));
}
