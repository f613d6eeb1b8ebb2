//! Tiled's objects, as walls and as places, in XML and in JSON.

use crate::Sandbox;

/// 6 × 4 cells of 10 pixels.
fn map(contents: &str) -> String {
    format!(r#"<map orientation="orthogonal" width="6" height="4" tilewidth="10" tileheight="10">{contents}</map>"#)
}

/// Draws the map by trying to stand a member on each cell.
fn drawn(file: &str, text: &str, fields: &str) -> Vec<String> {
    let member = |cell: usize| format!("\n\"m{cell}\": (pos: ({}.5, {}.5)),", cell % 6, cell / 6);
    let party: String = (0..24).map(member).collect();
    let scenario = format!(r#"(length: 0, map: (file: "{file}", {fields}), party: {{{party}}})"#);
    let document = Sandbox::with(&[("s.ron", &scenario), (file, text)]).json("check s.ron");
    let mut cells = ['.'; 24];
    for error in document["diagnostics"].as_array().unwrap() {
        assert_eq!(error["file"], "s.ron", "{error:#}");
        cells[error["line"].as_u64().unwrap() as usize - 2] = '#';
    }
    cells.chunks(6).map(String::from_iter).collect()
}

#[test]
fn a_cell_is_a_wall_if_its_centre_is_inside_a_shape() {
    for (object, rows) in [
        (r#"x="5" y="4" width="20" height="12">"#, ["##....", "##....", "......", "......"]),
        (r#"x="40" y="0" width="30" height="10" rotation="90">"#, ["...#..", "...#..", "...#..", "......"]),
        (r#"x="0" y="0" width="40" height="40"><ellipse/>"#, [".##...", "####..", "####..", ".##..."]),
        (r#"x="10" y="0"><polygon points="0,0 32,0 0,32"/>"#, [".###..", ".##...", ".#....", "......"]),
        (r#"x="-20" y="30" width="500" height="90">"#, ["......", "......", "......", "######"]),
        (r#"x="15" y="15"><point/>"#, ["......"; 4]),
    ] {
        let text = map(&format!(r#"<objectgroup name="Blocks"><object {object}</object></objectgroup>"#));
        assert_eq!(drawn("m.tmx", &text, ""), rows, "{object}");
    }
}

#[test]
fn beside_a_tile_layer_an_object_layer_must_be_named() {
    let ground = format!(
        r#"<layer name="Ground" width="6" height="4"><data encoding="csv">{}1</data></layer>"#,
        "1,".repeat(23)
    );
    let text =
        map(&(ground + r#"<objectgroup name="Collision" offsetx="10"><object width="10" height="10"/></objectgroup>"#));
    assert_eq!(drawn("m.tmx", &text, r#"walls: "Collision""#), [".#....", "......", "......", "......"]);
    let said =
        Sandbox::with(&[("s.ron", r#"(length: 0, map: (file: "m.tmx"))"#), ("m.tmx", &text)]).exits(0, "check s.ron");
    assert!(said.contains("walls: \"Collision\"") && said.matches("warning[doubtful-map]").count() == 2, "{said}");
}

#[test]
fn a_json_map_reads_as_an_xml_one() {
    let json = |layer: &str| {
        format!(
            r#"{{"orientation": "orthogonal", "width": 6, "height": 4, "tilewidth": 10, "tileheight": 10, "layers": [{layer}]}}"#
        )
    };
    let tiles = format!(
        r#"{{"type": "tilelayer", "name": "Rock", "width": 6, "height": 4, "data": [0, 7{}]}}"#,
        ", 0".repeat(22)
    );
    let shapes = r#"{"type": "group", "offsetx": 10, "layers": [{"type": "objectgroup", "name": "Rock", "objects": [
        {"x": 0, "y": 0, "polygon": [{"x": 0, "y": 0}, {"x": 12, "y": 0}, {"x": 0, "y": 12}]}]}]}"#;
    for (file, layer) in [("m.tmj", &*tiles), ("m.json", &tiles), ("m.tmj", shapes)] {
        assert_eq!(drawn(file, &json(layer), ""), [".#....", "......", "......", "......"], "{layer}");
    }
}

#[test]
fn a_place_takes_its_size_and_anchor_from_its_template_or_tileset_in_either_form() {
    let of_tile = r#"name="spot" gid="1" x="20" y="30""#;
    for (object, file, text, [x, y]) in [
        (of_tile, "t.tsx", r#"<tileset tilewidth="20" tileheight="30"/>"#, [3.0, 1.5]),
        (of_tile, "t.tsj", r#"{"tilewidth": 20, "tileheight": 30, "objectalignment": "center"}"#, [2.0, 3.0]),
        (
            of_tile,
            "t.tsx",
            r#"<tileset tilewidth="20" tileheight="20"><tileoffset x="5" y="-5"/></tileset>"#,
            [3.5, 1.5],
        ),
        (
            of_tile,
            "t.tsj",
            r#"{"tilewidth": 50, "tiles": [{"id": 0, "image": "a.png", "imagewidth": 10, "imageheight": 20}]}"#,
            [2.5, 2.0],
        ),
        (
            r#"template="t.tj" x="20" y="10""#,
            "t.tj",
            r#"{"object": {"name": "spot", "width": 20, "height": 10}}"#,
            [3.0, 1.5],
        ),
    ] {
        let text_of_map = map(&format!(
            r#"<tileset firstgid="1" source="{file}"/><objectgroup name="walls"/><objectgroup><object {object}/></objectgroup>"#
        ));
        let scenario = format!(
            r#"(length: 0, map: (file: "m.tmx"), party: {{"a": (pos: "spot")}}, expect: [(at_end: "a.x == {x} and a.y == {y}")])"#
        );
        let said = Sandbox::with(&[("s.ron", &scenario), ("m.tmx", &text_of_map), (file, text)]).exits(0, "run s.ron");
        assert!(!said.contains("warning"), "{said}");
    }
}
