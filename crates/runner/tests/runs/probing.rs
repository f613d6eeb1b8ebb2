//! Whatever `probe` writes plays fair, loads, and shows its sign when it is played as an ordinary scenario.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use aggro_data::files::Disk;
use aggro_runner::halt::Halt;
use aggro_runner::host::Host;
use aggro_runner::play::Summary;
use aggro_runner::play::load::{Settings, Variant, load};
use aggro_runner::store::destination::Destination;
use aggro_runner::study::probe::{Exploit, probe};
use aggro_sim::Run;
use aggro_sim::encounter::{ActorId, Encounter};
use aggro_sim::event::Watch;
use aggro_sim::ground::Point;
use proptest::prelude::*;
use proptest::test_runner::{TestCaseResult, TestRunner};

use crate::generator::{self, scenario_with_mechanics};
use crate::seeded;

const TRIES: u64 = 60;
/// How far members may stray on open ground, in milli-blocks.
const MARGIN: i64 = 40_000;

#[test]
fn a_written_exploit_plays_fair_and_shows_its_sign() {
    let changed = RefCell::new(BTreeSet::new());
    let outcome = TestRunner::new(seeded(20)).run(&scenario_with_mechanics(), |scenario| {
        let (folder, host) = (tempfile::tempdir().unwrap(), Host::reading(Disk));
        for (name, text) in generator::files_of(&scenario.to_string()) {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let settings = Settings { runs: Some(5), ..Settings::default() };
        let loaded = load(&host, &folder.path().join(generator::SCENARIO_FILE), &settings).value.unwrap();
        let probing = match probe(&host, loaded, Some(TRIES)) {
            Err(Halt::Refused(errors)) if errors[0].message.starts_with("there is nothing to") => return Ok(()),
            other => other.unwrap(),
        };
        let out = Destination { folder: folder.path().join("out"), wants_report: false };
        let (filing, drafts) = probing.file(&host, &out).unwrap();
        drafts.into_iter().for_each(|draft| draft.keep().unwrap());
        for (exploit, file) in probing.exploits.iter().zip(&filing.files) {
            let (text, written) = (fs::read_to_string(file).unwrap(), open(&host, file)?);
            let checked = check_changes(&text, &mut changed.borrow_mut())
                .and_then(|()| check_party(probing.variant(), &written))
                .and_then(|()| check_sign(&host, exploit, &written));
            checked.map_err(|error| TestCaseError::fail(format!("{error}\n{text}")))?;
        }
        Ok(())
    });
    outcome.unwrap();
    let changed = changed.into_inner();
    assert!(["also", "moves", "start", "when"].iter().all(|&kind| changed.contains(kind)), "only {changed:?}");
}

fn open(host: &Host, file: &Path) -> Result<Variant, TestCaseError> {
    let loaded = load(host, file, &Settings::default());
    prop_assert_eq!(loaded.diagnostics.iter().find(|it| it.is_error()).map(|error| &error.message), None);
    Ok(loaded.value.unwrap().variants.remove(0))
}

/// Reads the file as text, so that the check shares nothing with the code that wrote it. `changed` collects the kinds of
/// change that were seen.
fn check_changes(text: &str, changed: &mut BTreeSet<String>) -> TestCaseResult {
    let mut field = "";
    for line in text.lines().filter(|line| line.starts_with("    ")) {
        let Some(item) = line.strip_prefix("        ") else {
            field = line.trim().split_once(':').map_or("", |(name, _)| name);
            prop_assert!(
                ["about", "extends", "runs", "set", "also", "measure", "expect", ""].contains(&field),
                "{line}"
            );
            continue;
        };
        if field == "set" {
            match item.split('"').nth(1).unwrap().split('.').collect::<Vec<_>>()[..] {
                ["party", _, last @ ("moves" | "focus" | "start")] | ["party", _, "does", _, last @ "when"] => {
                    changed.insert(last.to_owned())
                }
                _ => return Err(TestCaseError::fail(format!("this is no fair change: {item}"))),
            };
        } else if field == "also" {
            let (who, effect) = item.split_once(" who: \"").unwrap().1.split_once("\", ").unwrap();
            prop_assert!(["party", "tank", "healer", "mage"].contains(&who.split('#').next().unwrap()), "{item}");
            prop_assert!(effect.starts_with("moves: ") || effect.starts_with("detour: "), "{item}");
            prop_assert!(!item.contains(" on: "), "{item}");
            changed.insert(field.to_owned());
        }
    }
    Ok(())
}

/// Nobody starts earlier, and on open ground nobody strays.
fn check_party(honest: &Variant, written: &Variant) -> TestCaseResult {
    let (before, after) = (&honest.encounter, &written.encounter);
    for id in (0..before.members.into()).map(ActorId::new) {
        let [old, new] = [before, after].map(|encounter| encounter.kinds[encounter.declared[id].1].start);
        prop_assert!(new == old || new.min() >= old.max(), "{id:?} starts at {new:?}, and not {old:?}");
    }
    if before.ground.map().is_none() {
        let spawners = before.directors.iter().flat_map(|director| &director.spawners).map(|spawner| spawner.pos);
        let starts = before.declared.iter().map(|&(_, kind)| before.kinds[kind].pos);
        let known: Vec<_> =
            honest.runs.clone().flat_map(|run| walked(before, run)).chain(spawners).chain(starts).collect();
        let strayed: Vec<_> = written.runs.clone().flat_map(|run| walked(after, run)).collect();
        for axis in [|it: &Point| it.x, |it: &Point| -it.x, |it: &Point| it.y, |it: &Point| -it.y] {
            prop_assert!(strayed.iter().map(axis).max().unwrap() <= known.iter().map(axis).max().unwrap() + MARGIN);
        }
    }
    Ok(())
}

/// Every place of every member in one run.
fn walked(encounter: &Encounter, number: u64) -> Vec<Point> {
    let (mut run, mut places) = (Run::new(encounter, number, Watch::Nothing), Vec::new());
    while !run.is_over() {
        run.step().unwrap();
        places.extend((0..encounter.members.into()).map(|id| run.fight().actor(ActorId::new(id)).pos));
    }
    places
}

fn check_sign(host: &Host, exploit: &Exploit, written: &Variant) -> TestCaseResult {
    let summary = Summary::of(host, written).unwrap();
    prop_assert!(summary.expectations.len() == 1 && !summary.passed(), "the expectation holds");
    for limit in &exploit.sign.limits {
        let mean = summary.values(limit.gauge.name_in_a_file()).unwrap().mean.value().unwrap();
        let over = if limit.is_ceiling { mean - limit.bound } else { limit.bound - mean };
        prop_assert!(over < 0.001, "{} is {mean}, and its bound is {}", limit.gauge.name_in_a_file(), limit.bound);
    }
    Ok(())
}
