//! Variants and scenarios share files, so each of them finds the same faults. Each fault is to be reported once.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use aggro_data::Diagnostic;

use crate::printable::listed;

/// The key by which diagnostics are deduplicated: the file, line and column, and the message. The file is named by its
/// identity, so that two paths to one file give the same key.
pub type Identity = (Option<(PathBuf, usize, usize)>, String);

pub fn identity(diagnostic: &Diagnostic) -> Identity {
    let place = diagnostic.at.as_ref().map(|at| (at.file_identity().to_owned(), at.line(), at.column()));
    (place, diagnostic.message.clone())
}

/// Keeps the first of each.
pub fn drop_repeats(diagnostics: &mut Vec<Diagnostic>) {
    let mut seen = BTreeSet::new();
    diagnostics.retain(|diagnostic| seen.insert(identity(diagnostic)));
}

/// The diagnostics of a scenario's variants, each with the variants that it is true of.
#[derive(Default)]
pub(crate) struct VariantDiagnostics<'a> {
    found: Vec<(Diagnostic, Vec<&'a str>)>,
    places: BTreeMap<Identity, usize>,
    variants: usize,
}

impl<'a> VariantDiagnostics<'a> {
    /// Call it once for each variant.
    pub(crate) fn add(&mut self, variant: &'a str, diagnostics: Vec<Diagnostic>) {
        self.variants += 1;
        for diagnostic in diagnostics {
            let place = *self.places.entry(identity(&diagnostic)).or_insert(self.found.len());
            if place == self.found.len() {
                self.found.push((diagnostic, Vec::new()));
            }
            let variants = &mut self.found[place].1;
            if variants.last() != Some(&variant) {
                variants.push(variant);
            }
        }
    }

    /// A warning that is true of only some variants names them. A variant with an error is not looked at for warnings,
    /// so nothing is named then.
    pub(crate) fn into_diagnostics(self) -> Vec<Diagnostic> {
        let is_sound = !self.found.iter().any(|(diagnostic, _)| diagnostic.is_error());
        let with_names = |(mut diagnostic, variants): (Diagnostic, Vec<&str>)| {
            if is_sound && variants.len() < self.variants {
                diagnostic.message += &format!(" (in {})", listed(&variants, variants.len()));
            }
            diagnostic
        };
        self.found.into_iter().map(with_names).collect()
    }
}
