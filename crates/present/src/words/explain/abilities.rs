//! Why each of an actor's abilities is or is not used.

use aggro_sim::encounter::{Ability, ActorId, Selector};
use aggro_sim::fight::Fight;
use aggro_sim::reasons::{Obstacle, Unfitness};
use aggro_sim::words::Worded;

use super::{blocks, distance, duration, indented, spell};
use crate::words::{Align, columns, plural};

/// How one ability stands at the end of a tick.
pub(crate) struct Standing<'e> {
    pub(crate) name: &'e str,
    /// How often the actor has started it.
    pub(crate) uses: u64,
    /// A word for programs, which is promised.
    pub(crate) status: &'static str,
    pub(crate) text: String,
}

/// In order of priority.
pub(crate) fn standings<'e>(id: ActorId, fight: &Fight<'e>) -> Vec<Standing<'e>> {
    let (actor, mut first_ready) = (fight.actor(id), None);
    let standing = |(index, ability): (usize, &Ability)| {
        let name = fight.encounter().ability_names[ability.name].as_str();
        let (status, text) = match (fight.obstacle(id, index), first_ready) {
            (Some(why), _) => obstacle(why, id, ability, fight),
            (None, Some(earlier)) => ("outranked", format!("could be used, but `{earlier}` comes first")),
            (None, None) => {
                first_ready = Some(name);
                ("ready", "is next, as things stand".to_owned())
            }
        };
        Standing { name, uses: actor.uses(Some(ability.name)), status, text }
    };
    actor.kind.abilities.iter().enumerate().map(standing).collect()
}

pub(super) fn table(id: ActorId, fight: &Fight) -> Vec<String> {
    let row = |Standing { name, uses, text, .. }| {
        vec![name.to_owned(), if uses == 0 { "never used".to_owned() } else { plural(uses, "use") }, text]
    };
    let rows: Vec<_> = standings(id, fight).into_iter().map(row).collect();
    if rows.is_empty() {
        return Vec::new();
    }
    ["Its abilities, in order of priority:".to_owned()]
        .into_iter()
        .chain(indented(columns(rows, Align::Left)))
        .collect()
}

fn obstacle(obstacle: Obstacle, id: ActorId, ability: &Ability, fight: &Fight) -> (&'static str, String) {
    let encounter = fight.encounter();
    match obstacle {
        Obstacle::Cooldown { until } => ("cooldown", format!("is on cooldown until {}", duration(until, encounter))),
        Obstacle::WhenFails => ("when", "its `when` does not hold".to_owned()),
        Obstacle::NoRecipient if ability.on == Selector::Target => ("no_recipient", "there is no target".to_owned()),
        Obstacle::NoRecipient => ("no_recipient", "nobody that its `on` means is in the fight".to_owned()),
        Obstacle::NoToken(pool) => ("token", format!("waits for a token of {}", encounter.pools[pool].key)),
        Obstacle::Unfit(other, why) => {
            let name = spell(other, fight);
            let (status, text) = match why {
                Unfitness::WrongState => ("no_recipient", format!("{name} is {}", fight.actor(other).state.word())),
                Unfitness::OutOfRange => (
                    "range",
                    format!(
                        "{name} is {} away, beyond its range of {}",
                        distance(id, other, fight),
                        blocks(ability.range)
                    ),
                ),
                Unfitness::OutOfSight => ("sight", format!("{name} is out of sight")),
                Unfitness::OutsideArc => ("arc", format!("{name} is outside its `arc`")),
                Unfitness::WhenFails => ("when", format!("its `when` does not hold for {name}")),
            };
            let is_one_of_several = matches!(ability.on, Selector::Among(..));
            (status, if is_one_of_several { format!("nobody is fit for it: {text}") } else { text })
        }
    }
}
