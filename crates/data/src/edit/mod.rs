//! Saving values: the smallest change to the files after which they load as they do now with an override.
//!
//! Where a value belongs depends on layers, `like`, groups and `extends`. So the places that it could go are tried in
//! order, and one is taken only if loading the new text gives the very same scenario and records as the override does.

mod bytes;
mod ron;
mod sheet;
mod state;

use std::ops::Range;
use std::path::PathBuf;

use self::state::State;
use crate::build::Lints;
use crate::diagnostic::{Code, Diagnostic, Problems};
use crate::document::Document;
use crate::files::Bytes;
use crate::inheritance::resolve_like;
use crate::layers::{Data, Override};
use crate::location::Span;
use crate::names::parts_of_variant;
use crate::order::Order;
use crate::paths;
use crate::schema::Registry;
use crate::sheet::heading::{Heading, Holder, Step};
use crate::sources::LARGEST_FILE;
use crate::tree::{self, Field, Node};

/// One file, as it was read and as it is to be.
#[derive(Clone)]
pub struct FileEdit {
    pub path: PathBuf,
    pub before: Bytes,
    pub after: Vec<u8>,
}

/// A stretch of a file's text, and what is to take its place. Its line breaks are LF.
struct Splice {
    range: Range<usize>,
    text: String,
}

/// A way to save one value.
struct Attempt {
    /// Any span in the file.
    file: Span,
    splices: Vec<Splice>,
}

impl Document {
    /// The edits that save `settings`, which then hold in each of `variants`. If that is one variant other than the
    /// base, the scenario's own values are saved in it.
    pub fn edits(&self, variants: &[String], settings: &[Override]) -> Result<Vec<FileEdit>, Vec<Diagnostic>> {
        let (mut document, mut edits) = (self.clone(), Vec::<FileEdit>::new());
        for setting in settings {
            let Some((edit, edited)) = document.edit(variants, setting).map_err(|error| vec![*error])? else {
                continue;
            };
            document = edited;
            match edits.iter_mut().find(|earlier| earlier.path == edit.path) {
                Some(earlier) => earlier.after = edit.after,
                None => edits.push(edit),
            }
        }
        let loads = variants.iter().flat_map(|variant| document.build(variant, &[], Lints::Off).diagnostics);
        let errors: Vec<_> = loads.filter(Diagnostic::is_error).collect();
        if errors.is_empty() { Ok(edits) } else { Err(errors) }
    }

    /// `None` if the files have that value already.
    fn edit(&self, variants: &[String], setting: &Override) -> Result<Option<(FileEdit, Self)>, Box<Diagnostic>> {
        let overrides = std::slice::from_ref(setting);
        let states = |document: &Self, overrides| -> Vec<_> {
            variants.iter().map(|variant| State::of(document.layered(variant, overrides))).collect()
        };
        let refusal = |help: String| {
            Box::new(Diagnostic::error(Code::BadPath, None, format!("`{}` cannot be saved", setting.text)).help(help))
        };
        let Some(wanted) = states(self, overrides).into_iter().collect::<Option<Vec<_>>>() else {
            return Err(refusal("it does not load without the other --set values; save those first".to_owned()));
        };
        let first_miss = |document: &Self| {
            states(document, &[]).iter().zip(&wanted).position(|(state, wanted)| state.as_ref() != Some(wanted))
        };
        if first_miss(self).is_none() {
            return Ok(None);
        }
        let (data, scenario) = self.layered(&variants[0], overrides);
        let variant = parts_of_variant(&variants[0]).last().filter(|_| variants.len() == 1);
        let mut missed_in = None;
        for attempt in scenario
            .and_then(|scenario| Saver::new(&data, scenario.span, setting, variant))
            .iter()
            .flat_map(Saver::attempts)
        {
            let Some(edit) = attempt.carry_out(&data) else { continue };
            let edited = self.with_file(&edit.path, edit.after.clone());
            match first_miss(&edited) {
                None => return Ok(Some((edit, edited))),
                miss => missed_in = miss.filter(|&index| index > 0),
            }
        }
        Err(refusal(match missed_in {
            Some(index) => {
                format!("the variant {} sets that value itself, so change it there by hand", variants[index])
            }
            None => "no change to one file has the same effect, so make the change by hand".to_owned(),
        }))
    }
}

impl Attempt {
    fn carry_out(self, data: &Data) -> Option<FileEdit> {
        let source = data.sources.source(self.file);
        let path = source.path.clone()?;
        let before = data.sources.files().read(&path, LARGEST_FILE + 1).ok()?;
        Some(FileEdit { after: bytes::spliced(&before, &source.text, self.splices), path, before })
    }
}

/// Finds the ways to save one override.
struct Saver<'a> {
    /// With the override applied.
    data: &'a Data,
    /// The scenario's own file, as it was written.
    scenario: Node,
    variant: Option<&'a str>,
    path: Field,
}

impl<'a> Saver<'a> {
    fn new(data: &'a Data, scenario: Span, setting: &Override, variant: Option<&'a str>) -> Option<Self> {
        let (path, value) = setting.text.split_once('=')?;
        let span = Span::default();
        let node = paths::read_value(path, value, span, &data.registries, &mut Problems::default())?;
        let path = Field { name: path.trim().to_owned(), span, node };
        let scenario = tree::parse(data.sources.text(scenario), scenario, &mut Problems::default())?;
        Some(Self { data, scenario, variant, path })
    }

    /// The best first.
    fn attempts(&self) -> Vec<Attempt> {
        let registries = &self.data.registries;
        let record = paths::find_key(&self.path, registries, &mut Problems::default()).flatten();
        let record =
            record.filter(|(registry, key, _)| registries.get(*registry, key).is_some_and(|it| !it.span.is_built_in()));
        let mut all = Vec::new();
        match record {
            Some((registry, key, rest)) => {
                all.extend(self.in_place(|span| self.data.sources.source(span).layout.is_none()));
                all.extend(self.in_record(registry, &key, rest));
            }
            None => {
                let variants = self.scenario.get("variants");
                let own = self.variant.map_or(Some(&self.scenario), |name| variants?.get(name));
                all.extend(self.in_place(|span| own.is_some_and(|own| own.span.contains(span))));
            }
        }
        all.extend(self.in_scenario());
        all
    }

    /// Where the values that the override replaced were written; `None` for each that was not.
    fn replaced(&self) -> impl Iterator<Item = Option<Span>> {
        let replaced = self.data.replaced.iter().flat_map(|(_, nodes)| nodes);
        replaced.map(|node| node.as_ref().map(|node| Span { layer: 0, ..node.span }))
    }

    /// Replaces the values where they stand, if they all do so in one file, at places that `may_change`.
    fn in_place(&self, may_change: impl Fn(Span) -> bool) -> Option<Attempt> {
        let mut spans: Vec<_> = self.replaced().collect::<Option<_>>()?;
        spans.order();
        spans.dedup();
        let file = *spans.first()?;
        let splices =
            spans.iter().map(|span| Splice { range: span.range(), text: self.path.node.to_string() }).collect();
        spans.iter().all(|&span| span.source == file.source && may_change(span)).then_some(Attempt { file, splices })
    }

    /// In the file that wrote the value, then in the record's definition, and then in each patch from the last.
    fn in_record(&self, registry: Registry, key: &str, rest: &str) -> Vec<Attempt> {
        let Data { registries, sources, written, .. } = self.data;
        let (Some(record), Ok(heading)) =
            (registries.get(registry, key), Heading::read(rest, Span::default(), registry.info()))
        else {
            return Vec::new();
        };
        let wanted = resolve_like(registries, record, &mut Problems::default());
        let is_its =
            |(its, layer): &&(Registry, Node)| *its == registry && layer.get("id").and_then(Node::text) == Some(key);
        let mut layers: Vec<_> = written.iter().filter(is_its).map(|(_, layer)| layer).collect();
        layers.get_mut(1..).unwrap_or_default().reverse();
        layers.order_by_key(|layer| self.replaced().flatten().all(|span| span.source != layer.span.source));
        let attempt = |layer: &Node| {
            let source = sources.source(layer.span);
            let splices = match source.layout {
                Some(_) => sheet::put(&source.text, layer.span, registry, &heading.steps, &wanted)?,
                None => ron::put(&source.text, layer, &heading.steps, &wanted)?,
            };
            Some(Attempt { file: layer.span, splices })
        };
        layers.into_iter().filter_map(attempt).collect()
    }

    /// In `set`, or in the variant. Paths apply in order, so one that is there already may have to move to the end.
    fn in_scenario(&self) -> Vec<Attempt> {
        let step = |name: &str, within| Step { name: name.to_owned(), within };
        let mut steps = match self.variant {
            Some(name) => vec![step("variants", Holder::Record), step(name, Holder::Map)],
            None => vec![step("set", Holder::Record)],
        };
        let text = &self.data.sources.source(self.scenario.span).text;
        let moved = ron::at(&self.scenario, &steps).and_then(|paths| ron::move_to_end(text, paths, &self.path));
        steps.push(step(&self.path.name, Holder::Map));
        let wanted = ron::nested(&steps, self.path.node.clone());
        let ways = ron::put(text, &self.scenario, &steps, &wanted).into_iter().chain(moved);
        ways.map(|splices| Attempt { file: self.scenario.span, splices }).collect()
    }
}
