//! An `Event` whose tag the director does not listen for, which is most likely a misspelling.

use super::Subject;
use crate::diagnostic::{Code, Problem, Problems};
use crate::schema::{Input, IntensityEvent};

pub(super) fn check(subject: &Subject, problems: &mut Problems) {
    let Some(scenario) = subject.scenario.as_ref().map(|scenario| scenario.record) else { return };
    let lines = scenario.lines().filter(|line| line.enabled);
    for (line, effects) in lines.flat_map(|line| line.effects.with_sequels().map(move |effects| (line, effects))) {
        let (Some(Input::Event(tag)), Some(who)) = (effects.input.as_deref(), &line.who) else { continue };
        let key =
            scenario.directors.iter().find(|(name, _)| name.value == who.value).and_then(|(_, used)| used.def.as_ref());
        let Some(director) = key.and_then(|key| subject.catalog.directors.get(key.0.as_str())) else { continue };
        let sources = director.intensity.sources.iter();
        let heard =
            sources.filter_map(|source| if let IntensityEvent::Tagged(tag) = &source.event { Some(tag) } else { None });
        let heard: Vec<_> = heard.chain(&director.pacing.relax_ends_on_progress).map(|tag| tag.as_str()).collect();
        if !heard.contains(&tag.as_str()) {
            let problem = Problem::warning(
                Code::UnheardEvent,
                tag.span,
                format!("`{}` does not listen for `{}`", who.value, tag.value),
            );
            problems
                .add(problem.help("use it in a `Tagged` source or in `relax_ends_on_progress`").suggest(tag, heard));
        }
    }
}
