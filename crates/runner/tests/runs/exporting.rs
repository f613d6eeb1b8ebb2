//! What `export` writes as CSV or as RON loads again, to the same records and the same fight.

use std::path::Path;
use std::sync::Arc;

use aggro_data::files::{Disk, Files, Memory};
use aggro_data::{Data, Document, Export, Lints};
use aggro_runner::host::Host;
use aggro_runner::study::export::{Format, export};
use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::TestRunner;

use crate::generator::{self, Scenario, scenario_with_mechanics};
use crate::seeded;

/// Heirs that reorder and remove abilities, and texts that a spreadsheet or a cell's reader could mistake.
const AWKWARD: &[&str] = &[
    r#"Archetype(id: "t:heir", like: "t:ghoul", groups: [], does: {"zap": (damage: "20%"), "claw2": (heal: ("1/3", 9), on: "self")})"#,
    r#"Archetype(id: "t:ab", does: {"a": (damage: 1), "b": (threat: (-9000, -5000), when: "-self.x > 0")})"#,
    r#"Archetype(id: "t:ba", does: {"b": (damage: 1.125), "a": (damage: "-1 + 2", when: "'peak' == crypt.phase")}, vars: {"v": ()})"#,
    r#"Archetype(id: "t:base", pos: "None", range: 3, does: {"a": (damage: 1, own_timer: true, cooldown: 1), "é": (tag: "t:a.b")}),
       Archetype(id: "t:less", like: "t:base", range: None, profile: None, focus: ["ogre", (among: "enemies")], does: {"a": None}),
       Tag(id: "t:a.b", lasts_while: " true"), WaveTable(id: "=t:w", entries: {"t:base": (), "t:less": (weight: 2)})"#,
    r#"Archetype(id: "t:dotted.name", tags: ["aggro:stunned"]), WaveTable(id: "t:dots", entries: {"t:dotted.name": (cost: 1e-3)})"#,
];

/// The scenario with its records moved into the data folder `data`.
pub(crate) fn with_data_folder(scenario: &Scenario) -> (Memory, String) {
    let text = scenario.to_string();
    let (before, rest) = text.split_once("define: ").unwrap();
    let (records, after) = rest.split_once(",\n    party: {").unwrap();
    let mut files = Memory::default();
    for (index, record) in aggro_data::read_list(records).unwrap().into_iter().enumerate() {
        let registry =
            aggro_data::schema::Registry::ALL.into_iter().find(|it| record.starts_with(it.record())).unwrap();
        files = files.with(format!("data/{}/{index}.ron", registry.folder()), record);
    }
    let text = format!("{before}data: [\"data\"],\n    party: {{{after}");
    (generator::files_of(&text).into_iter().fold(files, |files, (name, text)| files.with(name, text)), text)
}

fn exported(files: Arc<dyn Files>, folder: &Path) -> Vec<Export> {
    let loaded = Data::open(files, &[folder.to_owned()], &[]).export();
    loaded.value.unwrap_or_else(|| panic!("{:?}", loaded.diagnostics.iter().map(|it| &it.message).collect::<Vec<_>>()))
}

/// Exports the data folder `data` of these files into `out`.
pub(crate) fn export_into(files: &Memory, format: Format, out: &Path) {
    let registries = exported(Arc::new(files.clone()), Path::new("data"));
    let (_, drafts) = export(&Host::default(), &registries, &[], format, out).unwrap();
    drafts.into_iter().for_each(|draft| draft.keep().unwrap());
}

/// All that a fight is played from.
pub(crate) fn encounter_of(document: &Document, variant: &str, overrides: &[aggro_data::Override]) -> Option<String> {
    document.build(variant, overrides, Lints::Off).value.map(|built| format!("{:?}", built.encounter))
}

#[test]
fn an_export_loads_again_to_the_same_records() {
    let cases = (scenario_with_mechanics(), subsequence(AWKWARD, 0..=AWKWARD.len()));
    let outcome = TestRunner::new(seeded(40)).run(&cases, |(mut scenario, awkward)| {
        scenario.definitions.extend(awkward.into_iter().map(str::to_owned));
        let (files, text) = with_data_folder(&scenario);
        let json = |registries: Vec<Export>| registries.iter().map(Export::json).collect::<String>();
        let records = json(exported(Arc::new(files.clone()), Path::new("data")));
        let fight =
            encounter_of(&Document::open(Arc::new(files.clone()), generator::SCENARIO_FILE.as_ref(), &[]), "base", &[]);
        prop_assert!(fight.is_some());
        for format in [Format::Csv, Format::Ron] {
            let folder = tempfile::tempdir().unwrap();
            let (data, scenario) = (folder.path().join("data"), folder.path().join(generator::SCENARIO_FILE));
            export_into(&files, format, &data);
            prop_assert_eq!(&json(exported(Arc::new(Disk), &data)), &records);
            generator::files_of(&text)
                .iter()
                .for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
            prop_assert!(encounter_of(&Document::open(Arc::new(Disk), &scenario, &[]), "base", &[]) == fight);
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}
