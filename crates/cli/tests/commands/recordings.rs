use insta_cmd::assert_cmd_snapshot;

use crate::Sandbox;

const SCENARIO: &str = r#"(length: 90, recording: "r.csv",
    define: [Tag(id: "t:ward", damage_taken: 0.5), ThreatProfile(id: "t:p", positional: (rate_per_sec: 0), decay: (per_sec_fraction: 0))],
    party: {"tank": (pos: (1, 0), power: 3), "mage": (pos: (20, 0))},
    creatures: {"ogre": (profile: "t:p", health: 5000, moves: Stay)})"#;

const CLEAN: &str = "time,who,on,effect,value,outcome,x,y
0,tank,,tag,t:ward,,,
0.5,tank,ogre,damage,10.5,Crit,,
1,ogre,tank,damage,8,Block,,
1,mage,tank,heal,8,,,
2,ogre,tank,saw_target,,,,
83.5,mage,ogre,damage,10,,2.5,0
83.5,ogre,tank,saw_target,,,,
";

fn events(recording: impl AsRef<[u8]>) -> String {
    let sandbox = Sandbox::with(&[("s.ron", SCENARIO)]);
    sandbox.write("r.csv", recording);
    sandbox.exits(0, "run s.ron");
    sandbox.read("out/s/events.csv")
}

fn refusal(recording: impl AsRef<[u8]>) -> String {
    let sandbox = Sandbox::with(&[("s.ron", SCENARIO)]);
    sandbox.write("r.csv", recording);
    sandbox.exits(2, "check s.ron")
}

#[test]
fn recorded_amounts_are_final_and_the_first_disagreement_is_told() {
    let events = events(CLEAN);
    assert!(
        ["damage,tank,ogre,10.500", "damage,ogre,tank,8.000", "ogre,tank,400,blocks"]
            .iter()
            .all(|row| events.contains(row)),
        "{events}"
    );
    assert_cmd_snapshot!(Sandbox::with(&[("s.ron", SCENARIO), ("r.csv", CLEAN)]).aggro("run s.ron"));
}

#[test]
fn a_recording_reads_the_same_however_it_was_saved() {
    let each_line = |change: &dyn Fn(&str) -> String| CLEAN.lines().map(|line| change(line) + "\n").collect::<String>();
    let lines: Vec<_> = CLEAN.lines().collect();
    let forms = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', ";").replace('.', ","),
        CLEAN.replace(',', "\t").replace("83.5", "1:23,500"),
        format!("sep=,\nPlaytest, time and place\n\n{}\n,,,\n", CLEAN.replace("\n1,ogre", "\n,,,,,,,\n\n1,ogre")),
        CLEAN.replace("time,who", "Time , WHO").replace("damage", "Damage").replace("Crit", "crit"),
        each_line(&|line| {
            line.split(',').rev().chain(["note"]).map(|cell| format!("\"{cell}\"")).collect::<Vec<_>>().join(",")
        }),
        [0, 6, 7, 3, 4, 0, 1, 5, 2].map(|index| lines[index]).join("\n"),
    ];
    let clean = events(CLEAN);
    forms.iter().for_each(|form| assert_eq!(events(form), clean, "{form}"));
    assert_eq!(events(format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), clean);
    assert_eq!(events([b"Caf\xE9\n", CLEAN.as_bytes()].concat()), clean);
}

#[test]
fn a_bad_or_ambiguous_row_is_refused_with_its_line_and_cause() {
    let cases = [
        ("10.5", "\"1,234\"", "thousands separator"),
        ("10.5", "10,5", "`outcome` cannot be `5`"),
        ("10.5", "-1", "`damage` must be at least 0"),
        ("10.5", "10 hp", "is not a value for `damage`"),
        ("0.5,tank", "0:75,tank", "is not a time"),
        ("0.5,tank", "0.5,Tank", "did you mean `tank`?"),
        ("Crit,,", "Crit,3,", "give both x and y"),
        ("Crit,,", "Crit,,,4", "does not fit the header"),
        ("damage,10.5", "saw_target,", "one creature as `who`"),
    ];
    for (sound, bad, cause) in cases {
        let said = refusal(format!("\r\n{}", CLEAN.replacen(sound, bad, 1).replace('\n', "\r\n")));
        assert!(said.contains("r.csv:4") && said.contains(cause), "{said}");
    }
    assert!(refusal(CLEAN.replace("effect", "what")).contains("has no column effect"));
    assert!(
        refusal(CLEAN.replace(',', ";").replace("0.5;t", "0,5;t").replace("10.5", "1.234"))
            .contains("this file has decimal commas")
    );
}

#[test]
fn skipped_rows_are_a_warning() {
    let sandbox = Sandbox::with(&[("s.ron", SCENARIO), ("r.csv", CLEAN)]);
    let said = sandbox.exits(0, "run s.ron --set party.tank.health=8 --set length=60");
    assert!(
        said.contains("1 recorded row did nothing, the first on line 5")
            && said.contains("2 recorded rows came after the end"),
        "{said}"
    );
}

#[test]
fn tune_fits_a_value_to_the_sightings() {
    // The mage ends with 14,000 in melee, so the tank needs 12,728: 1400 + 10,500 × 1.08.
    let sandbox = Sandbox::with(&[("s.ron", SCENARIO), ("r.csv", CLEAN)]);
    assert_eq!(
        sandbox.json("tune s.ron --vary party.tank.threat_mult=1..1.2:0.01")["set"][0],
        "party.tank.threat_mult=1.08"
    );
}

#[test]
fn a_run_does_not_replace_its_own_recording() {
    for name in ["events.csv", "runs.csv"] {
        let sandbox = Sandbox::with(&[("s.ron", &SCENARIO.replace("r.csv", name)), (name, CLEAN)]);
        assert!(sandbox.exits(2, "run s.ron --runs 2 --out .").contains("is read by this command"));
        assert_eq!(sandbox.read(name), CLEAN);
    }
}

#[test]
fn a_quote_that_is_left_open_in_a_note_does_not_swallow_the_rows_below() {
    let noted = CLEAN.replace(",x,y", ",x,y,note");
    for line_end in ["\n", "\r\n", "\r"] {
        let with = |from, to| noted.replace(from, to).replace('\n', line_end);
        assert!(refusal(with("Crit,,", "Crit,,,\"big")).contains("r.csv:3"));
        assert!(refusal(with("note", "\"note")).contains("never closed"));
        assert_eq!(events(with("Crit,,", "Crit,,,\"two\nlines\n\"")), events(CLEAN));
    }
    assert_eq!(events(noted.replace('\n', "\r").replace("Crit,,", "Crit,,,\"a\nb\nc\"")), events(CLEAN));
}

#[test]
fn a_heading_that_nearly_names_a_column_is_warned_of() {
    let codes = |recording: &str| Sandbox::with(&[("s.ron", SCENARIO), ("r.csv", recording)]).codes("s.ron");
    assert_eq!(codes(&CLEAN.replace("outcome", "Outcomes")), ["unread-column"]);
    assert_eq!(codes(&CLEAN.replace(",x,y", ",pos_x,Y (yards)")), ["unread-column"; 2]);
    assert_eq!(codes(&CLEAN.replace(",x,y", ",notes,z")), [""; 0]);
}

#[test]
fn a_comma_that_may_group_thousands_is_warned_of_among_decimal_points() {
    let codes = |time| {
        let recording = format!("time;who;on;effect;value\n{time};tank;ogre;damage;1,234\n");
        Sandbox::with(&[("s.ron", SCENARIO), ("r.csv", &recording)]).codes("s.ron")
    };
    assert_eq!(codes("0.5"), ["doubtful-number"]);
    assert_eq!(codes("0,5"), [""; 0]);
}

#[test]
fn each_place_row_keeps_its_own_point() {
    let recording = "time,who,on,effect,value\n1,mage,,place,\"(3, 4)\"\n2,,mage,place,\"(-5, 6.5)\"\n";
    let expect = r#"expect: [(at: 1, that: "mage.x == 3"), (at: 2, that: "mage.x == -5 and mage.y == 6.5")], party"#;
    Sandbox::with(&[("s.ron", &SCENARIO.replace("party", expect)), ("r.csv", recording)]).exits(0, "run s.ron");
}
