use crate::Sandbox;

const CELLS: &str = r#"encoding="csv">0,7,0,0,0,0"#;
const TMX: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16" infinite="0">
 <tileset firstgid="1" source="missing.tsx"/>
 <layer name="Grass" width="3" height="2"><data encoding="csv">1,1,1,1,1,1</data></layer>
 <group offsetx="16"><layer name="WALLS" width="3" height="2"><data encoding="csv">0,7,0,0,0,0</data></layer></group>
 <objectgroup offsetx="16">
  <object name="way in" x="8" y="8"><point/></object>
  <object name="Boss" gid="3" x="32" y="16" width="16" height="16"/>
 </objectgroup>
</map>
"#;
const LEVEL: &str = r#"{"identifier": "Hall", "layerInstances": [
 {"__identifier": "Stone", "__type": "IntGrid", "__cWid": 3, "__cHei": 2, "__gridSize": 16, "intGridCsv": [0,2,0,0,0,0]},
 {"__identifier": "Things", "__type": "Entities", "__cWid": 6, "__cHei": 4, "__gridSize": 8, "entityInstances": [
  {"__identifier": "Boss", "__pivot": [0.5, 1], "px": [40, 16], "width": 16, "height": 16},
  {"__identifier": "Door", "__pivot": [0, 0], "px": [0, 0], "width": 16, "height": 16,
   "fieldInstances": [{"__identifier": "name", "__type": "String", "__value": "way in"}]}]}]}"#;

fn project() -> String {
    format!(r#"{{"levels": [{LEVEL}]}}"#)
}

fn sandbox(file: &str, text: &str, fields: &str) -> Sandbox {
    let scenario = format!(
        r#"(length: 0, map: (file: "{file}", {fields}), party: {{"a": (pos: "way_in"), "b": (pos: "Boss")}},
        expect: [(at_end: "path_length(a, b) == 4 and a.x == 0.5 and a.y == 0.5 and b.x == 2.5 and b.y == 0.5")])"#
    );
    Sandbox::with(&[("s.ron", &scenario), (file, text)])
}

#[test]
fn walls_and_places_read_the_same_however_the_map_was_saved() {
    let packed = TMX.replace(CELLS, r#"encoding="base64" compression="zlib">eJxjYGBgYGfABAAApAAI"#);
    let rotated = TMX.replace(r#"gid="3" x="32" y="16""#, r#"rotation="90" x="48" y="0""#);
    for (file, text) in [("m.TMX", TMX), ("m.tmx", &packed), ("m.tmx", &rotated), ("m.LDtk", &project())] {
        for text in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            sandbox(file, &text, "").exits(0, "test s.ron --no-snapshots");
        }
    }
}

#[test]
fn a_level_may_be_in_its_own_file_and_in_one_of_several_worlds() {
    let levels = r#""levels": [{"identifier": "Hall", "layerInstances": null, "externalRelPath": "m/Hall.ldtkl"}]"#;
    let text =
        format!(r#"{{"levels": [], "worlds": [{{"identifier": "A", {levels}}}, {{"identifier": "B", {levels}}}]}}"#);
    assert!(sandbox("m.ldtk", &text, "").exits(2, "check s.ron").contains("A/Hall, B/Hall"));
    let sandbox = sandbox("m.ldtk", &text, r#"level: "B/Hall""#);
    assert!(sandbox.exits(2, "check s.ron").contains("Hall.ldtkl"));
    sandbox.write("m/Hall.ldtkl", LEVEL);
    sandbox.exits(0, "test s.ron --no-snapshots");
}

#[test]
fn an_object_takes_its_name_and_size_from_its_template() {
    let text = TMX.replace(r#"name="Boss" gid="3" x="32" y="16" width="16" height="16""#, r#"template="b.tx" x="32""#);
    let sandbox = sandbox("m.tmx", &text, "");
    assert!(sandbox.exits(2, "check s.ron").contains("m.tmx:8"));
    sandbox.write("b.tx", r#"<template><object name="Boss" width="16" height="16"/></template>"#);
    sandbox.exits(0, "test s.ron --no-snapshots");
}

#[test]
fn a_map_that_cannot_be_used_is_refused_with_the_reason() {
    let project = project();
    for (file, sound, damaged, reason) in [
        ("m.tmx", "orthogonal", "isometric", "m.tmx:2"),
        ("m.tmx", r#"infinite="0""#, r#"infinite="1""#, "untick Infinite"),
        ("m.tmx", r#"width="3""#, r#"width="4000000000""#, "2048 × 2048"),
        ("m.tmx", "0,7,0,", "0,", "too few cells"),
        ("m.tmx", "0,7,0,", "0,x,0,", "m.tmx:5"),
        (
            "m.tmx",
            CELLS,
            r#"encoding="base64" compression="zlib">eJztwTEBAAAAwqD1T20MH6AAAACAtwEPoAAB"#,
            "too many cells",
        ),
        ("m.tmx", CELLS, r#"encoding="base64" compression="zstd">"#, "Tile Layer Format"),
        ("m.tmx", "WALLS", "Stone", "Grass, Stone"),
        ("m.tmx", "way in", "Boss", "several things"),
        ("m.tmx", "</map>", "", "ends inside"),
        ("m.ldtk", r#""__cWid": 3"#, r#""__cWid": 2049"#, "2048 × 2048"),
        ("m.ldtk", "0,2,0,", "0,", "has 4 cells"),
        ("m.ldtk", "0,2,0,", "0,é,0,", "m.ldtk:2"),
        ("m.ldtk", "way in", "Boss", "several things"),
    ] {
        let text = if file == "m.tmx" { TMX } else { &project }.replace(sound, damaged);
        let output = sandbox(file, &text, "").exits(2, "check s.ron");
        assert!(output.contains(reason), "{damaged}: {output}");
    }
}

#[test]
fn walls_and_level_are_refused_where_they_mean_nothing() {
    assert!(sandbox("m.tmx", TMX, r#"level: "Hall""#).exits(2, "check s.ron").contains("only for"));
    assert!(sandbox("m.map", "", r#"walls: "Stone""#).exits(2, "check s.ron").contains("only for"));
}
