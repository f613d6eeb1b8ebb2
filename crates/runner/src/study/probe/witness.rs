//! The scenario that is written for an exploit. It plays the tactic, and fails for as long as that works.

use std::ops::Range;
use std::path::Path;

use aggro_data::{Amendment, Document, Heir, ron_text};

use super::signs::{Sign, Win};
use super::tally::USUALLY;
use crate::play::load::{Settings, Variant};

pub(super) struct Witnesses<'a> {
    /// The scenario that is probed, as it was opened.
    pub(super) document: &'a Document,
    pub(super) settings: &'a Settings,
    pub(super) win: &'a Win,
    pub(super) runs: Range<u64>,
}

impl Witnesses<'_> {
    /// `way_to` spells a path as seen from the folder that the file is for.
    pub(super) fn text(&self, amendment: &Amendment, sign: &Sign, way_to: &dyn Fn(&Path) -> String) -> String {
        let runs = self.runs.end - self.runs.start;
        let seed = self.settings.seed.map(|seed| ("seed", seed.to_string()));
        let name = ron_text(&format!("no_{}", sign.name.replace('-', "_")));
        let fails = ron_text(&format!("not ({})", sign.condition(self.win)));
        let in_runs = if runs > 1 { format!(", in_runs: {USUALLY}") } else { String::new() };
        let heir = Heir {
            about: format!("An exploit that aggro probe found: {}. The expectation fails while it works.", sign.name),
            fields: seed.into_iter().chain([("runs", runs.to_string())]).collect(),
            amendment,
            measures: sign.limits.iter().map(|it| (it.gauge.name_in_a_file().to_owned(), it.gauge.measure())).collect(),
            expectation: format!("(name: {name}, at_end: {fails}{in_runs})"),
        };
        self.document.text_of_heir(self.settings.variant_name(), &self.settings.overrides, &heir, way_to)
    }

    /// The same scenario without writing it, so that what is confirmed is what will be written.
    pub(super) fn unsaved(&self, amendment: &Amendment, sign: &Sign) -> UnsavedExploit {
        UnsavedExploit(self.text(amendment, sign, &|path| path.to_string_lossy().into_owned()))
    }
}

/// An exploit's scenario, which is in no file.
#[derive(Clone)]
pub struct UnsavedExploit(String);

impl UnsavedExploit {
    /// `parent` is the scenario that was probed, which may have been opened again since.
    pub fn open(&self, parent: &Document) -> Document {
        parent.open_unsaved(Path::new(Variant::UNSAVED_EXPLOIT), self.0.clone())
    }
}
