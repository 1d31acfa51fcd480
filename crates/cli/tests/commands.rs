//! The command line, as a script sees it.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

const KERNEL: &str = "xp param N; sp socket rx; xp k[n=2]; sp x;
main { k[0] <- k[1] + N; if (N > 9) x <- rx[]; }";

fn project() -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in [
        ("bench.paint", "let c = color() name(code(paint(tile() c [L>C]) 'add [N:N rx:c]) 'pe)"),
        ("add.w", KERNEL),
        ("test.rc", "small N=1\nmiddle N=5\nstuck N=10\n"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn fabricscope(folder: impl AsRef<Path>, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fabricscope"));
    let Output { status, stdout, stderr } =
        command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    (status.code().unwrap(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

#[test]
fn run_loads_sets_and_reports_as_json() {
    let folder = project();
    fs::write(folder.path().join("k.bin"), [0, 0, 0xfe, 0xff]).unwrap();
    let (status, out, _) =
        fabricscope(&folder, "run . --row middle --set N=7 --load pe.k=k.bin --get pe.k --json");
    let report: Value = serde_json::from_str(&out).unwrap();
    assert_eq!(
        (status, &report["format"], &report["verdict"]["kind"]),
        (0, &json!(1), &json!("finished"))
    );
    assert_eq!(
        report["symbols"]["pe.k"],
        json!({"type": "xp", "dims": [["n", 2]], "values": [5, -2]})
    );
}

#[test]
fn the_exit_status_tells_outcomes_apart() {
    let folder = project();
    for (arguments, status) in [
        ("run .", 0),
        ("run . --set N=0.5", 1),
        ("run . --set N", 2),
        ("run elsewhere", 2),
        ("run . --row absent", 2),
        ("run . --get k", 2),
        ("run . --load pe.k=absent.bin", 2),
        ("run . --row stuck", 3),
        ("run . --cycles 5", 3),
        ("test . --row none*", 2),
    ] {
        assert_eq!(fabricscope(&folder, arguments).0, status, "{arguments}");
    }
}

#[test]
fn a_failed_check_fails_a_run_that_finished() {
    let folder = project();
    fs::write(folder.path().join("reference.w"), "function check() { expect(pe.k[0], 2); }")
        .unwrap();
    let (status, out, _) = fabricscope(&folder, "run .");
    assert_eq!(status, 1);
    assert!(out.contains("k[n=0] on PE (0, 0)"), "{out}");
}

#[test]
fn an_error_shows_its_line_and_its_hint() {
    let folder = project();
    fs::write(folder.path().join("add.w"), "xp param N; socket rx; xp total;\nmain { totl <- N; }")
        .unwrap();
    let (status, _, errors) = fabricscope(&folder, "listing .");
    assert_eq!(status, 1);
    for part in ["add.w:2:8", "main { totl <- N; }", "did you mean `total`?"] {
        assert!(errors.contains(part), "{errors}");
    }
}

#[test]
fn test_prints_a_line_for_each_row_and_judges_by_the_checks() {
    let folder = project();
    let results = |arguments| {
        let (status, out, _) = fabricscope(&folder, arguments);
        let each = out.lines().map(|line| line.splitn(4, ' ').last().unwrap().to_owned());
        (status, each.collect::<Vec<_>>().join("; "))
    };
    assert_eq!(
        results("test . --row s*"),
        (1, "PASS small [ N=1 ]; FAIL stuck [ N=10 ]".to_owned())
    );
    fs::write(
        folder.path().join("reference.w"),
        r#"function check() { expect_verdict("starved"); }"#,
    )
    .unwrap();
    assert_eq!(results("test . --row stuck"), (0, "PASS stuck [ N=10 ]".to_owned()));
}

const HALO: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../tutorial/main-4-grids/11-grid-of-blocks");

#[test]
fn the_map_gives_each_word_its_address_and_pe() {
    let (_, map, _) = fabricscope(HALO, "map .");
    let line = "grid.u [ y<2 x<2 n<6 m<6 _word<2 ] ( 0x0+12*n+2*m+_word 1+x 1+y )";
    assert!(map.lines().any(|it| it == line), "{map}");
}

#[test]
fn a_variant_runs_by_its_name() {
    let (status, out, _) = fabricscope(HALO, "run . --variant serial --set B=32");
    assert!(status == 3 && out.starts_with("deadlock"), "{out}");
    let (status, _, errors) = fabricscope(HALO, "run . --variant cereal");
    assert!(status == 2 && errors.contains("serial"), "{errors}");
}

#[test]
fn check_fails_an_exercise_that_starts_solved_or_whose_solution_is_none() {
    let folder = project();
    let manifest = "title = 'Adding'\nfiles = ['add.w', 'bench.paint', 'test.rc']";
    let step = |row: &str, cure: &str| {
        format!(
            "## On {row}\n```toml stage\nrow = '{row}'\n```\n```toml exercise\nkind = 'repair'\n\
             name = '{row}-{cure}'\nsolution = [{{ file = 'add.w', find = '9', replace = '{cure}' }}]\n```\n"
        )
    };
    fs::write(folder.path().join("lesson.toml"), manifest).unwrap();
    let check = |prose: String| {
        fs::write(folder.path().join("lesson.md"), prose).unwrap();
        fabricscope(&folder, "check .")
    };
    let (status, out, _) = check(step("stuck", "99"));
    assert!(status == 0 && out.contains("PASS 1 Repair: On stuck"), "{out}");
    let (status, out, errors) = check(step("small", "99") + &step("stuck", "8"));
    assert_eq!((status, out.matches("FAIL").count()), (1, 2), "{out}");
    assert!(errors.contains("met before anything is changed"), "{errors}");
    assert!(errors.contains("lesson.md:1: ") && errors.contains("lesson.md:10: "), "{errors}");
    assert!(errors.contains("misses the goal “The run finishes” (starved)"), "{errors}");
    let (status, _, errors) = check(step("stack", "99"));
    assert!(status == 2 && errors.contains("lesson.md:3"), "{errors}");
}

#[test]
fn regions_prints_the_layout_or_fails_with_its_error() {
    let folder = project();
    let (status, out, _) = fabricscope(&folder, "regions . --row middle");
    let dump: Value = serde_json::from_str(&out).unwrap();
    assert_eq!((status, &dump["parts"][0]["kernels"][0]["params"]), (0, &json!({ "N": 5 })));
    let (status, out, errors) = fabricscope(&folder, "regions . --row midle");
    assert!(status == 2 && out.is_empty() && errors.contains("unknown-row"), "{errors}");
}

#[test]
fn export_writes_each_file_in_the_format_of_its_name() {
    let folder = project();
    let arguments =
        "export . a.svg a.PNG a.json a.npy a.csv --symbol pe.k --row stuck --size 300x200";
    assert_eq!(fabricscope(&folder, arguments).0, 0);
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert!(read("a.svg").starts_with(b"<svg") && read("a.npy").starts_with(b"\x93NUMPY"));
    assert_eq!(read("a.PNG")[16..24], [600u32.to_be_bytes(), 400u32.to_be_bytes()].concat());
    assert_eq!(read("a.csv"), b"n,value\n0,10\n1,0\n");
    let trace: Value = serde_json::from_slice(&read("a.json")).unwrap();
    assert_eq!(trace["traceEvents"].as_array().unwrap().last().unwrap()["name"], "starved");
}

#[test]
fn what_cannot_be_exported_or_swept_is_refused_with_a_reason() {
    let folder = project();
    for (arguments, status, reason) in [
        ("export . a.gif", 2, "must end in"),
        ("export . a.csv", 2, "needs --symbol"),
        ("export . a.csv --symbol k", 2, "did you mean `pe.k`"),
        ("export . a.svg --at 999", 2, "past the run's end"),
        ("export . a.json --from 9 --at 8", 2, "past the trace's end"),
        ("export . a.svg --area 0,0,2,1", 2, "beyond the fabric"),
        ("export . a.svg --size 9x9", 2, "from 200"),
        ("export . absent/a.svg", 2, "cannot write"),
        ("export . a.svg --set N=0.5", 1, "param-type"),
        ("run . --what-if speed=2", 2, "the knobs are"),
        ("run . --what-if hop=0", 2, "from 1 to 16"),
        ("sweep . --over hop=8..64*2", 2, "from 1 to 16"),
        ("sweep . --over N=9..1", 2, "rising range"),
    ] {
        let (got, out, errors) = fabricscope(&folder, arguments);
        assert!(
            got == status && out.is_empty() && errors.contains(reason),
            "{arguments}: {errors}"
        );
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn a_sweep_agrees_with_single_runs() {
    let halo =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tutorial/main-4-grids/11-grid-of-blocks");
    let (status, out, _) = fabricscope(&halo, "sweep . --over hop=1..16*4");
    let rows: Vec<Vec<&str>> = out.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!((status, &rows[0][..3], rows.len()), (0, &["hop", "verdict", "end"][..], 4));
    for row in &rows[1..] {
        let (_, out, _) = fabricscope(&halo, &format!("run . --what-if hop={}", row[0]));
        assert!(out.starts_with(&format!("{} at cycle {}.", row[1], row[2])), "{out}");
    }
    let end = |row: usize| rows[row][2].parse::<u32>().unwrap();
    assert!(end(1) < end(3));

    let serial = "sweep . --variant serial --over B=2,32";
    let verdicts = |arguments: &str| {
        let (_, out, _) = fabricscope(&halo, arguments);
        out.lines()
            .skip(1)
            .map(|line| line.split(',').nth(1).unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(verdicts(serial), ["finished", "deadlock"]);
    assert_eq!(verdicts(&format!("{serial} --what-if input-depth=32")), ["finished", "finished"]);
}

#[test]
fn a_sweep_gives_the_reason_for_each_rejected_value() {
    let halo =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tutorial/main-4-grids/11-grid-of-blocks");
    let (status, _, errors) = fabricscope(&halo, "sweep . --over B=0,4,200");
    let named = errors.lines().filter_map(|line| line.split_once(": The program cannot run"));
    assert_eq!((status, Vec::from_iter(named.map(|it| it.0))), (1, vec!["B=0", "B=200"]));
}

#[test]
fn a_sweep_that_changes_nothing_says_so() {
    let folder = project();
    let errors = |name| fabricscope(&folder, &format!("sweep . --over {name}=1,2")).2;
    assert!(errors("n").contains("does the project use `n`?") && errors("N").is_empty());
}

#[test]
fn a_zip_runs_as_its_folder_does_and_both_load_their_own_data() {
    let folder = project();
    fs::create_dir(folder.path().join("load")).unwrap();
    fs::write(folder.path().join("load/pe.k.bin"), [0, 0, 40, 0]).unwrap();
    let mut zip = zip::ZipWriter::new(fs::File::create(folder.path().join("all.zip")).unwrap());
    for name in ["bench.paint", "add.w", "test.rc", "load/pe.k.bin"] {
        zip.start_file(format!("inner/{name}"), zip::write::SimpleFileOptions::default()).unwrap();
        std::io::copy(&mut fs::File::open(folder.path().join(name)).unwrap(), &mut zip).unwrap();
    }
    zip.finish().unwrap();
    let [unpacked, packed] =
        [".", "all.zip"].map(|it| fabricscope(&folder, &format!("run {it} --get pe.k --json")));
    assert_eq!(unpacked, packed);
    let report: Value = serde_json::from_str(&packed.1).unwrap();
    assert_eq!(report["symbols"]["pe.k"]["values"], json!([41, 40]));
    assert_eq!(fabricscope(&folder, "test all.zip --row small").0, 0);

    fs::write(folder.path().join("all.zip"), "PK, but no more").unwrap();
    let (status, _, errors) = fabricscope(&folder, "run all.zip");
    assert!(status == 2 && errors.contains("cannot read all.zip"), "{errors}");
}

#[test]
fn a_project_for_the_tensix_chip_runs_on_it() {
    let copy = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/tensix/copy");
    let report = |folder: &Path| {
        serde_json::from_str::<Value>(&fabricscope(folder, "run . --json").1).unwrap()
    };
    assert_eq!(report(&copy)["commands"][0]["written_bytes"], 256 * 4096);
    assert_eq!(report(project().path()).get("commands"), None);
    for (arguments, status, part) in [
        ("test . --row ragged", 0, "PASS ragged"),
        ("sweep . --over BLOCK=2,4", 0, ",copy"),
        ("listing .", 0, "kernels/movement.cpp:"),
        ("run . --set BLOCK=3", 3, "not a whole number of blocks"),
        ("run . --set CORES=121", 1, "no group (0, 121)"),
        ("run . --get source", 2, "no symbol"),
        ("map .", 2, "is for the wafer"),
    ] {
        let (found, out, errors) = fabricscope(&copy, arguments);
        assert!(
            found == status && (out.clone() + &errors).contains(part),
            "{arguments}: {out}{errors}"
        );
    }
}
