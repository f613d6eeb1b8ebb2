//! `aggro new`.

use super::fresh_files;
use crate::arguments::{New, Template};
use crate::terminal::{Finished, Status, Terminal};

macro_rules! files {
    ($template:literal: $($path:literal),*) => {
        &[$(($path, include_str!(concat!("../../templates/", $template, "/", $path)))),*]
    };
}

/// Each file's path and text. The scenario is first.
fn files(template: Template) -> &'static [(&'static str, &'static str)] {
    match template {
        Template::Dungeon => {
            files!("dungeon": "dungeon.ron", "data/directors/pace.ron", "data/wave_tables/undead.ron", "data/token_pools/heavy.ron", "data/archetypes/cast.ron")
        }
        Template::Journey => files!("journey": "journey.ron", "data/archetypes/cast.ron"),
        Template::Boss => files!("boss": "boss.ron", "data/threat_profiles/boss.ron", "data/archetypes/cast.ron"),
    }
}

pub(crate) fn new(arguments: &New, terminal: &mut Terminal) -> Finished {
    let files = files(arguments.template);
    let paths: Vec<_> = files.iter().map(|(path, _)| arguments.folder.join(path)).collect();
    if let Some(error) = fresh_files::clash(&paths) {
        return terminal.refuse(error);
    }
    fresh_files::write(&paths, files.iter().map(|&(_, text)| text))?;
    fresh_files::announce(&paths, terminal);
    Ok(Status::Passed)
}
