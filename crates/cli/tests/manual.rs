//! Runs the examples of the README and the manual, a page at a time, in a copy of `scenarios/` and `snapshots/`.
//!
//! In a `console` block, a line that starts with `$ ` is a command, and what follows it is its output. A line of `...`
//! stands for any number of lines. A block whose first line is `// file: PATH`, or that follows `<!-- file: PATH -->`,
//! is saved under that path. A `table` block is one command, and its lines that start with `> ` are typed in.
//! Each line of a block that starts with `// from: PATH` must stand in that file.

use std::path::{Path, PathBuf};
use std::process::Command;

use libtest_mimic::{Arguments, Trial};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn main() {
    let mut pages: Vec<_> = root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.push(root().join("README.md"));
    let trials = pages.into_iter().map(|page| {
        let name = page.file_name().unwrap().to_str().unwrap().to_owned();
        let trial = Trial::test(name, move || {
            check_page(&page);
            Ok(())
        });
        // The examples are written for a POSIX shell.
        trial.with_ignored_flag(!cfg!(unix))
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn check_page(page: &Path) {
    let folder = tempfile::tempdir().unwrap();
    for entry in ["scenarios", "snapshots"].iter().flat_map(|name| walkdir::WalkDir::new(root().join(name))) {
        let path = entry.unwrap().into_path();
        if path.is_file() {
            save(&folder.path().join(path.strip_prefix(root()).unwrap()), &std::fs::read(&path).unwrap());
        }
    }
    let text = std::fs::read_to_string(page).unwrap();
    let parts: Vec<_> = text.split("\n```").collect();
    for pair in parts.chunks_exact(2) {
        let (language, block) = pair[1].split_once('\n').unwrap();
        let named_before = pair[0].trim_end().strip_suffix(" -->").and_then(|before| before.rsplit_once("<!-- file: "));
        let named_within = block.strip_prefix("// file: ").and_then(|rest| rest.lines().next());
        if let Some(path) = named_within.or(named_before.map(|(_, path)| path)) {
            save(&folder.path().join(path), format!("{block}\n").as_bytes());
        } else if let Some((path, excerpt)) = block.strip_prefix("// from: ").and_then(|rest| rest.split_once('\n')) {
            let source = std::fs::read_to_string(root().join(path)).unwrap();
            excerpt.lines().for_each(|line| assert!(source.contains(line.trim()), "{path} lacks {line}"));
        } else if language == "table" {
            check_example(&piped(block), folder.path());
        } else if language == "console" {
            format!("\n{block}").split("\n$ ").skip(1).for_each(|example| check_example(example, folder.path()));
        }
    }
    for link in parts.iter().step_by(2).flat_map(|prose| prose.split("](").skip(1)) {
        let target = link.split([')', '#']).next().unwrap();
        assert!(target.contains("://") || page.parent().unwrap().join(target).exists(), "a link leads to {target}");
    }
}

fn save(path: &Path, bytes: &[u8]) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, bytes).unwrap();
}

/// A transcript as an example. Only piped input gets a line number with each mistake.
fn piped(transcript: &str) -> String {
    let (command, rest) = transcript.trim_start_matches("$ ").split_once('\n').unwrap();
    let (typed, answers): (Vec<_>, Vec<_>) = rest.lines().partition(|line| line.starts_with("> "));
    let typed = shlex::try_join(typed.iter().map(|line| &line[2..])).unwrap();
    format!("printf '%s\\n' {typed} | {command} 2>&1 | sed 's/^? line [0-9]*:/?/'\n{}", answers.join("\n"))
}

fn check_example(example: &str, folder: &Path) {
    let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
    let script =
        format!("exec 2>&1; aggro() {{ \"$AGGRO\" \"$@\"; }}; {}", command.replace("cargo run --release --", "aggro"));
    let mut shell = Command::new("sh");
    let output =
        shell.args(["-c", &script]).env("AGGRO", env!("CARGO_BIN_EXE_aggro")).current_dir(folder).output().unwrap();
    let output = String::from_utf8(output.stdout).unwrap();
    let [expected, actual] =
        [expected, &output].map(|text| text.trim_matches('\n').lines().map(str::trim_end).collect::<Vec<_>>());
    assert!(matches(&expected, &actual), "$ {command}\n{output}");
}

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected.split_first() {
        None => actual.is_empty(),
        Some((line, rest)) if line.trim() == "..." => {
            (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..]))
        }
        Some((line, rest)) => actual.first() == Some(line) && matches(rest, &actual[1..]),
    }
}
