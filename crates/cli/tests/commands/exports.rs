//! `aggro export`. That any records load again as they were is a property in `aggro-runner`'s tests.

use crate::Sandbox;

const RECORDS: &str = r#"[
    Archetype(id: "t:beast", moves: Follow("tank", 3), does: {
        "roar": (on: "self", threat: (-5000, 3000), when: "-self.x > 0"),
        "bite": (damage: "gap * 2"),
    }),
    Archetype(id: "t:wolf", like: "t:beast", health: 50.5, does: {"roar": None}),
]"#;

fn data() -> Sandbox {
    Sandbox::with(&[("d/archetypes/a.ron", RECORDS), ("d/archetypes/b.update.ron", r#"(id: "t:beast", speed: 7)"#)])
}

#[test]
fn json_has_layers_and_defaults_applied_and_numbers_as_numbers() {
    let sandbox = data();
    sandbox.exits(0, "export d --format json --out o");
    let all: serde_json::Value = serde_json::from_str(&sandbox.read("o/archetypes.json")).unwrap();
    insta::assert_snapshot!(all["t:wolf"]);
    assert_eq!(sandbox.read("o/tags.json"), "{}\n");
}

#[test]
fn a_cell_that_a_spreadsheet_would_take_for_a_formula_stays_text() {
    let sandbox = data();
    sandbox.exits(0, "export d --format csv --out o");
    let sheet = sandbox.read("o/archetypes/all.sheet.csv");
    assert!(sheet.contains(",'-self.x > 0,") && sheet.contains(",'-5000..3000,"), "{sheet}");
    assert!(sandbox.exits(0, "show t:beast --data o").contains(r#"when: "-self.x > 0""#));
}

#[test]
fn an_export_spoils_no_data_folder() {
    let sandbox = data();
    assert!(sandbox.exits(2, "export d --format ron --out d").contains("twice"));
    sandbox.exits(0, "export d --format ron --out o");
    assert_eq!(sandbox.messages("mixed-exports", "export d --format csv --out o").len(), 1);
    sandbox.write("d/tags/t.update.ron", r#"(id: "aggro:stunned", speed: 0.5)"#);
    assert_eq!(sandbox.messages("not-exported", "export d --format json --out j").len(), 1);
}
