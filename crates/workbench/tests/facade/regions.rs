//! The region dump, and what `reference.w` may ask about routes and listings.

use serde_json::{Value, json};

use crate::project::Project;

fn parts(layout: &str) -> Value {
    let Project { files, options } = Project::new(&[("bench.paint", layout)]);
    let (dump, diagnostics) = fabricscope_workbench::regions(&files, &options);
    serde_json::to_value(dump.unwrap_or_else(|| panic!("{diagnostics:#?}")).parts).unwrap()
}

#[test]
fn a_repeat_holds_its_parts_at_their_offsets() {
    let layout = "let c = color(2)
        let unit = hstack(code(tile() 'k [rx:c GAIN:0.5]) paint(rect(0 0 2 3) c [C>RU ; L>C* ; ring]))
        place(hstackrep(unit 100 1 'copy) 5 7)";
    let kernel =
        json!({ "kernel": "k", "region": null, "sockets": { "rx": 2 }, "params": { "GAIN": 0.5 } });
    let rule = json!({
        "color": 2, "irt": [16, 4], "ort": [3, 16], "swap": [false, false],
        "start": 1, "ring": true, "tip": false, "pop": "never",
    });
    let wanted = json!([{
        "kind": "repeat", "x": 5, "y": 7, "name": "copy", "count": 100, "dx": 4, "dy": 0,
        "parts": [
            { "kind": "rect", "x": 0, "y": 0, "width": 1, "height": 1, "rules": [], "kernels": [kernel] },
            { "kind": "rect", "x": 1, "y": 0, "width": 2, "height": 3, "rules": [rule], "kernels": [] },
        ],
    }]);
    assert_eq!(parts(layout), wanted);
}

#[test]
fn a_turn_moves_rectangles_repeats_and_ports() {
    let parts = parts("rotate(vstackrep(paint(rect(0 0 3 2) color() [L>R]) 4) R90)");
    let (repeat, rect) = (&parts[0], &parts[0]["parts"][0]);
    assert_eq!([&repeat["x"], &repeat["y"], &repeat["dx"], &repeat["dy"]], [6, 0, -2, 0]);
    assert_eq!([&rect["x"], &rect["y"], &rect["width"], &rect["height"]], [0, 0, 2, 3]);
    assert_eq!([&rect["rules"][0]["irt"][0], &rect["rules"][0]["ort"][0]], [8, 2]);
}

#[test]
fn a_reference_gets_zero_for_what_is_not_there() {
    let mut project = Project::row(&[(&["a [C>RC]"], "xp k[4]; ∀i in [0, 4) k[i] += k[i];")]);
    let reference = r#"function check() {
        print(route_input("a", 0, 0, 0), route_outputs("a", 0, 0, 0), instructions("add16", 0, 0));
        print(route_input("a", 0, 0, 1), route_input("a", 0, 0, -1), route_input("b", 0, 0, 0));
        print(route_input("a", -1, 0, 0), instructions("add16", 65536, 0), instructions("jv", 0, 0));
    }"#;
    project.files.insert("reference.w".to_owned(), reference.to_owned());
    assert_eq!(project.run(&[]).printed, ["16 17 1", "0 0 0", "0 0 0"]);
}
