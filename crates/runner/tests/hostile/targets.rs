//! Each parser as a function of any bytes, which panics only on a fault of ours. `tools/fuzz` includes this file.

use std::path::Path;
use std::{fs, io};

use aggro_data::{Diagnostic, Lints, Loaded, Override, decode_text};
use aggro_runner::internal::explain::{Witness, rivals};
use aggro_runner::internal::findings::Findings;
use aggro_runner::internal::import::{self, Imported};
use aggro_runner::internal::load::{self, Settings, Variant};
use aggro_runner::internal::table::{Table, completions};
use aggro_runner::internal::trace::{Trace, Tracer};
use aggro_sim::Run;
use aggro_sim::event::Watch;
use tempfile::TempDir;

pub type Target = fn(&[u8]);

pub const TARGETS: &[(&str, Target)] = &[
    ("tree", tree),
    ("expression", expression),
    ("paths", paths),
    ("recording", recording),
    ("rows", rows),
    ("moving_ai", moving_ai),
    ("tiled", tiled),
    ("ldtk", ldtk),
    ("combat_log", combat_log),
    ("table", table),
    ("scenario", scenario),
];

const MOST_TICKS: usize = 60;
const MOST_VARIANTS: usize = 2;
const CAST: &str = r#"
    length: 1,
    party: {"tank": (health: 400, pos: (1, 0)), "healer": (health: 90, pos: (2, 1)), "mage": (pos: (0, 1))},
    creatures: {"ogre": (profile: "aggro:threat/standard", health: 900, pos: (0, 0))},
"#;

fn tree(bytes: &[u8]) {
    let Some(items) = aggro_data::read_list(&format!("[{}\n]", String::from_utf8_lossy(bytes))) else { return };
    let printed = format!("[{}]", items.join(", "));
    assert_eq!(aggro_data::read_list(&printed), Some(items), "what is printed reads back the same");
}

/// As a condition and as a number, since few texts are both.
fn expression(bytes: &[u8]) {
    let text = format!("r##\"{}\"##", String::from_utf8_lossy(bytes));
    scenario(format!(r#"({CAST} expect: [(name: "e", always: {text})])"#).as_bytes());
    scenario(format!(r#"({CAST} measure: {{"m": (at_end: {text})}})"#).as_bytes());
}

/// A `--set` on each line.
fn paths(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if !may_leave_the_folder(&text) {
        let overrides = text.lines().map(|line| Override { flag: "--set", text: line.to_owned() }).collect();
        let lists = r#"script: [(at: 0, who: "tank", on: "ogre", damage: 5)], expect: [(name: "e", always: "true")]"#;
        load_and_play(format!("({CAST} {lists})").as_bytes(), overrides);
    }
}

fn recording(bytes: &[u8]) {
    write("played.csv", bytes);
    scenario(format!(r#"({CAST} recording: "played.csv")"#).as_bytes());
}

fn rows(bytes: &[u8]) {
    let rows: Vec<_> = String::from_utf8_lossy(bytes).lines().map(|row| format!("r#####\"{row}\"#####")).collect();
    scenario(format!("({CAST} map: (rows: [{}]))", rows.join(",")).as_bytes());
}

fn moving_ai(bytes: &[u8]) {
    map_file("ground.map", bytes);
}

fn tiled(bytes: &[u8]) {
    map_file("ground.tmx", bytes);
}

fn ldtk(bytes: &[u8]) {
    map_file("ground.ldtk", bytes);
}

fn map_file(name: &str, bytes: &[u8]) {
    if may_leave_the_folder(&decode_text(bytes).0) {
        return;
    }
    write(name, bytes);
    scenario(format!(r#"({CAST} map: (file: "{name}"))"#).as_bytes());
}

fn combat_log(bytes: &[u8]) {
    if let Ok(Imported { chosen: Some(chosen), .. }) = import::import(bytes, Some(1)) {
        write(import::RECORDING_FILE, chosen.recording.as_bytes());
        scenario(chosen.scenario.as_bytes());
    }
}

fn table(bytes: &[u8]) {
    let mut table = Table::default();
    for line in String::from_utf8_lossy(bytes).lines() {
        completions(line, table.board());
        let _ = table.enter(line);
    }
}

fn scenario(bytes: &[u8]) {
    if !may_leave_the_folder(&decode_text(bytes).0) {
        load_and_play(bytes, Vec::new());
    }
}

/// A scenario or a map may name any file, and a mutated one must read only ours. An escape could spell any path.
fn may_leave_the_folder(text: &str) -> bool {
    ["\\", "&#", "\"/", "'/"].iter().any(|sign| text.contains(sign))
        || text.split(['"', '\'', '/']).any(|part| part == "..")
}

fn load_and_play(scenario: &[u8], overrides: Vec<Override>) {
    write("scenario.ron", scenario);
    let settings = Settings { overrides, lints: Lints::All, ..Settings::default() };
    let Loaded { value, diagnostics } =
        FOLDER.with(|folder| load::load(&folder.path().join("scenario.ron"), &settings));
    assert_eq!(value.is_none(), diagnostics.iter().any(Diagnostic::is_error), "{diagnostics:?}");
    for at in diagnostics.iter().filter_map(|found| found.at.as_ref()) {
        let (line, part) = at.excerpt();
        assert!(line.get(part).is_some() && at.line() >= 1 && at.column() >= 1, "{at:?}");
    }
    value.iter().flatten().take(MOST_VARIANTS).for_each(play);
}

fn play(variant: &Variant) {
    let mut run = Run::new(&variant.encounter, 0, Watch::Everything);
    let (mut witness, mut findings) = (Witness::default(), Findings::default());
    let mut tracers = Trace::ALL.map(|trace| Tracer::new(trace, io::sink()));
    for _ in 0..MOST_TICKS {
        if run.step().is_err() {
            return;
        }
        witness.observe(&run);
        findings.observe(&run);
        tracers.iter_mut().for_each(|tracer| tracer.observe(&run).unwrap());
        if run.is_over() {
            run.finish().unwrap();
            break;
        }
    }
    run.fight().creatures().iter().for_each(|&creature| drop(rivals(run.fight(), creature)));
}

thread_local! {
    /// With the data folders that the seeds name.
    static FOLDER: TempDir = {
        let (folder, scenarios) = (TempDir::new().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios"));
        copy(&scenarios.join("data"), &folder.path().join("data")).unwrap();
        copy(&scenarios.join("jobs/data"), &folder.path().join("jobs")).unwrap();
        folder
    };
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_file() {
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir(to)?;
    fs::read_dir(from)?.try_for_each(|entry| entry.and_then(|entry| copy(&entry.path(), &to.join(entry.file_name()))))
}

fn write(name: &str, bytes: &[u8]) {
    FOLDER.with(|folder| fs::write(folder.path().join(name), bytes)).unwrap();
}
