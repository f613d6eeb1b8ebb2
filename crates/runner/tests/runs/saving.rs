//! Saving a value changes only that value or adds to the files, which then play exactly as the `--set` did.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use aggro_data::files::Disk;
use aggro_data::{Decimal, Document, Lints, Override, decode_text};
use aggro_runner::store::save::save;
use aggro_runner::study::export::Format;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

use crate::exporting::{encounter_of, export_into, with_data_folder};
use crate::generator::{self, Scenario, scenario_with_mechanics};
use crate::seeded;

const CHILD: &str = r#"// It builds on the generated one.
Scenario(
    extends: "generated.ron", /* é */
    creatures: {"kit": (like: "t:cub", groups: ["young"], pos: "door", speed: Some(2)),
        "pup": (like: "t:cub", groups: ["young"], pos: "door")},
    set: {
        "creatures.young.power": 1.5, // both
        "t:wave.entries.t:cub": (cost: 1),
        "t:cub.reach": 3
    },
    variants: {"hard": {"creatures.kit.health": 70}},
)
"#;
const LAYERS: [(&str, &str); 3] = [
    ("data/archetypes/cub.ron", "// Young.\n(id: \"t:cub\", like: \"t:rat\", health: 9, lag: (1, 2))\n"),
    ("data/archetypes/cub.update.ron", "[(\n\tid: \"t:cub\",\n\thealth: 11 // more\n)]\n"),
    ("data/archetypes/cub.final.sheet.csv", "Último\nid;block;start;# é\nt:rat;0,25;;x\nt:cub;10%;1..2,5\n"),
];

#[derive(Clone, Copy, Debug)]
enum Saved {
    Plainly,
    WithCrLf,
    AsUtf16,
}

fn encode(text: &str, how: Saved) -> Vec<u8> {
    let windows = text.replace('\n', "\r\n");
    match how {
        Saved::Plainly => text.into(),
        Saved::WithCrLf => format!("\u{feff}{windows}").into(),
        Saved::AsUtf16 => format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    }
}

/// Lays the scenario out in `folder`, and returns the path of the one that extends it.
fn lay_out(scenario: Scenario, format: Format, how: Saved, folder: &Path) -> PathBuf {
    let (files, text) = with_data_folder(&scenario);
    export_into(&files, format, &folder.join("data"));
    let more = LAYERS.into_iter().chain([("child.ron", CHILD)]).map(|(name, text)| (name, text.to_owned()));
    more.chain(generator::files_of(&text)).for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    for path in
        walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file())
    {
        fs::write(&path, encode(&decode_text(&fs::read(&path).unwrap()).0, how)).unwrap();
    }
    folder.join("child.ron")
}

/// Whether `after` is `before` with one stretch of digits changed, or with nothing but additions.
fn changes_only_a_value(before: &str, after: &str) -> bool {
    let mut rest = after.chars();
    let only_adds = before.chars().all(|old| rest.any(|new| new == old));
    let start =
        before.chars().zip(after.chars()).take_while(|(old, new)| old == new).map(|(old, _)| old.len_utf8()).sum();
    let (before, after) = (&before[start..], &after[start..]);
    let same_end = before.chars().rev().zip(after.chars().rev()).take_while(|(old, new)| old == new).count();
    only_adds || before.chars().rev().skip(same_end).all(|old| old.is_ascii_digit() || "-.,".contains(old))
}

#[test]
fn a_saved_value_plays_as_the_set_did_and_every_other_byte_stays() {
    let layouts = (select(&[true, false][..]), select(&[Saved::Plainly, Saved::WithCrLf, Saved::AsUtf16][..]));
    let choices = proptest::collection::vec(
        (
            select(&["", "t:", "t:cub", "creatures.", "creatures.young"][..]),
            any::<Index>(),
            select(&["base", "base", "hard"][..]),
        ),
        4,
    );
    let written = RefCell::new(BTreeSet::new());
    let outcome = TestRunner::new(seeded(30)).run(
        &(scenario_with_mechanics(), layouts, choices),
        |(scenario, (as_sheets, how), choices)| {
            let folder = tempfile::tempdir().unwrap();
            let path = lay_out(scenario, if as_sheets { Format::Csv } else { Format::Ron }, how, folder.path());
            for (start, index, variant) in choices {
                let document = Document::open(Arc::new(Disk), &path, &[]);
                let problems = document.build(variant, &[], Lints::Off).diagnostics;
                prop_assert_eq!(problems.iter().find(|it| it.is_error()).map(|error| &error.message), None);
                let knobs: Vec<_> =
                    document.knobs(variant, &[]).into_iter().filter(|knob| knob.path.starts_with(start)).collect();
                let Some(knob) = knobs.get(index.index(knobs.len().max(1))) else { continue };
                let value = (knob.value + knob.grain * Decimal::from(125)).min(knob.most).round_dp(4);
                let setting = [Override { flag: "--set", text: format!("{}={value}", knob.path) }];
                let Some(wanted) = encounter_of(&document, variant, &setting) else { continue };
                let edits = document
                    .edits(&[variant.to_owned()], &setting)
                    .map_err(|errors| TestCaseError::fail(errors[0].message.clone()))?;
                save(&edits).unwrap();
                prop_assert!(
                    encounter_of(&Document::open(Arc::new(Disk), &path, &[]), variant, &[]) == Some(wanted),
                    "{}",
                    setting[0].text
                );
                for edit in edits {
                    let [before, after] =
                        [&edit.before[..], &fs::read(&edit.path).unwrap()].map(|bytes| decode_text(bytes).0);
                    prop_assert!(changes_only_a_value(&before, &after), "{}\n{before}\n{after}", setting[0].text);
                    prop_assert!(
                        edit.after == encode(&after.replace("\r\n", "\n"), how),
                        "the encoding or a line end has changed"
                    );
                    prop_assert!(
                        knob.registry.is_some() || edit.path == path,
                        "{} is saved in another file",
                        knob.path
                    );
                    written.borrow_mut().insert(edit.path.file_name().unwrap().to_string_lossy().into_owned());
                }
            }
            Ok(())
        },
    );
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    let wanted = ["all.ron", "all.sheet.csv", "child.ron", "cub.ron", "cub.final.sheet.csv"];
    assert!(wanted.iter().all(|name| written.borrow().contains(*name)), "only {written:?} came up");
}

#[test]
fn a_file_that_has_changed_since_it_was_read_stops_all_the_saving() {
    let folder = tempfile::tempdir().unwrap();
    let [scenario, data] = ["s.ron", "tags/t.ron"].map(|name| folder.path().join(name));
    let texts = [r#"(length: 1, data: ["tags"])"#, r#"(id: "t:t")"#];
    fs::create_dir(folder.path().join("tags")).unwrap();
    fs::write(&scenario, texts[0]).and_then(|()| fs::write(&data, texts[1])).unwrap();
    let document = Document::open(Arc::new(Disk), &scenario, &[]);
    fs::write(&data, "// Saved meanwhile.").unwrap();
    let settings = ["length=2", "t:t.speed=2"].map(|text| Override { flag: "--set", text: text.to_owned() });
    assert!(save(&document.edits(&["base".to_owned()], &settings).unwrap()).is_err());
    assert_eq!([scenario, data].map(|path| fs::read_to_string(path).unwrap()), [texts[0], "// Saved meanwhile."]);
}
