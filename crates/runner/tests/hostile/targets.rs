//! Each parser as a function of any bytes, which panics only on a fault of ours. `tools/fuzz` includes this file.

use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::{fs, io};

use aggro_data::files::{Disk, Files, Memory};
use aggro_data::{Diagnostic, Document, Lints, Loaded, Override};
use aggro_runner::host::Host;
use aggro_runner::import::{self, Imported};
use aggro_runner::observe::explain::{History, rivals};
use aggro_runner::observe::trace::{Trace, Tracer};
use aggro_runner::play::load::{self, Settings, Variant};
use aggro_runner::tabletop::{Tabletop, completions};
use aggro_sim::Run;
use aggro_sim::event::Watch;

pub type Target = fn(&[u8]);

pub const TARGETS: &[(&str, Target)] = &[
    ("tree", tree),
    ("expression", expression),
    ("paths", paths),
    ("recording", recording),
    ("sheet", sheet),
    ("rows", rows),
    ("moving_ai", moving_ai),
    ("tiled", tiled),
    ("ldtk", ldtk),
    ("combat_log", combat_log),
    ("table", table),
    ("scenario", scenario),
    ("mechanics", scenario),
    ("formula", formula),
];

const MOST_TICKS: usize = 60;
const MOST_VARIANTS: usize = 2;
const CAST: &str = r#"
    length: 1,
    party: {"tank": (health: 400, pos: (1, 0)), "healer": (health: 90, pos: (2, 1)), "mage": (pos: (0, 1))},
    creatures: {"ogre": (profile: "aggro:threat/standard", health: 900, pos: (0, 0))},
"#;

fn tree(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for bare in aggro_data::read_list(&format!("[{text}]")).unwrap_or_default() {
        assert!(!bare.is_empty() && bare == bare.trim(), "each item is a value: {bare:?}");
    }
    // Only RON is printed anew, and a list with quotes in it is read as nothing else.
    let Some(items) = aggro_data::read_list(&format!("[\"\", {text}\n]")) else { return };
    let printed = format!("[{}]", items.join(", "));
    assert_eq!(aggro_data::read_list(&printed), Some(items), "what is printed reads back the same");
}

/// As a condition and as a number, since few texts are both.
fn expression(bytes: &[u8]) {
    let text = format!("r##\"{}\"##", String::from_utf8_lossy(bytes));
    scenario(format!(r#"({CAST} expect: [(name: "e", always: {text})])"#).as_bytes());
    scenario(format!(r#"({CAST} measure: {{"m": (at_end: {text})}})"#).as_bytes());
}

/// Where it is worked out at load, and where it is worked out as an effect lands.
fn formula(bytes: &[u8]) {
    let text = format!("r##\"{}\"##", String::from_utf8_lossy(bytes));
    let rest = r#"params: {"gap": 2.5}, vars: {"heat": (min: -9, per_sec: 3)}"#;
    let place = format!("Ring((0, {text}), {text})");
    scenario(format!(r#"({CAST} {rest}, set: {{"party.mage": (count: 3, start: {text}, pos: {place})}})"#).as_bytes());
    let effects = format!(r#"damage: ({text}, 9), threat: {text}, shield: (amount: {text}), add: {{"heat": {text}}}"#);
    scenario(format!(r#"({CAST} {rest}, script: [(every: 0.2, who: "tank", on: "ogre", {effects})])"#).as_bytes());
}

/// A `--set` on each line.
fn paths(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let overrides = text.lines().map(|line| Override { flag: "--set", text: line.to_owned() }).collect();
    let lists = r#"script: [(at: 0, who: "tank", on: "ogre", damage: 5)], expect: [(name: "e", always: "true")]"#;
    load_and_play(DATA.clone(), format!("({CAST} {lists})").as_bytes(), overrides);
}

fn recording(bytes: &[u8]) {
    scenario_beside("played.csv", bytes, &format!(r#"({CAST} recording: "played.csv")"#));
}

/// As records and as patches; and then a value is saved in it.
fn sheet(bytes: &[u8]) {
    let files = Memory::default().with("d/archetypes/a.sheet.csv", bytes).with("s.ron", r#"(length: 1, data: ["d"])"#);
    for files in [files.clone(), files.with("d/archetypes/a.update.sheet.csv", bytes)] {
        load_and_play(files.clone(), br#"(length: 1, data: ["d"], party: {"a": (like: "t:wolf")})"#, Vec::new());
        let document = Document::open(Arc::new(files), Path::new("s.ron"), &[]);
        for text in ["t:wolf.health=2.125", "t:wolf.does.bite.damage.0=1", "t:wolf.power=2"] {
            drop(document.edits(&["base".to_owned()], &[Override { flag: "--set", text: text.to_owned() }]));
        }
    }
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
    scenario_beside(name, bytes, &format!(r#"({CAST} map: (file: "{name}"))"#));
}

fn combat_log(bytes: &[u8]) {
    if let Ok(Imported { chosen: Some(chosen), .. }) = import::import(bytes, Some(1)) {
        scenario_beside(import::RECORDING_FILE, chosen.recording.as_bytes(), &chosen.scenario);
    }
}

fn table(bytes: &[u8]) {
    let mut table = Tabletop::default();
    for line in String::from_utf8_lossy(bytes).lines() {
        completions(line, table.board());
        let _ = table.enter(line);
    }
}

fn scenario(bytes: &[u8]) {
    load_and_play(DATA.clone(), bytes, Vec::new());
}

fn scenario_beside(name: &str, contents: &[u8], scenario: &str) {
    load_and_play(DATA.clone().with(name, contents), scenario.as_bytes(), Vec::new());
}

/// The files are in memory, so a mutated scenario or map that names another file can reach none but these.
fn load_and_play(files: Memory, scenario: &[u8], overrides: Vec<Override>) {
    let settings = Settings { overrides, lints: Lints::All, ..Settings::default() };
    let host = Host::reading(files.with("scenario.ron", scenario));
    let Loaded { value, diagnostics } = load::load(&host, Path::new("scenario.ron"), &settings);
    assert_eq!(value.is_none(), diagnostics.iter().any(Diagnostic::is_error), "{diagnostics:?}");
    for at in diagnostics.iter().filter_map(|found| found.at.as_ref()) {
        let (line, part) = at.excerpt();
        assert!(line.get(part).is_some() && at.line() >= 1 && at.column() >= 1, "{at:?}");
    }
    value.iter().flat_map(|scenario| &scenario.variants).take(MOST_VARIANTS).for_each(play);
}

fn play(variant: &Variant) {
    let mut run = Run::new(&variant.encounter, 0, Watch::Everything);
    let mut history = History::default();
    let mut tracers = Trace::ALL.map(|trace| Tracer::new(trace, io::sink()));
    for _ in 0..MOST_TICKS {
        if run.step().is_err() {
            return;
        }
        history.observe(&run);
        tracers.iter_mut().for_each(|tracer| tracer.observe(&run).unwrap());
        if run.is_over() {
            run.finish().unwrap();
            break;
        }
    }
    run.fight().creatures().iter().for_each(|&creature| drop(rivals(run.fight(), creature)));
}

/// The data folders that the seeds name.
static DATA: LazyLock<Memory> = LazyLock::new(|| {
    let scenarios = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios");
    let files = copy(Memory::default(), &scenarios.join("data"), Path::new("data"));
    let files = copy(files, &scenarios.join("encounters/data"), Path::new("encounters"));
    copy(files, &scenarios.join("jobs/data"), Path::new("jobs"))
});

fn copy(files: Memory, from: &Path, to: &Path) -> Memory {
    match Disk.list(from) {
        Ok(names) => names.iter().fold(files, |files, name| copy(files, &from.join(name), &to.join(name))),
        Err(_) => files.with(to, fs::read(from).unwrap()),
    }
}
