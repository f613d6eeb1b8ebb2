//! `aggro new`.

use aggro_data::Diagnostic;
use aggro_runner::internal::files::Draft;

use crate::arguments::{New, Template};
use crate::terminal::{Finished, Status, Terminal};
use crate::words::{argument, command};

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

pub fn new(arguments: &New, terminal: &mut Terminal) -> Finished {
    let files = files(arguments.template);
    let paths: Vec<_> = files.iter().map(|(path, _)| arguments.folder.join(path)).collect();
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        let error =
            Diagnostic::error("exists", None, format!("{} exists already, so nothing was written", taken.display()));
        return terminal.refuse(error.help("choose another folder"));
    }
    let drafts = paths.iter().zip(files).map(|(path, (_, text))| Draft::holding(path.clone(), text.as_bytes()));
    drafts.collect::<Result<Vec<_>, _>>()?.into_iter().try_for_each(Draft::keep)?;

    paths.iter().for_each(|path| terminal.say(format!("Wrote {}", path.display())));
    terminal.say(format!("Run it with: {}", command(["run", &argument(&paths[0])])));
    terminal.field("scenario", || paths[0].to_string_lossy().into());
    terminal.field("files", || paths.iter().map(|path| path.to_string_lossy()).collect());
    Ok(Status::Passed)
}
