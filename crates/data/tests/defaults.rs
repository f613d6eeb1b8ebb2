//! The defaults of the file format are those that `aggro-rules` offers to a game which embeds it.

use std::path::Path;
use std::sync::Arc;

use aggro_data::files::Memory;
use aggro_data::{BASE, Document, Lints};
use aggro_rules::director::Definition;
use aggro_rules::threat::Profile;

#[test]
fn a_director_and_a_profile_with_no_fields_are_the_standard_ones() {
    for tick_rate in [1, 20, 240] {
        let scenario = format!(
            r#"(length: 1, tick_rate: {tick_rate}, define: [Director(id: "t:plain")], directors: {{"d": (def: "t:plain")}})"#
        );
        let document = Document::open(Arc::new(Memory::default().with("s.ron", scenario)), Path::new("s.ron"), &[]);
        let encounter = document.build(BASE, &[], Lints::Used).value.unwrap().encounter;
        assert_eq!(encounter.directors.first().unwrap().definition, Definition::standard(encounter.tick_rate));
        assert_eq!(encounter.profiles.first().unwrap().profile, Profile::standard(encounter.tick_rate));
    }
}
