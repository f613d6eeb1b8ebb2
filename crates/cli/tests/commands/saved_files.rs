//! Files as editors really save them.

use crate::{RIP, Sandbox};

fn trace(bytes: &[u8]) -> String {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("s.ron", bytes);
    sandbox.exits(0, "run s.ron");
    sandbox.read("out/s/threat.csv")
}

#[test]
fn a_scenario_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = format!("\u{feff}{RIP}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{RIP}"),
        RIP.replace('\n', "\r\n"),
        format!("// Saved long ago.\n{RIP}").replace('\n', "\r"),
        format!("#![enable(implicit_some)]\n/* a /* nested */ comment */ {RIP} // the end"),
        RIP.replace("at: 2,", "at : Some( 2.0 ),").replace("damage: 2", "damage: 0x2").replace("\"t:p\"", "r#\"t:p\"#"),
    ];
    for bytes in texts.iter().map(String::as_bytes).chain([&utf16[..]]) {
        assert_eq!(trace(bytes), trace(RIP.as_bytes()));
    }
}

#[test]
fn another_encoding_is_named_as_the_cause() {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("s.ron", [b"\n// Caf\xE9\n", RIP.as_bytes()].concat());
    let said = sandbox.exits(2, "run s.ron");
    assert!(said.contains("s.ron:2:7") && said.contains("save the file with the encoding UTF-8"), "{said}");
}

#[test]
fn data_files_are_found_in_any_letter_case_and_hidden_ones_are_not() {
    let sandbox = Sandbox::with(&[
        ("data/Tags/a.RON", r#"(id: "t:a")"#),
        ("data/Tags/a.Update.ron", "// Its lines end in CR.\r(id: \"t:a\", speed: 2)"),
        ("data/Tags/empty.ron", "// Nothing yet.\n"),
        ("data/Tags/._a.ron", "\0\u{5}"),
    ]);
    assert!(sandbox.exits(0, "show t:a --data data").contains("speed: 2,"));
}
