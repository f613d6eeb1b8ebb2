//! What a probe has looked at, and what it has not. Finding no exploit means only as much as this says.

use aggro_data::{Code, Diagnostic};
use aggro_runner::printable::listed;
use aggro_runner::study::probe::Probing;
use aggro_runner::study::probe::tactic::Family;

use crate::words::plural;

/// Each family, with its name and with what keeps a scenario from having any tactic of it.
const FAMILIES: [(Family, &str, &str); 6] = [
    (Family::Post, "posts", "nobody can walk"),
    (Family::StepOff, "stepping off", "there is no ledge, cover or cast to use"),
    (Family::Loop, "loops", "there is no room, or nobody can walk"),
    (Family::HoldBack, "holding back", "no free member has an ability"),
    (Family::Wait, "waiting", "there is no later time to start at"),
    (Family::Rush, "rushing", "nobody has a route, or a choice of targets"),
];

pub(crate) fn sentences(probing: &Probing) -> Vec<String> {
    let (effort, mut sentences) = (&probing.effort, Vec::new());
    let mut signs: Vec<_> = probing.signs.iter().map(|sign| &sign.name).collect();
    signs.dedup();
    if probing.exploits.is_empty() && !signs.is_empty() {
        sentences.push(format!("It looked for {}. Finding none is no proof.", listed(&signs, signs.len())));
    }
    if !probing.allowed.is_empty() {
        sentences.push(format!("Allowed, and not looked for: {}.", listed(&probing.allowed, probing.allowed.len())));
    }
    if !signs.is_empty() {
        sentences.push(tried(probing));
    }
    if effort.ran_out_of_work && probing.is_whole {
        sentences
            .push("That is as many as some seconds allow in this fight. For a longer search, give --tries.".to_owned());
    }
    let others = probing.scenario.document.variants().iter().filter(|&name| *name != probing.variant().name);
    let others: Vec<_> = others.collect();
    if !others.is_empty() {
        let (name, others) = (&probing.variant().name, listed(&others, others.len()));
        sentences.push(format!("It played only the variant {name}, and left out {others}."));
    }
    sentences
}

fn tried(Probing { effort, .. }: &Probing) -> String {
    let (tried, untried): (Vec<_>, Vec<_>) = FAMILIES.iter().partition(|(family, ..)| effort.families.contains(family));
    let ways = plural(effort.tries, "way");
    let names: Vec<_> = tried.iter().map(|&&(_, name, _)| name).collect();
    let mut sentence =
        format!("Tried {ways} of playing{}{}.", if names.is_empty() { "" } else { ": " }, names.join(", "));
    if !untried.is_empty() {
        let with_reason = |&&(family, name, lack): &&(Family, &str, &str)| {
            format!("{name} ({})", if effort.possible.contains(&family) { "the search ended first" } else { lack })
        };
        sentence += &format!(" Not tried: {}.", Vec::from_iter(untried.iter().map(with_reason)).join(", "));
    }
    sentence
}

pub(super) fn nothing_won(probing: &Probing) -> bool {
    probing.honest.tally.wins == 0 && !probing.effort.has_won && probing.effort.tries > 0
}

pub(crate) fn warnings(probing: &Probing) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    if nothing_won(probing) {
        let warning = Diagnostic::warning(Code::NothingWins, None, "no way of playing won, so none could show a sign");
        warnings.push(
            warning.help("if the party is meant to be able to win, say what a win is with `probe: (win: \"..\")`"),
        );
    }
    for sign in &probing.unconfirmed {
        let message = format!("some ways of playing showed `{sign}` on a few runs, but not on the fresh ones");
        warnings.push(
            Diagnostic::warning(Code::Unconfirmed, None, message)
                .help("the fight may be near to an exploit; for a longer search, give --tries"),
        );
    }
    warnings
}
