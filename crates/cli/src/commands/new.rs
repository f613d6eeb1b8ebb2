//! `aggro new`.

use std::path::PathBuf;

use aggro_present::commands::new::present;
use aggro_runner::store::new_scenario::NewScenario;
use clap::{Args, ValueEnum};

use crate::terminal::{Finished, Terminal};

#[derive(Args)]
pub(crate) struct Arguments {
    /// The folder to write to; nothing in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Which starter
    #[arg(long, value_enum, default_value_t = Template::Boss)]
    template: Template,
}

#[derive(Clone, Copy, ValueEnum)]
enum Template {
    Boss,
    Dungeon,
    Journey,
}

macro_rules! files {
    ($template:literal: $($path:literal),*) => {
        &[$(($path, include_str!(concat!("../../templates/", $template, "/", $path)))),*]
    };
}

/// Each file's path and text. The scenario is first.
fn files(template: Template) -> &'static [(&'static str, &'static str)] {
    match template {
        Template::Dungeon => {
            files!("dungeon": "dungeon.ron", "data/directors/pace.ron", "data/wave_tables/undead.ron", "data/token_pools/heavy.ron", "data/threat_profiles/undead.ron", "data/archetypes/cast.ron")
        }
        Template::Journey => files!("journey": "journey.ron", "data/archetypes/cast.ron"),
        Template::Boss => files!("boss": "boss.ron", "data/threat_profiles/boss.ron", "data/archetypes/cast.ron"),
    }
}

pub(super) fn execute(arguments: &Arguments, terminal: &mut Terminal) -> Finished {
    let files = files(arguments.template);
    let scenario = NewScenario::at(files.iter().map(|(path, _)| arguments.folder.join(path)).collect())?;
    let drafts = scenario.draft(files.iter().map(|&(_, text)| text))?;
    terminal.deliver(present(&scenario, terminal.forms()), drafts)
}
