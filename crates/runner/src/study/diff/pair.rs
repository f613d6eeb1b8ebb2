//! Loading a scenario with and without a change, and listing the fields that differ.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use aggro_data::files::Files;
use aggro_data::order::{Gather, Order};
use aggro_data::{Diagnostic, Document, Former, Loaded, Location, Override};

use crate::play::load::{self, Settings, Variant};
use crate::play::repeats::VariantDiagnostics;

/// What is being tried: the folders of `--with`, and the values of `--with-set`.
pub struct Change {
    pub folders: Vec<PathBuf>,
    pub overrides: Vec<Override>,
}

/// A field of a record, or a path into a scenario. `after` is `None` if the change removes it.
#[derive(Clone, PartialEq)]
pub struct ChangedField {
    pub path: String,
    /// The values before the change. There are several if the path names a group whose values differ.
    pub before: Vec<Former>,
    pub after: Option<String>,
    pub set_at: Option<Location>,
}

/// A scenario as it is and as the change leaves it.
pub(super) struct Pair {
    pub(super) variants: Vec<[Variant; 2]>,
    pub(super) fields: Vec<ChangedField>,
    /// The patches that name something that this scenario does not have.
    pub(super) passed_over: Vec<Diagnostic>,
    /// The files that either side reads.
    pub(super) inputs: Vec<PathBuf>,
}

impl Pair {
    pub(super) fn load(files: &Arc<dyn Files>, file: &Path, settings: &Settings, change: &Change) -> Loaded<Self> {
        let before = Document::open(files.clone(), file, &settings.data);
        let after = Document::open_with_mods(files.clone(), file, &settings.data, &change.folders);
        let mut passed_over = after.passed_over();
        let (mut variants, mut found, mut fields) = (Vec::new(), VariantDiagnostics::default(), Vec::new());
        // The scenario field that each `--with-set` changes, by its index, taken from the first variant that it applies
        // to.
        let mut own_fields = BTreeMap::new();
        for name in settings.variants_of(&before) {
            // The mod is among the data, so that a printed `explain` command loads it too.
            let mut changed = Settings { data: [&settings.data[..], &change.folders].concat(), ..settings.clone() };
            for (index, setting) in change.overrides.iter().enumerate() {
                match after.misses(name, &changed.overrides, setting) {
                    Some(miss) => passed_over.push(miss),
                    None => {
                        changed.overrides.push(setting.clone());
                        own_fields.entry(index).or_insert_with(|| own_field(&before, name, settings, setting));
                    }
                }
            }
            if variants.is_empty() {
                fields = changed_fields([(&before, settings), (&after, &changed)], name);
            }
            let [old, new] =
                [load::build(&before, name.clone(), settings), load::build(&after, name.clone(), &changed)];
            variants.push(old.value.zip(new.value).map(|(old, new)| [old, new]));
            found.add(name, [old.diagnostics, new.diagnostics].concat());
        }
        fields.extend(own_fields.into_values().flatten());
        let variants = variants.into_iter().collect::<Option<_>>();
        let inputs = after.files(&[&settings.overrides[..], &change.overrides].concat());
        let inputs = [before.files(&settings.overrides), inputs].concat();
        let pair = |variants| Self { variants, fields, passed_over, inputs };
        Loaded { value: variants.map(pair), diagnostics: found.into_diagnostics() }
    }
}

/// Describes what `setting` changes in the scenario file itself. It returns `None` for a path into a record, which
/// `changed_fields` covers.
fn own_field(before: &Document, variant: &str, settings: &Settings, setting: &Override) -> Option<ChangedField> {
    let (path, value) = setting.text.split_once('=')?;
    let is_in_record = path.split('.').next().is_some_and(|first| first.contains(':'));
    (!is_in_record).then(|| ChangedField {
        path: path.to_owned(),
        before: before.replaced_by(variant, &settings.overrides, setting),
        after: Some(before.as_in_a_file(path, value)),
        set_at: None,
    })
}

fn changed_fields(sides: [(&Document, &Settings); 2], variant: &str) -> Vec<ChangedField> {
    let [before, mut after] = sides.map(|(document, settings)| {
        let records = document.records(variant, &settings.overrides).into_iter();
        let fields = records.flat_map(|record| {
            let lines = record.lines.into_iter().filter_map(|line| Some((line.field?, line.set_at)));
            lines.map(move |((path, value), set_at)| {
                ((record.registry.folder(), format!("{}.{path}", record.key)), (value, set_at))
            })
        });
        fields.gather::<BTreeMap<_, _>>()
    });
    let same =
        |one: &str, other: &str| one == other || one.parse::<f64>().is_ok_and(|number| other.parse() == Ok(number));
    let mut changed = Vec::new();
    for (key, (old, _)) in before {
        let (new, set_at) = after.remove(&key).unzip();
        if !new.as_ref().is_some_and(|new| same(&old, new)) {
            changed.push(ChangedField {
                path: key.1,
                before: vec![Former::Written(old)],
                after: new,
                set_at: set_at.flatten(),
            });
        }
    }
    changed.extend(after.into_iter().map(|((_, path), (new, set_at))| ChangedField {
        path,
        before: vec![Former::Unset],
        after: Some(new),
        set_at,
    }));
    changed.order_by(|one, other| one.path.cmp(&other.path));
    changed
}
