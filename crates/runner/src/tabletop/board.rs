//! Who is at the table, and how they stand to each other.

use aggro_rules::Member;
use aggro_rules::journey::{Choice, Deed, Facts, Perception, Tally};

use super::{Mistake, Reply, Step};

/// The most characters, and also the most creatures, on a board. It is the limit of a scenario's party.
pub(super) const MOST: usize = aggro_data::limits::MEMBERS.max;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Board {
    pub characters: Vec<Character>,
    pub creatures: Vec<Creature>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    pub name: String,
    pub tally: Tally,
    pub wounds: u32,
    pub life: Presence,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Creature {
    pub family: String,
    /// 0 for the only one of its name.
    pub number: usize,
    pub perception: Perception,
    pub life: Presence,
    pub choice: Option<Choice>,
    /// How each character stands to this creature, in the order of `Board::characters`.
    relations: Vec<Relation>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Relation {
    near: bool,
    behind: bool,
    moved: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    Up,
    Down,
    Gone,
}

impl Creature {
    pub fn name(&self) -> String {
        if self.number == 0 { self.family.clone() } else { format!("{}#{}", self.family, self.number) }
    }

    pub fn target(&self) -> Option<Member> {
        self.choice.map(|choice| choice.target)
    }
}

impl Board {
    /// Returns the facts from which a creature would choose its target now, one for each standing character.
    pub fn facts(&self, creature: usize) -> Vec<Facts> {
        let characters = self.characters.iter().zip(&self.creatures[creature].relations).zip(0..);
        let facts = characters.filter(|((character, _), _)| character.life == Presence::Up).map(
            |((character, relation), index)| {
                let mut facts = Facts::new(Member::new(index), character.tally.total());
                (facts.in_melee, facts.in_blind_spot, facts.moved) = (relation.near, relation.behind, relation.moved);
                (facts.wounded, facts.remoteness) = (character.wounds > 0, (!relation.near).into());
                facts
            },
        );
        facts.collect()
    }

    pub(super) fn add_character(&mut self, name: &str, gear: &[Deed]) -> Result<Reply, Mistake> {
        if self.creatures.iter().any(|creature| is_same(&creature.family, name)) {
            return Err(Mistake::new(format!("`{name}` is a creature already; expected another name")));
        }
        let known = self.characters.iter().position(|character| is_same(&character.name, name));
        let index = known.unwrap_or(self.characters.len());
        if index >= MOST {
            return Err(Mistake::new(format!("that goes past the limit of {MOST} characters")));
        }
        if known.is_none() {
            self.characters.push(Character {
                name: name.to_owned(),
                tally: Tally::default(),
                wounds: 0,
                life: Presence::Up,
            });
            self.creatures.iter_mut().for_each(|creature| creature.relations.push(Relation::default()));
        }
        let tally = &mut self.characters[index].tally;
        let before = known.map(|_| tally.total());
        gear.iter().for_each(|&deed| tally.record(deed));
        Ok(Reply::Character(index, before))
    }

    /// Adds a family of creatures, or updates the one of that name, and returns its indices. A `perception` or `count`
    /// of `None` keeps the present value.
    pub(super) fn add_creatures(
        &mut self,
        name: &str,
        perception: Option<Perception>,
        count: Option<usize>,
    ) -> Result<Vec<usize>, Mistake> {
        if self.characters.iter().any(|character| is_same(&character.name, name)) {
            return Err(Mistake::new(format!("`{name}` is a character already; expected another name")));
        }
        let mut family: Vec<_> =
            (0..self.creatures.len()).filter(|&index| is_same(&self.creatures[index].family, name)).collect();
        let (present, count) = (family.len(), count.unwrap_or(family.len().max(1)));
        if count < present {
            return Err(Mistake::new(format!(
                "there are {present} already; to take one away, write `{name}#{present} gone`"
            )));
        }
        if self.creatures.len() + count - present > MOST {
            return Err(Mistake::new(format!("that goes past the limit of {MOST} creatures")));
        }
        let first = family.first().map(|&first| &self.creatures[first]);
        let newcomer = Creature {
            family: first.map_or(name, |first| &first.family).to_owned(),
            number: 0,
            perception: first.map(|first| first.perception).unwrap_or_default(),
            life: Presence::Up,
            choice: None,
            relations: vec![Relation::default(); self.characters.len()],
        };
        family.extend((self.creatures.len()..).take(count - present));
        self.creatures.extend(std::iter::repeat_n(newcomer, count - present));
        for (&index, number) in family.iter().zip(1..) {
            let creature = &mut self.creatures[index];
            creature.number = if count > 1 { number } else { 0 };
            creature.perception = perception.unwrap_or(creature.perception);
        }
        Ok(family)
    }

    /// Applies the steps of a line to one character. Revivals are applied first, because reviving doubles the threat
    /// that the character had before this line (rule J1 in docs/rules.md).
    pub(super) fn apply(&mut self, index: usize, steps: &[Step]) -> Result<Reply, Mistake> {
        let before = self.characters[index].tally.total();
        let is_revival = |step: &&Step| matches!(step, Step::Revive(_));
        for step in steps.iter().filter(is_revival).chain(steps.iter().filter(|step| !is_revival(step))) {
            match step {
                Step::Deed(deed) => self.record(index, *deed)?,
                &Step::Revive(other) if self.characters[other].life != Presence::Down => {
                    return Err(Mistake::new(format!(
                        "{} is not down; expected someone who is",
                        self.characters[other].name
                    )));
                }
                &Step::Revive(other) => {
                    self.record(index, Deed::Revive)?;
                    self.characters[other].life = Presence::Up;
                }
                Step::Near(creatures, near) => {
                    creatures.iter().for_each(|&at| self.creatures[at].relations[index].near = *near)
                }
                Step::Behind(creatures, behind) => {
                    creatures.iter().for_each(|&at| self.creatures[at].relations[index].behind = *behind)
                }
                &Step::Wounds(wounds) => self.characters[index].wounds = wounds,
                &Step::Presence(life) => self.set_character_life(index, life),
            }
        }
        Ok(Reply::Character(index, Some(before)))
    }

    fn record(&mut self, index: usize, deed: Deed) -> Result<(), Mistake> {
        let Character { name, tally, life, .. } = &mut self.characters[index];
        if *life != Presence::Up && !deed.is_gear() {
            return Err(Mistake::new(format!("{name} is not standing; expected `{name} up` first")));
        }
        tally.record(deed);
        if matches!(deed, Deed::Move(_)) {
            self.creatures.iter_mut().for_each(|creature| creature.relations[index].moved = true);
        }
        Ok(())
    }

    fn set_character_life(&mut self, index: usize, life: Presence) {
        self.characters[index].life = life;
        for creature in self.creatures.iter_mut().filter(|_| life != Presence::Up) {
            creature.choice.take_if(|choice| choice.target.index() == index);
        }
    }

    pub(super) fn set_creature_life(&mut self, index: usize, life: Presence) {
        let creature = &mut self.creatures[index];
        creature.life = life;
        creature.choice.take_if(|_| life != Presence::Up);
    }

    /// Has each standing creature among `indices` choose a target, and returns the choices. It is a mistake if none
    /// stands.
    pub(super) fn act(&mut self, indices: &[usize]) -> Result<Vec<(usize, Option<Choice>)>, Mistake> {
        let mut actions = Vec::new();
        for &index in indices {
            let facts = self.facts(index);
            let creature = &mut self.creatures[index];
            if creature.life == Presence::Up {
                creature.choice = creature.perception.choose(creature.target(), &facts);
                creature.relations.iter_mut().for_each(|relation| relation.moved = false);
                actions.push((index, creature.choice));
            }
        }
        match indices.first().map(|&first| self.creatures[first].name()) {
            Some(name) if actions.is_empty() => {
                Err(Mistake::new(format!("{name} is not standing; expected `{name} up` first")))
            }
            _ => Ok(actions),
        }
    }

    /// Starts a new combat. Names, gear and perceptions are kept.
    pub(super) fn reset(&mut self) {
        for character in &mut self.characters {
            character.tally.end_combat();
            (character.wounds, character.life) = (0, Presence::Up);
        }
        for creature in &mut self.creatures {
            creature.relations.fill(Relation::default());
            (creature.choice, creature.life) = (None, Presence::Up);
        }
    }
}

pub(super) fn is_same(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}
