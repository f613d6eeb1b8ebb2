//! The shipped scenarios: a trial for each snapshot, checked by insta itself, and one for each scenario's expectations.

use std::path::{Path, PathBuf};

use aggro_runner::host::Host;
use aggro_runner::play::Summary;
use aggro_runner::play::load::{self, Settings, Variant};
use aggro_runner::store::snapshot::{self, Snapshot};
use libtest_mimic::{Arguments, Trial};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn main() {
    let host = Host::default();
    let scenarios = aggro_data::find(&*host.files, &[root().join("scenarios")]).unwrap().scenarios;
    let (mut trials, mut variant_names) = (Vec::new(), Vec::new());
    for file in &scenarios {
        let loaded = load::load(&host, file, &Settings::default());
        // A table that is too small is what that scenario is about.
        let expected = if file.ends_with("full_table.ron") { 2 } else { 0 };
        assert_eq!(loaded.diagnostics.len(), expected, "see `aggro check {}`", file.display());
        let variants = loaded.value.unwrap().variants;
        variant_names.push((file.clone(), variants.iter().map(|variant| variant.name.clone()).collect()));
        for variant in variants {
            trials.extend(
                Snapshot::take(&host, &variant, &root().join("snapshots")).unwrap().into_iter().map(snapshot_trial),
            );
            // Whole batches are slow without optimisation, so `.ci/run` plays them in a release build.
            if variant.encounter.runs == 1 {
                trials.push(expectations_trial(file, variant));
            }
        }
    }
    trials.push(Trial::test("every snapshot has one scenario", move || {
        assert!(snapshot::bad_stems(&scenarios).iter().all(Option::is_none));
        assert_eq!(snapshot::orphans(&host, &root().join("snapshots"), &variant_names, Some(&[])), [] as [PathBuf; 0]);
        Ok(())
    }));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn snapshot_trial(snapshot: Snapshot) -> Trial {
    Trial::test(snapshot.name.clone(), move || {
        insta::with_settings!({snapshot_path => root().join("snapshots"), prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(snapshot.name.as_str(), snapshot.text());
        });
        Ok(())
    })
}

fn expectations_trial(file: &Path, variant: Variant) -> Trial {
    let advice = format!("see `aggro run {}`", file.display());
    Trial::test(format!("{} {}: expectations", snapshot::stem(file), variant.name), move || {
        if Summary::of(&Host::default(), &variant)?.passed() { Ok(()) } else { Err(advice.into()) }
    })
}
