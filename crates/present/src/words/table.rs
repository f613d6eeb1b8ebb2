//! The answers of the game master's table.

use aggro_rules::Member;
use aggro_rules::journey::Facts;
use aggro_rules::units::Threat;
use aggro_runner::tabletop::{Board, Presence, Reply};

use super::journey::{self, Arithmetic, points};
use super::plural;

const HELP: &str = "\
Set up     pc dale armor 6 weapon 4
           npc wolf animalistic x3       also bloodthirsty, intelligent, focused, motion, blind, plain
Deeds      dale attack 14 damage 6 wound
           also heal 5, heal wound 1, heal trauma 4, trauma 4, break 2, special 3, move 2,
           buff 1, debuff 1, retrieve, revive mira, and +5 for anything else
Places     dale near wolf, far wolf      in melee range or not; all start far
           dale behind wolf, front wolf  in its blind spot or not
States     mira wounds 1, down, up, gone
Its turn   wolf                          whom it goes for; wolf#2 or w2 is one of several
Ask        why wolf, show, show dale
Also       undo, reset (a new fight, same cast), quit. The start of a name will do.";

pub(crate) fn reply(reply: &Reply, board: &Board, quiet: bool) -> Vec<String> {
    let name = |member: Member| board.characters[member.index()].name.clone();
    let teller = Teller { board, quiet };
    match reply {
        Reply::Nothing | Reply::Quit => Vec::new(),
        Reply::Help => HELP.lines().map(str::to_owned).collect(),
        Reply::Undone(line) => vec![if quiet { "undone".to_owned() } else { format!("undone: {line}") }],
        Reply::Character(index, before) => vec![teller.character(*index, *before)],
        // Asking for one number is how a player is shown their own, so it is never hidden.
        Reply::Number(index) => {
            vec![format!("{} {}", board.characters[*index].name, points(board.characters[*index].tally.total()))]
        }
        Reply::Creatures(indices) => indices.iter().map(|&index| teller.creature(index)).collect(),
        Reply::Board => teller.everyone(),
        Reply::Reset => [vec!["a new fight".to_owned()], teller.everyone()].concat(),
        Reply::Actions(actions) => actions
            .iter()
            .map(|&(index, choice)| format!("{} {}", board.creatures[index].name(), journey::action(choice, name)))
            .collect(),
        Reply::Why(indices) => {
            let why = |&index: &usize| {
                let (creature, standing) = (&board.creatures[index], &board.facts(index));
                let (perception, current) = (&creature.perception, creature.target());
                if creature.life != Presence::Up {
                    return vec![teller.creature(index)];
                }
                let action = journey::action(perception.choose(current, standing), name);
                let heading =
                    format!("if {} ({}) acts now, it {action}", creature.name(), journey::perception(perception));
                [vec![heading], Arithmetic { perception, standing, current, name: &name, hides_numbers: quiet }.lines()]
                    .concat()
            };
            indices.iter().flat_map(why).collect()
        }
    }
}

struct Teller<'a> {
    board: &'a Board,
    quiet: bool,
}

impl Teller<'_> {
    fn everyone(&self) -> Vec<String> {
        let characters = (0..self.board.characters.len()).map(|index| self.character(index, None));
        let lines: Vec<_> =
            characters.chain((0..self.board.creatures.len()).map(|index| self.creature(index))).collect();
        if lines.is_empty() { vec!["nobody is here yet; add them with `pc` and `npc`".to_owned()] } else { lines }
    }

    /// A change of its number, or else how it stands.
    fn character(&self, index: usize, before: Option<Threat>) -> String {
        let character = &self.board.characters[index];
        let (name, total) = (&character.name, character.tally.total());
        match before.filter(|&before| before != total) {
            Some(_) if self.quiet => return format!("{name}: noted"),
            Some(before) => return format!("{name} {} → {}", points(before), points(total)),
            None => {}
        }
        let mut notes: Vec<_> = state(character.life).into_iter().collect();
        notes.extend((character.wounds > 0).then(|| plural(character.wounds, "wound")));
        notes.extend(self.relation("near", index, |facts| facts.in_melee));
        notes.extend(self.relation("behind", index, |facts| facts.in_blind_spot));
        let number = if self.quiet { String::new() } else { format!(" {}", points(total)) };
        format!("{name}{number}{}", bracketed(&notes))
    }

    fn relation(&self, word: &str, character: usize, holds: impl Fn(&Facts) -> bool) -> Option<String> {
        let creatures = self.board.creatures.iter().enumerate().filter(|&(index, creature)| {
            creature.life == Presence::Up
                && self.board.facts(index).iter().any(|facts| facts.member.index() == character && holds(facts))
        });
        let names: Vec<_> = creatures.map(|(_, creature)| creature.name()).collect();
        (!names.is_empty()).then(|| format!("{word} {}", names.join(" ")))
    }

    fn creature(&self, index: usize) -> String {
        let creature = &self.board.creatures[index];
        let target = creature.choice.map(|choice| {
            format!(
                "{} aggro on {}",
                if choice.is_weak() { "weak" } else { "strong" },
                self.board.characters[choice.target.index()].name
            )
        });
        let notes: Vec<_> = state(creature.life).into_iter().chain(target).collect();
        format!("{}: {}{}", creature.name(), journey::perception(&creature.perception), bracketed(&notes))
    }
}

fn state(life: Presence) -> Option<String> {
    (life != Presence::Up).then(|| if life == Presence::Down { "down" } else { "gone" }.to_owned())
}

fn bracketed(notes: &[String]) -> String {
    if notes.is_empty() { String::new() } else { format!("   ({})", notes.join("; ")) }
}
