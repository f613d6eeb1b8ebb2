//! A typed line. Words are written in full and names by any unique prefix, both in any letter case.
//!
//! Stored logs are read again by this, so a line that was accepted once must keep its meaning for good.

use aggro_data::{nearest, read_points};
use aggro_rules::journey::{Deed, Perception};
use aggro_rules::units::Points;

use super::board::{MOST, is_same};
use super::{Board, Presence, Reply};

const COMMANDS: &[&str] = &["pc", "npc", "why", "show", "undo", "reset", "help", "quit"];
const GEAR: &[&str] = &["armor", "weapon"];
const PERCEPTIONS: &[&str] = &["animalistic", "bloodthirsty", "intelligent", "focused", "motion", "blind", "plain"];
const LIVES: &[&str] = &["down", "up", "gone"];
const STEPS: &[&str] = &[
    "attack", "damage", "wound", "trauma", "heal", "break", "special", "move", "buff", "debuff", "retrieve", "revive",
    "armor", "weapon", "near", "far", "behind", "front", "wounds", "down", "up", "gone",
];

/// An error in a typed line. Its message says what was expected.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Mistake(String);

impl Mistake {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    fn expected(wanted: &str, found: Option<&str>, choices: &[&str]) -> Self {
        let Some(found) = found else { return Self(format!("expected {wanted}")) };
        Self(match nearest(found, choices.iter().copied()) {
            Some(meant) => format!("expected {wanted}, not `{found}`; did you mean `{meant}`?"),
            None if choices.is_empty() => format!("expected {wanted}, not `{found}`"),
            None => format!("expected {wanted}, not `{found}`; the choices are {}", choices.join(", ")),
        })
    }
}

pub(super) enum Command<'a> {
    /// A query, which changes nothing and so holds its reply already.
    Ask(Reply),
    Undo,
    Reset,
    AddCharacter(&'a str, Vec<Deed>),
    AddCreatures(&'a str, Option<Perception>, Option<usize>),
    Character(usize, Vec<Step>),
    /// Sets the `Presence` of these creatures or, with `None`, has them choose their targets.
    Creatures(Vec<usize>, Option<Presence>),
}

pub(super) enum Step {
    Deed(Deed),
    Revive(usize),
    Near(Vec<usize>, bool),
    Behind(Vec<usize>, bool),
    Wounds(u32),
    Presence(Presence),
}

#[derive(Clone)]
enum Named {
    Character(usize),
    Creatures(Vec<usize>),
}

pub(super) fn parse<'a>(line: &'a str, board: &Board) -> Result<Command<'a>, Mistake> {
    let mut words = Words { rest: line.split_whitespace().peekable(), board };
    let Some(first) = words.rest.next().filter(|first| !first.starts_with('#') && !first.starts_with("//")) else {
        return Ok(Command::Ask(Reply::Nothing));
    };
    let command = match first.to_lowercase().as_str() {
        "pc" => Command::AddCharacter(words.new_name("pc dale armor 6 weapon 4")?, words.gear()?),
        "npc" => words.creatures_to_add()?,
        "why" => Command::Ask(Reply::Why(words.creatures()?)),
        "show" if words.rest.peek().is_some() => Command::Ask(Reply::Number(words.character("show")?)),
        "show" => Command::Ask(Reply::Board),
        "undo" => Command::Undo,
        "reset" => Command::Reset,
        "help" => Command::Ask(Reply::Help),
        "quit" => Command::Ask(Reply::Quit),
        _ => match find(Some(first), &names(board), "a name or a command", COMMANDS)? {
            Named::Character(index) => Command::Character(index, words.steps()?),
            Named::Creatures(indices) => {
                let life = |word| {
                    life(word)
                        .ok_or_else(|| Mistake::expected("the creature's name alone, or its state", Some(word), LIVES))
                };
                Command::Creatures(indices, words.rest.next().map(life).transpose()?)
            }
        },
    };
    words.rest.next().map_or(Ok(command), |more| Err(Mistake::expected("the end of the line", Some(more), &[])))
}

struct Words<'a, 'b> {
    rest: std::iter::Peekable<std::str::SplitWhitespace<'a>>,
    board: &'b Board,
}

impl<'a> Words<'a, '_> {
    fn new_name(&mut self, example: &str) -> Result<&'a str, Mistake> {
        let is_name = |name: &&str| {
            name.starts_with(char::is_alphabetic)
                && !name.contains(|c: char| c.is_control() || c == '#')
                && ![COMMANDS, GEAR, PERCEPTIONS].concat().iter().any(|word| is_same(word, name))
        };
        let name = self.rest.next();
        name.filter(is_name).ok_or_else(|| Mistake::expected(&format!("a name, as in `{example}`"), name, &[]))
    }

    fn gear(&mut self) -> Result<Vec<Deed>, Mistake> {
        let mut gear = Vec::new();
        while let Some(word) = self.rest.next() {
            gear.push(match word.to_lowercase().as_str() {
                "armor" | "armour" => Deed::Armor(self.number(word)?),
                "weapon" => Deed::Weapon(self.number(word)?),
                _ => return Err(Mistake::expected("gear", Some(word), GEAR)),
            });
        }
        Ok(gear)
    }

    fn creatures_to_add(&mut self) -> Result<Command<'a>, Mistake> {
        let (name, mut perception, mut count) = (self.new_name("npc wolf animalistic x3")?, None::<Perception>, None);
        for word in self.rest.by_ref() {
            let lower = word.to_lowercase();
            if let Some(Ok(number)) = lower.strip_prefix(['x', '×']).map(str::parse) {
                count = Some(
                    Some(number)
                        .filter(|number| (1..=MOST).contains(number))
                        .ok_or_else(|| Mistake::expected(&format!("x1 to x{MOST}"), Some(word), &[]))?,
                );
                continue;
            }
            let perception = perception.get_or_insert_default();
            match lower.as_str() {
                "animalistic" => perception.animalistic = true,
                "bloodthirsty" => perception.bloodthirsty = true,
                "intelligent" => perception.intelligent = true,
                "focused" => perception.focused = true,
                "motion" => perception.motion_sensitive = true,
                "blind" => perception.blind_spot = true,
                "plain" => {}
                _ => return Err(Mistake::expected("a perception, or a count such as x3", Some(word), PERCEPTIONS)),
            }
        }
        Ok(Command::AddCreatures(name, perception, count))
    }

    fn steps(&mut self) -> Result<Vec<Step>, Mistake> {
        let mut steps = vec![self.step()?];
        while self.rest.peek().is_some() {
            steps.push(self.step()?);
        }
        Ok(steps)
    }

    fn step(&mut self) -> Result<Step, Mistake> {
        const WANTED: &str = "a deed such as `attack 14`, a place such as `near wolf`, or a state such as `down`";
        let word = self.rest.next().ok_or_else(|| Mistake::expected(WANTED, None, &[]))?;
        Ok(Step::Deed(match word.to_lowercase().as_str() {
            "attack" => Deed::Attack(self.number(word)?),
            "damage" => Deed::Damage(self.number(word)?),
            "wound" => Deed::Wound,
            "trauma" => Deed::Trauma(self.number(word)?),
            "heal" if self.rest.next_if(|next| is_same(next, "wound")).is_some() => {
                Deed::HealWound(self.count("heal wound")?)
            }
            "heal" if self.rest.next_if(|next| is_same(next, "trauma")).is_some() => {
                Deed::HealTrauma(self.number("heal trauma")?)
            }
            "heal" => Deed::Heal(self.number(word)?),
            "break" => Deed::Break(self.number(word)?),
            "special" => Deed::Special(self.number(word)?),
            "move" => Deed::Move(self.number(word)?),
            "buff" => Deed::Buff(self.number(word)?),
            "debuff" => Deed::Debuff(self.number(word)?),
            "retrieve" => Deed::Retrieve,
            "armor" | "armour" => Deed::Armor(self.number(word)?),
            "weapon" => Deed::Weapon(self.number(word)?),
            "revive" => return Ok(Step::Revive(self.character(word)?)),
            side @ ("near" | "far") => return Ok(Step::Near(self.creatures()?, side == "near")),
            side @ ("behind" | "front") => return Ok(Step::Behind(self.creatures()?, side == "behind")),
            "wounds" => return Ok(Step::Wounds(self.count(word)?)),
            _ => match (life(word), word.strip_prefix('+').and_then(read_points)) {
                (Some(life), _) => return Ok(Step::Presence(life)),
                (_, Some(points)) => Deed::Other(points),
                _ => return Err(Mistake::expected(WANTED, Some(word), STEPS)),
            },
        }))
    }

    fn number(&mut self, after: &str) -> Result<Points, Mistake> {
        let word = self.rest.next();
        word.and_then(read_points).ok_or_else(|| {
            Mistake::expected(&format!("a number from 0 to 10^9 after `{after}`, such as 4 or 2.5"), word, &[])
        })
    }

    fn count(&mut self, after: &str) -> Result<u32, Mistake> {
        let word = self.rest.next();
        word.and_then(|word| word.parse().ok())
            .ok_or_else(|| Mistake::expected(&format!("a whole number after `{after}`"), word, &[]))
    }

    fn character(&mut self, after: &str) -> Result<usize, Mistake> {
        let characters: Vec<_> =
            self.board.characters.iter().map(|character| character.name.clone()).zip(0..).collect();
        find(self.rest.next(), &characters, &format!("a character's name after `{after}`"), &[])
    }

    /// Reads the name of a creature or family. It may be left out if all the creatures on the board are of one family.
    fn creatures(&mut self) -> Result<Vec<usize>, Mistake> {
        let creatures = creature_names(self.board);
        let everyone = creatures.iter().find(|(_, indices)| indices.len() == self.board.creatures.len());
        let is_name = |word: &&str| {
            creatures.iter().any(|(name, _)| is_same(name, word)) || !STEPS.iter().any(|step| is_same(step, word))
        };
        match (self.rest.next_if(is_name), everyone) {
            (None, Some((_, indices))) => Ok(indices.clone()),
            (word, _) => find(word, &creatures, "a creature's name", &[]),
        }
    }
}

fn life(word: &str) -> Option<Presence> {
    match word.to_lowercase().as_str() {
        "down" => Some(Presence::Down),
        "up" => Some(Presence::Up),
        "gone" => Some(Presence::Gone),
        _ => None,
    }
}

/// Returns each name that refers to creatures, with their indices: `wolf` for the whole family, and `wolf#2` for one.
fn creature_names(board: &Board) -> Vec<(String, Vec<usize>)> {
    let mut names: Vec<(String, Vec<usize>)> = Vec::new();
    for (index, creature) in board.creatures.iter().enumerate() {
        match names.iter_mut().find(|(name, _)| *name == creature.family) {
            Some((_, family)) => family.push(index),
            None => names.push((creature.family.clone(), vec![index])),
        }
        if creature.number > 0 {
            names.push((creature.name(), vec![index]));
        }
    }
    names
}

fn names(board: &Board) -> Vec<(String, Named)> {
    let characters =
        board.characters.iter().enumerate().map(|(index, character)| (character.name.clone(), Named::Character(index)));
    characters
        .chain(creature_names(board).into_iter().map(|(name, indices)| (name, Named::Creatures(indices))))
        .collect()
}

/// Looks `word` up in `names`, as a whole name or a unique prefix: `w2` and `wolf#2` both mean the second wolf.
/// `wanted` and `other_choices` serve only the error message.
fn find<T: Clone>(
    word: Option<&str>,
    names: &[(String, T)],
    wanted: &str,
    other_choices: &[&str],
) -> Result<T, Mistake> {
    let typed = word.ok_or_else(|| Mistake::expected(wanted, None, &[]))?.to_lowercase();
    if let Some((_, exact)) = names.iter().find(|(name, _)| is_same(name, &typed)) {
        return Ok(exact.clone());
    }
    let letters = typed.trim_end_matches(|c: char| c.is_ascii_digit());
    let fits = |name: &str| match name.to_lowercase().split_once('#') {
        Some((family, number)) => {
            !letters.is_empty()
                && family.starts_with(letters.trim_end_matches('#'))
                && number == &typed[letters.len()..]
        }
        None => name.to_lowercase().starts_with(&typed),
    };
    match names.iter().filter(|(name, _)| fits(name)).collect::<Vec<_>>()[..] {
        [(_, only)] => Ok(only.clone()),
        [] => {
            let choices: Vec<_> =
                names.iter().map(|(name, _)| name.as_str()).chain(other_choices.iter().copied()).collect();
            Err(Mistake::expected(wanted, word, &choices))
        }
        ref several => {
            let several: Vec<_> = several.iter().map(|(name, _)| name.as_str()).collect();
            Err(Mistake(format!("`{typed}` could be {}; expected more of the name", several.join(" or "))))
        }
    }
}

/// The names and words that may follow the whole words of `before`.
pub fn completions(before: &str, board: &Board) -> Vec<String> {
    let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect::<Vec<_>>();
    let characters = || board.characters.iter().map(|character| character.name.clone()).collect::<Vec<_>>();
    let creatures = || creature_names(board).into_iter().map(|(name, _)| name).collect::<Vec<_>>();
    let lower = before.to_lowercase();
    match lower.split_whitespace().collect::<Vec<_>>()[..] {
        [] => [characters(), creatures(), owned(COMMANDS)].concat(),
        ["pc" | "show"] | [_, .., "revive"] => characters(),
        ["npc" | "why"] | [_, .., "near" | "far" | "behind" | "front"] => creatures(),
        ["pc", ..] => owned(GEAR),
        ["npc", ..] => owned(PERCEPTIONS),
        [_, .., "heal"] => owned(&["wound", "trauma"]),
        [first, ..] => match find(Some(first), &names(board), "", &[]) {
            Ok(Named::Character(_)) => owned(STEPS),
            Ok(Named::Creatures(_)) => owned(LIVES),
            Err(_) => Vec::new(),
        },
    }
}
