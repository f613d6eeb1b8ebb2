//! Other conditions for the members' abilities.

use aggro_data::order::Order;

use super::super::area::BLOCK;
use super::super::lineup::Skill;
use super::super::tactic::{Habit, Play};
use super::{Idea, Survey, interleaved};

pub(super) fn ideas(survey: &Survey) -> Vec<Idea> {
    let skills = skills(survey);
    let for_each_of = |test: fn(&Skill) -> bool, habit: &Habit| -> Idea {
        skills.iter().filter(|skill| test(skill)).map(|skill| Play::Use(skill.name.clone(), habit.clone())).collect()
    };
    // Holding back one attack of several changes little, so the attacks are also held back together.
    let mut together: Vec<_> = of_attacks(survey).iter().map(|habit| for_each_of(|skill| skill.harms, habit)).collect();
    together.push(for_each_of(|_| true, &Habit::Always));
    together.push(for_each_of(|_| true, &Habit::Never));
    together.push(
        skills
            .iter()
            .filter_map(|it| Some(Play::Use(it.name.clone(), Habit::Lacks(it.tags.first()?.0.clone()))))
            .collect(),
    );
    let mut lists = vec![together];
    lists.extend(
        skills.iter().map(|skill| habits_of(skill, survey).iter().flat_map(|habit| forms(skill, habit)).collect()),
    );
    interleaved(&lists, &vec![2; lists.len()])
}

/// Ways for two halves of the party to pass a creature between them.
pub(super) fn passes(survey: &Survey) -> Vec<Idea> {
    let (skills, reach) = (skills(survey), survey.foes.reach());
    let with = |test: fn(&Skill) -> bool, habits: &[Habit]| -> Idea {
        let chosen = skills.iter().filter(|skill| test(skill));
        chosen.flat_map(|skill| habits.iter().map(|habit| Play::Use(skill.name.clone(), habit.clone()))).collect()
    };
    let taunts = |near: i64| with(|skill| skill.taunts, &[Habit::Always, Habit::NearOther(reach + near * BLOCK)]);
    let attacks = |habit| with(|skill| skill.harms, &[habit]);
    let passes = [
        taunts(2),
        attacks(Habit::NotOnUser),
        taunts(6),
        with(|skill| skill.taunts, &[Habit::Always, Habit::NotOnUser]),
        [taunts(2), attacks(Habit::NotOnUser)].concat(),
        [with(|skill| skill.taunts, &[Habit::Never]), attacks(Habit::NotOnUser)].concat(),
    ];
    passes.into_iter().filter(|idea| !idea.is_empty()).collect()
}

/// One of each name. Those with a `when`, a cooldown or a tag are the likeliest to be misused, and come first.
fn skills<'a>(survey: &Survey<'a>) -> Vec<&'a Skill> {
    let mut skills: Vec<_> = survey.lineup.free_players().flat_map(|player| &player.skills).collect();
    skills.order_by_key(|skill| (&skill.name, skill.when.is_none()));
    skills.dedup_by_key(|skill| &skill.name);
    skills.order_by_key(|skill| skill.when.is_none() && !skill.has_cooldown && skill.tags.is_empty());
    skills
}

fn of_attacks(survey: &Survey) -> Vec<Habit> {
    let foes = &survey.foes;
    let mut habits = vec![Habit::NotLast, Habit::NotOnUser, Habit::TwoListed];
    habits.extend(foes.tags.iter().flat_map(|tag| [Habit::Lacks(tag.clone()), Habit::Wears(tag.clone())]));
    habits.extend(foes.all.iter().filter(|_| foes.all.len() > 1).map(|foe| Habit::Spares(foe.subject.clone())));
    habits
}

fn habits_of(skill: &Skill, survey: &Survey) -> Vec<Habit> {
    let (reach, mut habits) = (survey.foes.reach(), vec![Habit::Always, Habit::Never]);
    let anyone_casts = survey.foes.all.iter().any(|foe| !foe.casts.is_empty());
    habits.extend(skill.tags.iter().map(|(tag, _)| Habit::Lacks(tag.clone())));
    if anyone_casts {
        habits.push(if skill.is_hostile { Habit::Casting } else { Habit::AnyoneCasting });
    }
    if skill.is_hostile {
        habits.extend([Habit::NearOther(reach + 2 * BLOCK), Habit::Close(reach + 2 * BLOCK)]);
        habits.extend(of_attacks(survey));
        // What can be used only now and then may be saved for the moment before a creature's next phase.
        if skill.has_cooldown {
            habits.extend([60_000, 35_000].map(Habit::Wounded));
        }
    } else {
        habits.extend([Habit::TwoListed, Habit::Healthy(30)]);
    }
    habits.extend(survey.encounter.directors.iter().take(3).map(|director| Habit::PastPeak(director.name.clone())));
    habits
}

/// In place of the designer's `when`, and on top of it.
fn forms(skill: &Skill, habit: &Habit) -> Vec<Idea> {
    let of = |habit: &Habit| Play::Use(skill.name.clone(), habit.clone());
    match skill.when.is_some() && !matches!(habit, Habit::Always | Habit::Never) {
        true => vec![vec![of(&Habit::Always), of(habit)], vec![of(habit)]],
        false => vec![vec![of(habit)]],
    }
}
