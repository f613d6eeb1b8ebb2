//! The scenarios in `conformance/`, whose expected values were worked out from the rules. All but those in `readings/`
//! were also checked on an independent implementation. Each is a trial, run through the binary.

use std::path::Path;
use std::process::Command;

use libtest_mimic::{Arguments, Trial};
use serde_json::Value;

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance");
    let files =
        walkdir::WalkDir::new(&root).min_depth(2).max_depth(2).sort_by_file_name().into_iter().map(Result::unwrap);
    let trials = files.filter(|entry| entry.file_type().is_file()).map(|entry| {
        let name = entry.path().strip_prefix(&root).unwrap().with_extension("");
        let check = match name.parent().unwrap().to_str().unwrap() {
            "bad" => is_refused_as_its_first_line_says,
            "must_fail" => fails_only_the_expectation_named_wrong,
            _ => passes,
        };
        Trial::test(name.to_str().unwrap(), move || {
            check(entry.path());
            Ok(())
        })
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

/// Gives the JSON document, once the exit status is as expected.
fn test(file: &Path, status: i32) -> Value {
    let output = Command::new(env!("CARGO_BIN_EXE_aggro"))
        .args(["test", "--no-snapshots", "--json"])
        .arg(file)
        .output()
        .unwrap();
    let document = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(status), "{document:#}");
    document
}

fn expectations(document: &Value) -> Vec<&Value> {
    let variants = document["scenarios"][0]["variants"].as_array().unwrap();
    variants.iter().flat_map(|variant| variant["expectations"].as_array().unwrap()).collect()
}

fn passes(file: &Path) {
    assert!(!expectations(&test(file, 0)).is_empty());
}

fn fails_only_the_expectation_named_wrong(file: &Path) {
    let document = test(file, 1);
    let failed = expectations(&document).into_iter().filter(|expectation| expectation["passed"] == false);
    assert_eq!(failed.map(|expectation| &expectation["name"]).collect::<Vec<_>>(), ["wrong"]);
}

/// The first line reads `// line 9: word`. The word must be in the message, not only in the quoted line.
fn is_refused_as_its_first_line_says(file: &Path) {
    let text = std::fs::read_to_string(file).unwrap();
    let (line, word) = text.lines().next().unwrap().trim_start_matches("// line ").split_once(": ").unwrap();
    let document = test(file, 2);
    let [error] = &document["diagnostics"].as_array().unwrap()[..] else { panic!("not one error: {document:#}") };
    assert_eq!(error["line"].to_string(), line, "{error:#}");
    assert!(["code", "message", "help"].iter().any(|field| error[field].to_string().contains(word)), "{error:#}");
}
