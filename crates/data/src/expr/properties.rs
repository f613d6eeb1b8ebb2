//! The type of each property, which is what follows a dot.

use aggro_rules::director::{Phase, Shortage};
use aggro_sim::encounter::DirectorId;
use aggro_sim::expr::{Cond, Keyword, Num, Who, Word};
use aggro_sim::words::{Aggro, State, Worded};

use super::typed::Typed;
use crate::cast::Sides;
use crate::schema::{ActorProperty, DirectorProperty};

pub(super) fn of_director<'t>(property: DirectorProperty, director: DirectorId) -> Typed<'t> {
    match property {
        DirectorProperty::Phase => Typed::Word(Word::Phase(director), choices(Keyword::Phase, |_| true)),
        DirectorProperty::WaitingFor => Typed::Word(Word::WaitingFor(director), choices(Keyword::Shortage, |_| true)),
        DirectorProperty::Number(number) => Typed::Num(Num::OfDirector(number, director)),
    }
}

pub(super) fn of_actor<'t>(property: ActorProperty, who: Who, sides: Sides) -> Typed<'t> {
    match property {
        ActorProperty::Target => Typed::Who(Who::TargetOf(who.into()), sides.opposite()),
        ActorProperty::Moving => Typed::Cond(Cond::Moving(who)),
        ActorProperty::State => Typed::Word(Word::State(who), choices(Keyword::State, |state| can_be(state, sides))),
        ActorProperty::Aggro => Typed::Word(Word::Aggro(who), choices(Keyword::Aggro, |_| true)),
        ActorProperty::Number(number) => Typed::Num(Num::OfActor(number, who)),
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
