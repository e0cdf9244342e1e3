//! Seeded kills and corruptions. `MBD_KILLS`, `MBD_CORRUPTIONS` and `MBD_SEED` set the sample.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;
use std::{fs, thread};

use fastrand::Rng;
use serde_json::Value;

use crate::harness::{Done, WorkDir, known, output, setting};
use crate::upkeep::{copy_store, files};

const SWEEP: &str = "sweep ladder:1..12 X:1..8";
const ROWS: usize = 40;
const SMALL: &str = "--threads 1 --memory 16M";

/// The whole lines of some output, whose values must all be the known ones.
#[track_caller]
fn right_rows(output: &str) -> Vec<Value> {
    let known: HashMap<_, _> = known().collect();
    let lines = output.split_inclusive('\n').filter(|line| line.ends_with('\n'));
    let rows: Vec<Value> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    for row in &rows {
        let mut values = known[row["graph"].as_str().unwrap()].split(' ');
        let value: f64 = values.nth((row["first"] == "staller").into()).unwrap().parse().unwrap();
        let number = |field: &str| row[field].to_string().replace('"', "").parse::<f64>().ok();
        assert!(number("value").is_none_or(|found| found == value), "{row}");
        assert!(number("lower").is_none_or(|lower| lower <= value), "{row}");
        assert!(number("upper").is_none_or(|upper| upper >= value), "{row}");
    }
    rows
}

/// Runs a command that may fail, but only with an orderly status and a message.
#[track_caller]
fn attempt(dir: &WorkDir, arguments: &str) -> (i32, String, String) {
    let Done { code, out, err } = output(&mut dir.command(arguments));
    let code = code.unwrap_or(-1);
    let orderly = code == 0 || ((2..=4).contains(&code) && !err.is_empty());
    assert!(orderly && !err.contains("panicked"), "mbd {arguments}: {code}\n{err}");
    (code, out, err)
}

fn all_kept(before: &[Value], after: &[Value]) -> bool {
    let fields = ["graph", "first", "value", "verified"];
    before.iter().all(|old| after.iter().any(|new| fields.iter().all(|&f| old[f] == new[f])))
}

/// A store with certificates, sorted bounds, a journal, and four rows left to solve.
fn pristine() -> (WorkDir, Vec<Value>) {
    let dir = WorkDir::after(&format!("sweep ladder:1..10 --verify {SMALL}"));
    dir.run(0, "store compact mbd-store");
    dir.run(0, &format!("sweep X:1..8 --verify {SMALL}"));
    dir.run(3, &format!("{SWEEP} --time-limit 0s {SMALL}"));
    let mut rows = dir.json(3, "export");
    rows.retain(|row| row["status"] == "solved");
    assert_eq!(rows.len(), ROWS - 4);
    (dir, rows)
}

#[test]
fn kills_lose_no_printed_row() {
    let (mut rng, (source, stored)) = (Rng::with_seed(setting("MBD_SEED", 1)), pristine());
    let sweep = format!("{SWEEP} {SMALL} --format json");
    let commands = [
        sweep.clone(),
        format!("{sweep} --verify"),
        "store merge mbd-store source".to_owned(),
        "store compact mbd-store".to_owned(),
    ];
    let prepare = |command: &str| {
        let dir = WorkDir::new();
        if command.starts_with("store") {
            copy_store(&source.path("mbd-store"), &dir.path(command.rsplit(' ').next().unwrap()));
        }
        dir
    };
    let mut spans = commands.each_ref().map(|command| {
        let (dir, began) = (prepare(command), Instant::now());
        dir.run(0, command);
        began.elapsed()
    });
    let (mut kills, mut printed_rows) = (0, 0);
    while kills < setting("MBD_KILLS", 8) as usize {
        let (command, span) = (&commands[kills % 4], &mut spans[kills % 4]);
        let dir = prepare(command);
        let out = fs::File::create(dir.path("out")).unwrap();
        let mut child = dir.command(command).stdout(out).stderr(Stdio::null()).spawn().unwrap();
        thread::sleep(span.mul_f64(rng.f64()));
        child.kill().unwrap();
        // A kill that came too late does not count.
        if child.wait().unwrap().success() {
            *span = span.mul_f64(0.95);
            continue;
        }
        kills += 1;
        let is_sweep = command.starts_with("sweep");
        let out = dir.read("out");
        let printed = if is_sweep { right_rows(&out) } else { Vec::new() };
        printed_rows += printed.len();
        let (code, out, err) = attempt(&dir, "export --format json");
        assert!(code != 4 && !err.contains("damaged"), "{command}: {err}");
        let left = right_rows(&out);
        assert!(all_kept(&printed, &left), "{command}");
        assert!(!command.contains("compact") || all_kept(&stored, &left));

        // A sweep that was killed before it printed may not have been recorded.
        if printed.is_empty() {
            dir.run(0, command);
        }
        right_rows(&dir.run(0, &format!("resume {SMALL} --format json")).out);
        let rows = right_rows(&dir.run(0, "export --format json").out);
        assert_eq!(rows.len(), ROWS);
        assert!(all_kept(if is_sweep { &printed } else { &stored }, &rows), "{command}");
        assert!(!command.contains("verify") || rows.iter().all(|row| !row["verified"].is_null()));
        dir.run(0, "store verify mbd-store");
    }
    println!("{kills} kills, after {printed_rows} printed rows");
}

/// Damages a file in one of four ways, and names it.
fn corrupt(path: &Path, rng: &mut Rng) -> &'static str {
    let mut bytes = fs::read(path).unwrap();
    let at = rng.usize(..bytes.len());
    let kind = rng.choice(["flip", "zero", "cut", "delete"]).unwrap();
    match kind {
        "flip" => bytes[at] ^= 1 << rng.u8(..8),
        "zero" => bytes[at..].iter_mut().take(rng.usize(1..=4096)).for_each(|byte| *byte = 0),
        _ => bytes.truncate(at),
    }
    if kind == "delete" { fs::remove_file(path) } else { fs::write(path, bytes) }.unwrap();
    kind
}

#[test]
fn corruptions_give_no_wrong_value() {
    let (mut rng, (source, stored)) = (Rng::with_seed(setting("MBD_SEED", 1)), pristine());
    let mut outcomes = BTreeMap::<_, usize>::new();
    for trial in 0..setting("MBD_CORRUPTIONS", 20) {
        let dir = WorkDir::new();
        copy_store(&source.path("mbd-store"), &dir.path("mbd-store"));
        let mut files = files(&dir.path("mbd-store"));
        files.retain(|file| file.metadata().unwrap().len() > 0);
        let file = rng.choice(&files).unwrap();
        let kind = corrupt(file, &mut rng);
        let case = format!("trial {trial}: {kind} {}", file.display());

        let (verdict, ..) = attempt(&dir, "store verify mbd-store");
        let (_, out, err) = attempt(&dir, "export --format json");
        let whole = all_kept(&stored, &right_rows(&out));
        let is_named = err.contains(file.file_name().unwrap().to_str().unwrap());
        assert!(whole || (is_named && verdict == 4), "{case}\n{err}");

        let (code, out, _) = attempt(&dir, &format!("resume {SMALL} --format json"));
        right_rows(&out);
        assert_eq!(code, if file.ends_with("format") && !whole { 4 } else { 0 }, "{case}");
        let outcome = match (code, whole) {
            (4, _) => "refused",
            (_, true) => "all rows kept",
            _ => "rows or marks lost, and reported",
        };
        *outcomes.entry(outcome).or_default() += 1;
    }
    println!("{outcomes:?}");
}
