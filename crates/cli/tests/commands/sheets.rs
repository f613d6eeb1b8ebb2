//! Sheets in data folders, saved in every way that a spreadsheet does.

use serde_json::{Value, json};

use crate::Sandbox;

const SHEET: &str = "data/archetypes/beasts.sheet.csv";
const CLEAN: &str = "\
id,like,health,block,does.bite.damage,does.bite.takes,does.bite.when,hunts,groups,moves,# notes
t:beast,,120,15%,8..12,1.5,time > 2,FALSE,\"pack, wild\",KeepAway(2),\"première forêt, \"\"old\"\"\"
t:wolf,t:beast,1300.5,,,,,,,,
";
const AS_RON: &str = r#"[
    (id: "t:beast", health: 120, block: 0.15, does: {"bite": (damage: (8, 12), takes: 1.5, when: "time > 2")},
     hunts: false, groups: ["pack", "wild"], moves: KeepAway(2)),
    (id: "t:wolf", like: "t:beast", health: 1300.5),
]"#;

/// The archetypes as `export` gives them, once that has had nothing to warn of.
#[track_caller]
fn records(files: &[(&str, &[u8])]) -> Value {
    let sandbox = Sandbox::with(&[]);
    files.iter().for_each(|(path, bytes)| sandbox.write(path, bytes));
    let said = sandbox.exits(0, "export data --format json --out o");
    assert!(!said.contains("warning"), "{said}");
    serde_json::from_str(&sandbox.read("o/archetypes.json")).unwrap()
}

#[test]
fn every_way_of_saving_a_sheet_gives_the_records_that_ron_does() {
    let german = "id;like;health;block;does.bite.damage;does.bite.takes;does.bite.when;hunts;groups;moves;# notes\n\
                  t:beast;;120;15,0 %;8..12;1,5;time > 2;false;pack, wild;KeepAway(2);\"a\nb\"\nt:wolf;t:beast;1300,5\n";
    let (header, rows) = CLEAN.split_once('\n').unwrap();
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let ways: [Vec<u8>; 12] = [
        CLEAN.into(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.trim_end().into(),
        CLEAN.chars().map(|c| c as u8).collect(),
        german.into(),
        format!("sep=;\n{german}").into(),
        utf16(&german.replace(';', "\t").replace('\n', "\r\n")),
        format!("Beasts of the forest,,\n\n{}\n,,,\n{rows}\n\n{header}\n", header.to_uppercase()).into(),
        format!("{},,\n{}", header.replace(',', " , "), rows.replace('\n', ",,\n")).into(),
        CLEAN.replace("8..12", "'8..12").replace("120", "1.2E+02").into(),
        CLEAN.replace("damage,", "damage.0,does.bite.damage.1,").replace("8..12", "8,12").into(),
    ];
    let expected = records(&[("data/archetypes/beasts.ron", AS_RON.as_bytes())]);
    assert_eq!(expected["t:wolf"]["does"]["bite"]["damage"], json!([8, 12]));
    for (index, bytes) in ways.iter().enumerate() {
        assert_eq!(records(&[(SHEET, bytes)]), expected, "way {index}");
    }
}

#[test]
fn sheets_patch_in_the_layers_of_ron_files() {
    let found = records(&[
        (SHEET, CLEAN.as_bytes()),
        ("data/archetypes/a.final.sheet.csv", b"id,health\nt:wolf,3\n"),
        ("data/archetypes/b.update.ron", br#"(id: "t:wolf", health: 2, speed: 2)"#),
        ("data/archetypes/c.UPDATE.Sheet.CSV", b"id,speed,does.bite.damage.1,does.bite.when\nt:wolf,5,20,None\n"),
    ]);
    let (wolf, bite) = (&found["t:wolf"], &found["t:wolf"]["does"]["bite"]);
    assert_eq!(json!([wolf["health"], wolf["speed"], bite["damage"], bite["when"]]), json!([3, 5, [8, 20], null]));
}

#[test]
fn what_could_be_misread_is_refused_with_its_row_and_column() {
    for (sheet, place, cause) in [
        ("id,health\nt:a,\"1,500\"", "row 2, column B", "thousands"),
        ("id;health;speed\nt:a;1.500;2,5", "row 2, column C", "thousands"),
        ("id,health\nt:a,1 500", "row 2, column B", "not a number"),
        ("id,health\nt:a,\"1,500,000\"", "row 2, column B", "not a number"),
        ("id,health\nt:a,1,500", "row 2, column C", "beyond the last heading"),
        ("id,does.b.damage\n\n\nt:a,8-12", "row 4, column B", "8..12"),
        ("id,does.b.damage\nt:a,2026-08-12", "row 2, column B", "date"),
        ("id,speed\nt:a,01.05.2026", "row 2, column B", "date"),
        ("id,start\nt:a,1:30", "row 2, column B", "not a number"),
        ("id,does.b.damage\nt:a,8...12", "row 2, column B", "not a range"),
        ("id,does.b.damage\nt:a,\"(1,000)\"", "row 2, column B", "not a number"),
        ("id,# n,health\nt:a,\"two\nlines\",5\nt:b,,#REF!", "row 3, column C", "health"),
        ("id,health\nt:a,-5", "row 2, column B", "above 0"),
        ("id,hunts\nt:a,WAHR", "row 2, column B", "English"),
        ("id,helth\nt:a,", "row 1, column B", "`health`"),
        ("id,health,Health\nt:a,1,2", "row 1, column C", "two columns"),
        ("id,,health\nt:a,4,2", "row 2, column B", "no heading"),
        ("id,health\n,2", "row 2, column A", "no `id`"),
        ("id,health\nt:a,1\nt:a,2", "row 3, column A", "twice"),
        ("id,health\nt:a,1\nid,speed\nt:b,2", "row 3, column B", "second table"),
        ("id,pos,pos.0\nt:a,\"(1, 2)\",3", "row 2, column C", "sets both"),
        ("id,pos.0\nt:a,3", "row 2, column B", "lacks the rest"),
        ("id,health\nt:a,\"5\nt:b,6", "csv:2", "never closed"),
        ("name,health\nt:a,5", "csv:1", "no column"),
    ] {
        let said = Sandbox::with(&[(SHEET, sheet)]).exits(2, "check data");
        assert!(said.contains("beasts.sheet.csv") && said.contains(place) && said.contains(cause), "{sheet}\n{said}");
    }
}

#[test]
fn a_point_between_semicolons_is_doubted() {
    assert_eq!(Sandbox::with(&[(SHEET, "id;health\nt:a;1.500")]).codes("data"), ["doubtful-number"]);
    assert_eq!(Sandbox::with(&[(SHEET, "id;health;speed\nt:a;1.500;2.5")]).codes("data"), [] as [&str; 0]);
}

#[test]
fn a_patch_whose_name_differs_only_in_case_is_warned_of() {
    let sandbox =
        Sandbox::with(&[(SHEET, CLEAN), ("data/archetypes/a.update.sheet.csv", "id,does.Bite.damage\nt:wolf,3")]);
    assert_eq!(sandbox.codes("data"), ["new-name"]);
}

#[test]
fn other_tables_are_passed_over_with_a_warning_that_says_how_to_have_them_read() {
    for (path, advice) in [
        ("data/archetypes/more.csv", "call it more.sheet.csv"),
        ("data/archetypes/more.sheet.update.csv", "call it more.update.sheet.csv"),
        ("data/archetypes/more.xlsx", "save it as CSV"),
        ("data/archetypes/more.json", "no JSON"),
        ("data/archetypes/more.sheet.csv.txt", "must end in .sheet.csv"),
        ("data/more.sheet.csv", "move it into"),
    ] {
        let sandbox = Sandbox::with(&[(SHEET, CLEAN), (path, "id\nt:more"), ("data/archetypes/~$beasts.xlsx", "")]);
        let said = sandbox.exits(0, "check data");
        assert!(said.contains(advice) && said.contains("1 warning"), "{said}");
    }
}

#[test]
fn show_and_explain_cite_the_row() {
    let scenario = r#"(length: 1, data: ["data"], party: {"a": (), "b": ()}, creatures: {"ogre": (profile: "t:p")})"#;
    let sheet = "Profiles\nid,# note,switch.melee_ratio\nt:other,\"two\nlines\",\nt:p,,1.2";
    let sandbox = Sandbox::with(&[("s.ron", scenario), ("data/threat_profiles/p.sheet.csv", sheet)]);
    for command in ["show t:p --data data", "explain s.ron --at 1"] {
        assert!(sandbox.exits(0, command).contains("p.sheet.csv:4"), "{command}");
    }
}
