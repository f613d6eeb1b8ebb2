//! What may follow a dot.

use aggro_rules::director::{Phase, Shortage};
use aggro_sim::expr::{ActorNumber, Cond, DirectorNumber, Keyword, Num, Who, Word};
use aggro_sim::words::{Aggro, State, Worded};

use super::check::{Checker, Sides, Typed};
use super::parse::Ast;
use crate::diagnostic::Problem;

const ACTOR_NUMBERS: &[(&str, ActorNumber)] = &[
    ("health", ActorNumber::Health),
    ("health_share", ActorNumber::HealthShare),
    ("x", ActorNumber::X),
    ("y", ActorNumber::Y),
    ("wounds", ActorNumber::Wounds),
    ("entries", ActorNumber::Entries),
    ("damage_dealt", ActorNumber::DamageDealt),
    ("damage_taken", ActorNumber::DamageTaken),
    ("healing_done", ActorNumber::HealingDone),
    ("downs", ActorNumber::Downs),
    ("evades", ActorNumber::Evades),
    ("evictions", ActorNumber::Evictions),
    ("switches", ActorNumber::Switches),
    ("mismatches", ActorNumber::Mismatches),
];

const DIRECTOR_NUMBERS: &[(&str, DirectorNumber)] = &[
    ("intensity", DirectorNumber::Intensity),
    ("alive", DirectorNumber::Alive),
    ("wanted", DirectorNumber::Wanted),
    ("budget", DirectorNumber::Budget),
    ("spawned", DirectorNumber::Spawned),
    ("peaks", DirectorNumber::Peaks),
];

impl Checker<'_> {
    pub(super) fn property<'t>(&mut self, owner: &Ast, name: &str, whole: &Ast) -> Option<Typed<'t>> {
        let typed = self.typed(owner)?;
        if let Typed::Director(director) = typed {
            return Some(match name {
                "phase" => Typed::Word(Word::Phase(director), choices(Keyword::Phase, |_| true)),
                "waiting_for" => Typed::Word(Word::WaitingFor(director), choices(Keyword::Shortage, |_| true)),
                _ => {
                    let number =
                        self.look_up("a director", name, whole, DIRECTOR_NUMBERS, &["phase", "waiting_for"])?;
                    Typed::Num(Num::OfDirector(number, director))
                }
            });
        }
        let (who, sides) = self.as_who(owner, typed)?;
        Some(match name {
            "target" => Typed::Who(Who::TargetOf(who.into()), sides.opposite()),
            "moving" => Typed::Cond(Cond::Moving(who)),
            "state" => Typed::Word(Word::State(who), choices(Keyword::State, |state| can_be(state, sides))),
            "aggro" => Typed::Word(Word::Aggro(who), choices(Keyword::Aggro, |_| true)),
            _ => {
                let number =
                    self.look_up("an actor", name, whole, ACTOR_NUMBERS, &["target", "moving", "state", "aggro"])?;
                Typed::Num(Num::OfActor(number, who))
            }
        })
    }

    fn look_up<T: Copy>(
        &mut self,
        owner: &str,
        name: &str,
        whole: &Ast,
        numbers: &[(&str, T)],
        others: &[&str],
    ) -> Option<T> {
        numbers.iter().find(|(known, _)| *known == name).map(|&(_, number)| number).or_else(|| {
            let span = self.span(whole.at.end - name.len()..whole.at.end);
            let problem = Problem::error("unknown-name", span, format!("{owner} has no property `{name}`"));
            self.problems
                .fail(problem.suggest(name, others.iter().copied().chain(numbers.iter().map(|(known, _)| *known))))
        })
    }
}

pub(super) fn is_keyword(name: &str) -> bool {
    fn among<T: Worded>(name: &str) -> bool {
        T::WORDS.iter().any(|(_, word)| *word == name)
    }
    among::<State>(name) || among::<Aggro>(name) || among::<Phase>(name) || among::<Shortage>(name)
}

fn choices<T: Worded>(keyword: fn(T) -> Keyword, possible: impl Fn(T) -> bool) -> Vec<(Keyword, &'static str)> {
    T::WORDS.iter().filter(|(value, _)| possible(*value)).map(|&(value, word)| (keyword(value), word)).collect()
}

fn can_be(state: State, sides: Sides) -> bool {
    match state {
        State::Down | State::Gone => true,
        State::Standing => sides.member,
        _ => sides.creature,
    }
}
