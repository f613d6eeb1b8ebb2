//! The manual's reference tables are made from the schema. This fails when one is stale, and with `UPDATE_MANUAL=1` it
//! rewrites them.
//!
//! A table stands right after a line such as `<!-- table: fields of ThreatProfile -->`, and ends at the next empty
//! line.

mod contents;
mod tables;

use std::fs;
use std::path::Path;

use contents::{Contents, table_name};

#[test]
fn the_tables_of_the_manual_are_those_of_the_schema() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let mut pages = Vec::new();
    for entry in docs.read_dir().unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name.ends_with(".md") {
            pages.push((name.clone(), fs::read_to_string(docs.join(name)).unwrap().replace("\r\n", "\n")));
        }
    }
    let contents = Contents::of(&pages);
    for name in tables::REQUIRED {
        assert!(contents.has(name), "the manual needs a line `<!-- table: {name} -->`");
    }

    let mut stale = Vec::new();
    for (name, text) in &pages {
        let fresh = with_fresh_tables(name, text, &contents);
        if fresh != *text && std::env::var_os("UPDATE_MANUAL").is_some() {
            fs::write(docs.join(name), fresh).unwrap();
        } else if fresh != *text {
            stale.push(name);
        }
    }
    assert!(
        stale.is_empty(),
        "{stale:?} must be updated: UPDATE_MANUAL=1 cargo test -p aggro-data --test manual_tables"
    );
}

fn with_fresh_tables(page: &str, text: &str, contents: &Contents) -> String {
    let (mut fresh, mut is_in_table) = (String::new(), false);
    for line in text.lines() {
        is_in_table &= line.starts_with('|');
        if !is_in_table {
            fresh.extend([line, "\n"]);
        }
        if let Some(name) = table_name(line) {
            // A link within a page does not name the page.
            fresh += &tables::table(name, contents).replace(&format!("]({page}#"), "](#");
            is_in_table = true;
        }
    }
    fresh
}
