//! Where in the manual each table stands, so that other tables can link to it.

use std::collections::BTreeMap;

/// For each table's name, a link to the heading above it.
pub struct Contents(BTreeMap<String, String>);

impl Contents {
    /// Takes each page's file name and text.
    pub fn of(pages: &[(String, String)]) -> Self {
        let mut links = BTreeMap::new();
        for (page, text) in pages {
            let mut heading = "";
            for line in text.lines() {
                if line.starts_with("##") {
                    heading = line.trim_start_matches(['#', ' ']);
                } else if let Some(name) = table_name(line) {
                    let anchor = heading.to_lowercase().replace(['`', ','], "").replace(' ', "-");
                    links.insert(name.to_owned(), format!("{page}#{anchor}"));
                }
            }
        }
        Self(links)
    }

    pub fn has(&self, table: &str) -> bool {
        self.0.contains_key(table)
    }

    pub fn link(&self, words: &str, table: &str) -> String {
        let target = self.0.get(table).unwrap_or_else(|| panic!("the manual needs a line `<!-- table: {table} -->`"));
        format!("[{words}]({target})")
    }
}

pub fn table_name(line: &str) -> Option<&str> {
    line.strip_prefix("<!-- table: ")?.strip_suffix(" -->")
}
