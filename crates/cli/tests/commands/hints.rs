//! An error names its real cause, and hides no other.

use crate::{RIP, Sandbox};

#[test]
fn the_help_for_a_common_slip_says_what_to_write() {
    for (written, help) in [
        ("1,000,", "write 1000, without"),
        ("1,5,", "with a point: 1.5"),
        ("1 000,", "write 1000, without"),
        ("10s,", "write 10"),
        ("2 min,", "write 120"),
        ("500ms,", "write 0.5"),
        ("1:30,", "write 90"),
        ("\"1:30\",", "write 90, without quotes"),
        ("5k,", "in full: 5000"),
        ("1/2,", "as a decimal: 0.5"),
        ("3-5,", "(3, 5)"),
        ("3, # short", "starts with //"),
        ("3, -- short", "starts with //"),
        ("3;", "with a comma"),
        ("3，", "the ordinary `,`"),
        ("3, seed = 1,", "write `:`"),
        ("3, recording: “r.csv”,", "straight double quotes"),
        ("3, recording: 'r.csv',", "in double quotes"),
        ("3, recording: \"logs\\day1.csv\",", "forward slashes"),
    ] {
        let sandbox = Sandbox::with(&[("s.ron", &RIP.replace("length: 3,", &format!("length: {written}")))]);
        let error = sandbox.json("check s.ron")["diagnostics"][0].take();
        assert!(error["line"] == 3 && error["help"].as_str().unwrap().contains(help), "{written}: {error:#}");
    }
}

#[test]
fn a_thousands_separator_that_makes_a_pair_is_warned_of() {
    let sandbox = Sandbox::with(&[("s.ron", &RIP.replace("pos: (20, 0)", "pos: (1,000)"))]);
    assert_eq!(sandbox.codes("s.ron"), ["split-number"]);
}

/// Each is on a line of its own, and is what stands before the `|` when it is sound.
const LINES: [&str; 11] = [
    "length: 5,|length: \"long\",",
    "seed: 1,|sede: 1,",
    r#"define: [ThreatProfile(id: "t:p"),|define: [ThreatProfile(id: "t:p", max_entries: 0),"#,
    r#"Tag(id: "t:ward")],|Tag(id: "t:ward", speed: -1)],"#,
    r#"party: {"tank": (health: 5),|party: {"tank": (helth: 5),"#,
    r#""mage": (does: {"bolt": (damage: 1)})},|"mage": (does: {"bolt": (damage: 1, when: "tnak.health > 0")})},"#,
    r#"creatures: {"ogre": (profile: "t:p"),|creatures: {"ogre": (profile: "t:q"),"#,
    r#""rat": (profile: None)},|"rat": ()},"#,
    r#"script: [(at: 1, on: "tank", damage: 1),|script: [(at: 1, on: "nobody", damage: 1),"#,
    r#"(at: 1, on: "tank", heal: 1)],|(on: "tank", heal: 1)],"#,
    r#"expect: [(at_end: "tank.health > 1")],|expect: [(at_end: "priest.health > 1")],"#,
];

#[test]
fn of_any_two_unrelated_errors_both_are_reported() {
    for one in 0..LINES.len() {
        for other in one..LINES.len() {
            let line = |index: usize| LINES[index].split('|').nth(usize::from([one, other].contains(&index))).unwrap();
            let text = format!("({})", (0..LINES.len()).map(line).collect::<Vec<_>>().join("\n"));
            let document = Sandbox::with(&[("s.ron", &text)]).json("check s.ron");
            let found = document["diagnostics"].as_array().unwrap().iter();
            let mut lines: Vec<_> = found.map(|error| error["line"].as_u64().unwrap() as usize - 1).collect();
            lines.sort_unstable();
            assert_eq!(lines, if one == other { vec![one] } else { vec![one, other] }, "{text}\n{document:#}");
        }
    }
}

#[test]
fn an_expectation_may_be_called_by_any_line_of_text() {
    let name = "=The mage, <b>at last</b>, rips. 100 %";
    let sandbox = Sandbox::with(&[("s.ron", &RIP.replace("\"rips\"", &format!("\"{name}\"")))]);
    assert!(sandbox.exits(0, "run s.ron --runs 2 --report").contains(name));
    assert!(sandbox.read("out/s/runs.csv").starts_with(&format!("variant,run,\"'{name}\",")));
    assert!(!sandbox.read("out/s/report.html").contains("<b>at last"));
    sandbox.write("s.ron", RIP.replace("\"rips\"", "\"two\\nlines\""));
    assert_eq!(sandbox.codes("s.ron"), ["bad-name"]);
}
