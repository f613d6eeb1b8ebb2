use std::io::{BufRead, BufReader};
use std::sync::mpsc;
use std::time::Duration;

use crate::{RIP, Sandbox};

#[test]
fn a_watch_survives_an_error_and_says_what_a_save_changed() {
    let text = RIP.replace("length: 3,", r#"length: 3, data: ["data"],"#);
    let sandbox = Sandbox::with(&[("rip.ron", &text), ("data/threat_profiles/notes.ron", "")]);
    let (reader, writer) = std::io::pipe().unwrap();
    let mut child =
        sandbox.aggro("run rip.ron --watch").stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || BufReader::new(reader).lines().try_for_each(|line| sender.send(line.unwrap())));
    // The limit only turns a hang into a failure.
    let next_run = || {
        let said = std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(60)).ok());
        said.take_while(|line| !line.starts_with("Watching")).collect::<Vec<_>>().join("\n")
    };

    // A busy file beside the scenario must not hold a run back.
    let (log, (_keep_logging, logging)) = (sandbox.path("game.log"), mpsc::channel::<()>());
    std::thread::spawn(move || {
        while logging.recv_timeout(Duration::from_millis(5)) == Err(mpsc::RecvTimeoutError::Timeout) {
            std::fs::write(&log, "tick").ok();
        }
    });

    let first = next_run();
    sandbox.write("rip.ron", text.replace("damage: 2", "damge: 2"));
    let broken = next_run();
    sandbox.write("rip.ron", &text);
    let mended = next_run();
    sandbox.write("data/threat_profiles/hard.update.ron", r#"(id: "t:p", switch: (ranged_ratio: 2))"#);
    let patched = next_run();
    std::fs::rename(sandbox.path("data"), sandbox.path("old")).unwrap();
    let gone = next_run();
    sandbox.write("new/threat_profiles/notes.ron", "");
    std::fs::rename(sandbox.path("new"), sandbox.path("data")).unwrap();
    let replaced = next_run();
    child.kill().and_then(|()| child.wait()).unwrap();

    assert!(first.contains("ok    rips"), "{first}");
    assert!(broken.contains("did you mean `damage`?"), "{broken}");
    assert!(mended.contains("as in the last run"), "{mended}");
    assert!(patched.contains("ogre's target is now tank; before, it was mage.\nBROKE rips"), "{patched}");
    assert!(gone.contains("cannot read data") && replaced.contains("MENDED rips"), "{gone}\n{replaced}");
}
