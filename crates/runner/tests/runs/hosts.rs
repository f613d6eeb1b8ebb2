//! A command depends only on the host that it is given: its files as they were first read, its threads and its
//! cancelling.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use aggro_data::Override;
use aggro_data::files::{Bytes, Files, Kind, Memory};
use aggro_data::schema::Registry;
use aggro_runner::halt::Halt;
use aggro_runner::host::{Cancel, Host, Progress};
use aggro_runner::observe::origins::Origins;
use aggro_runner::play::Summary;
use aggro_runner::play::load::{Settings, load};
use aggro_runner::study::probe::probe;

fn files(aggro_radius: u32, recorded_damage: u32) -> Memory {
    let scenario = r#"(
        length: 2, data: ["data"], recording: "played.csv",
        party: {"tank": (pos: (1, 0))}, creatures: {"ogre": (profile: "t:ogre")},
        measure: {"dealt": (at_end: "tank.damage_dealt")},
    )"#;
    Memory::default()
        .with("s.ron", scenario)
        .with("data/threat_profiles/ogre.ron", format!(r#"(id: "t:ogre", aggro_radius: {aggro_radius})"#))
        .with("played.csv", format!("time,who,on,effect,value\n1,tank,ogre,damage,{recorded_damage}\n"))
}

/// Files that a test can save again while a load holds on to them.
#[derive(Clone)]
struct Editable(Arc<Mutex<Memory>>);

impl Files for Editable {
    fn read(&self, path: &Path, enough: u64) -> io::Result<Bytes> {
        self.0.lock().unwrap().read(path, enough)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        self.0.lock().unwrap().list(folder)
    }

    fn kind(&self, path: &Path) -> io::Result<Kind> {
        self.0.lock().unwrap().kind(path)
    }

    fn identity(&self, path: &Path) -> Option<PathBuf> {
        self.0.lock().unwrap().identity(path)
    }
}

#[test]
fn a_load_keeps_the_files_as_it_first_read_them() {
    let editable = Editable(Arc::new(Mutex::new(files(7, 5))));
    let host = Host::reading(editable.clone());
    let radius_and_damage = |scenario: &aggro_runner::play::load::LoadedScenario| {
        let origins = Origins::of(&scenario.variants[0]);
        // Another tick rate has the recording parsed again.
        let faster = Override { flag: "--set", text: "tick_rate=40".to_owned() };
        let rebuilt = scenario.document.build("base", &[faster], aggro_data::Lints::Off).value.unwrap().encounter;
        let radius = origins.get(Registry::Profiles, "t:ogre", "aggro_radius").unwrap().value.clone();
        format!("{radius} {:?}", rebuilt.recording.rows[0].kind)
    };
    let open = || load(&host, Path::new("s.ron"), &Settings::default()).value.unwrap();

    let before_the_save = open();
    *editable.0.lock().unwrap() = files(9, 6);
    assert_eq!(radius_and_damage(&before_the_save), "7 Amount(5000)");
    assert_eq!(radius_and_damage(&open()), "9 Amount(6000)");
}

/// Counts the runs, and cancels its command once it has seen `most` of them.
struct Impatient {
    runs: Arc<AtomicU64>,
    most: u64,
    cancel: Cancel,
}

impl Progress for Impatient {
    fn advance(&self, runs: u64) {
        if self.runs.fetch_add(runs, Ordering::Relaxed) + runs >= self.most {
            self.cancel.request();
        }
    }
}

#[test]
fn cancelling_one_command_leaves_another_in_the_same_process_alone() {
    let play = |most: u64, threads: usize| {
        let (mut host, runs) = (Host::reading(files(7, 5)), Arc::new(AtomicU64::new(0)));
        host.progress = Box::new(Impatient { runs: runs.clone(), most, cancel: host.cancel.clone() });
        host.set_thread_count(threads);
        let settings = Settings { runs: Some(500), ..Settings::default() };
        let scenario = load(&host, Path::new("s.ron"), &settings).value.unwrap();
        (Summary::of(&host, &scenario.variants[0]), runs.load(Ordering::Relaxed))
    };
    let (cancelled, patient) = std::thread::scope(|scope| {
        let cancelled = scope.spawn(|| play(1, 1));
        let patient = play(u64::MAX, 3);
        (cancelled.join().unwrap(), patient)
    });
    assert!(matches!(cancelled, (Err(Halt::Interrupted), 1..500)));
    assert_eq!((patient.0.unwrap().values("dealt").unwrap().mean.value(), patient.1), (Some(5.0), 500));
}

/// Cancels its command halfway through the percentages of a search.
struct Halfway(AtomicU64, Cancel);

impl Progress for Halfway {
    fn step(&self) {
        if self.0.fetch_add(1, Ordering::Relaxed) == 50 {
            self.1.request();
        }
    }
}

#[test]
fn a_cancelled_probe_keeps_what_it_has_found() {
    let outranged = r#"(length: 60, stop_when: "idol.state == 'down'",
        party: {"archer": (pos: (10, 0), health: 500, range: 20, does: {"shot": (damage: 10)})},
        creatures: {"idol": (profile: None, health: 400, speed: 0, range: 12, does: {"burn": (damage: 4)})})"#;
    let mut host = Host::reading(Memory::default().with("s.ron", outranged));
    host.progress = Box::new(Halfway(AtomicU64::new(0), host.cancel.clone()));
    let scenario = load(&host, Path::new("s.ron"), &Settings { runs: Some(3), ..Settings::default() });
    let probing = probe(&host, scenario.value.unwrap(), Some(200)).unwrap();
    assert!(!probing.is_whole && probing.effort.tries < 120);
    assert_eq!(probing.exploits[0].sign.name, "free-kill");
}
