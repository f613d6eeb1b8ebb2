//! The type of each property, which is what follows a dot.

use aggro_rules::director::{Phase, Shortage};
use aggro_sim::encounter::DirectorId;
use aggro_sim::expr::{ActorNumber, Cond, Keyword, Num, Who, Word};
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
        ActorProperty::Number(number) => {
            Typed::Num(Num::OfActor(if sides.creature { number } else { number.of_member() }, who))
        }
    }
}

pub(super) const NO_TABLE: &str = "only a creature with a `profile` or a `perception` keeps a table of members";

/// Why an actor of these `sides` never has any of a property, if that is so. `is_sighted` is whether a recording has
/// `saw_target` rows for it.
pub(super) fn why_never(property: ActorProperty, sides: Sides, is_sighted: bool) -> Option<&'static str> {
    use ActorNumber::{Entries, Evades, Evictions, Mismatches, Switches};
    match property {
        ActorProperty::Aggro | ActorProperty::Number(Entries | Evades | Evictions | Mismatches | Switches)
            if !sides.creature =>
        {
            Some("this is a creature's property, so name a creature and not a party member")
        }
        ActorProperty::Number(Evades | Evictions) if !sides.with_table => {
            Some("only a creature with a `profile` evades, or evicts members")
        }
        ActorProperty::Number(Entries) if !sides.with_table && !sides.perceiver => Some(NO_TABLE),
        ActorProperty::Number(Mismatches) if !is_sighted => {
            Some("nothing is compared, because no `saw_target` row of a `recording` is about this creature")
        }
        _ => None,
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
