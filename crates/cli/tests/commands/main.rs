//! The commands, as users meet them: their output, their files, their messages and their exit status.

mod bad_input;
mod bare_text;
mod batches;
mod caveats;
mod combined;
mod copies;
mod diffs;
mod editor_maps;
mod explanations;
mod exports;
mod expressions;
mod findings;
mod fixes;
mod hints;
mod imports;
mod junit;
mod kept_files;
mod layers;
mod limits;
mod lints;
mod maps;
mod mechanics;
mod plots;
mod probes;
mod recordings;
mod reports;
mod run;
mod saved_files;
mod shards;
mod sheets;
mod snapshots;
mod starters;
mod stored;
mod sweeps;
mod table;
mod tiled_objects;
mod tuning;
mod unread;
mod vacuous;
mod variants;
mod watching;
mod workbench;
mod writing;

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

/// The tank is pulled for 1000; at 2 s the mage's 2000 is above the 1300 that it needs.
const RIP: &str = r#"Scenario(
    about: "The mage rips the ogre.",
    length: 3,
    define: [ThreatProfile(id: "t:p", positional: (rate_per_sec: 0))],
    party: {"tank": (pos: (1, 0)), "mage": (pos: (20, 0))},
    creatures: {"ogre": (profile: "t:p", moves: Stay)},
    script: [(name: "bolt", at: 2, who: "mage", on: "ogre", damage: 2)],
    expect: [(name: "rips", eventually: "ogre.target == mage")],
    measure: {"ripped_at": (first: "ogre.target == mage")},
)"#;

/// A folder of files, in which the command is run.
struct Sandbox(tempfile::TempDir);

impl Sandbox {
    fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(path, text)| sandbox.write(path, text));
        sandbox
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::fs::write(self.path(path), bytes).unwrap();
    }

    fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.path(path)).unwrap()
    }

    /// `arguments` are split as a shell would.
    fn aggro(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_aggro"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command
    }

    /// Gives stdout and stderr, once the exit status is as expected.
    #[track_caller]
    fn exits(&self, status: i32, arguments: &str) -> String {
        let output = self.aggro(arguments).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "aggro {arguments}\n{text}");
        text
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_slice(&self.aggro(arguments).arg("--json").output().unwrap().stdout).unwrap()
    }

    /// The messages of a command's errors and warnings that have this code.
    fn messages(&self, code: &str, arguments: &str) -> Vec<String> {
        let document = self.json(arguments);
        let with_code = document["diagnostics"].as_array().unwrap().iter().filter(|found| found["code"] == code);
        with_code.map(|found| found["message"].as_str().unwrap().to_owned()).collect()
    }

    /// The codes of the errors and warnings of `aggro check`.
    fn codes(&self, arguments: &str) -> Vec<String> {
        let document = self.json(&format!("check {arguments}"));
        document["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .map(|found| found["code"].as_str().unwrap().to_owned())
            .collect()
    }
}

/// Most tests are a scenario whose own expectations are the expected result.
#[track_caller]
fn passes(scenario: &str) {
    assert!(scenario.contains("expect:"));
    Sandbox::with(&[("s.ron", scenario)]).exits(0, "test s.ron --no-snapshots");
}
