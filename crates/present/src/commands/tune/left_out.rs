//! The variants that `tune` did not search.

use aggro_data::{Code, Diagnostic};
use aggro_runner::play::Summary;
use aggro_runner::printable::listed;
use aggro_runner::study::tune::{Goal, LeftOut};
use serde_json::{Value, json};

use crate::words;

/// Whether a variant passes with the answer; `None` if there is no answer.
fn passes(variant: &LeftOut) -> Option<bool> {
    variant.with_answer.as_ref().map(|played| played.as_ref().is_ok_and(Summary::passed))
}

/// `answer` is what to call the answer, such as `the answer`.
pub(super) fn sentence(goal: &Goal, left_out: &[LeftOut], answer: &str) -> Option<String> {
    if goal.variants.len() > 1 {
        return Some(format!("The search played every variant: {}.", listed(&goal.variants, goal.variants.len())));
    }
    let names = |wanted: Option<bool>| {
        let names: Vec<_> = left_out.iter().filter(|it| passes(it) == wanted).map(|it| &it.name).collect();
        (!names.is_empty()).then(|| listed(&names, names.len()))
    };
    let answer = answer.replacen("the", "The", 1);
    let parts = [
        names(None).map(|names| format!(" It left out {names}.")),
        names(Some(true)).map(|names| format!(" {answer} passes in {names} too.")),
        names(Some(false)).map(|names| format!(" {answer} fails in {names}.")),
    ];
    let parts: String = parts.into_iter().flatten().collect();
    (!parts.is_empty()).then(|| format!("The search played only the variant {}.{parts}", goal.space.variant))
}

pub(super) fn json(left_out: &[LeftOut]) -> Value {
    left_out.iter().map(|variant| json!({"name": variant.name, "passed": passes(variant)})).collect()
}

pub(super) fn warnings(left_out: &[LeftOut], answer: &str) -> impl Iterator<Item = Diagnostic> {
    left_out.iter().filter_map(move |LeftOut { name, with_answer }| {
        let cause = match with_answer.as_ref()? {
            Ok(summary) if summary.passed() => return None,
            Ok(summary) => {
                let failed = summary.expectations.iter().filter(|verdict| !verdict.passed());
                let failed: Vec<_> = failed.map(|verdict| format!("`{}`", verdict.name)).collect();
                format!("fails {}", listed(&failed, failed.len()))
            }
            Err(halt) => format!("cannot be played: {}", words::halt(halt).first()?.message),
        };
        let warning =
            Diagnostic::warning(Code::FailsVariant, None, format!("with {answer}, the variant {name} {cause}"));
        Some(warning.help("to search for a value that suits every variant, add --all-variants"))
    })
}
