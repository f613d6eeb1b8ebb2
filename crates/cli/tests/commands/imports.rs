//! `aggro import`, on logs that are made up here.

use crate::Sandbox;

const TANK: &str = r#"Player-1,"Tank-Realm",0x511,0x0"#;
const MAGE: &str = r#"Player-2,"Mage-Realm",0x512,0x0"#;
const OGRE: &str = r#"Vehicle-3,"Ogre, the Big",0xa48,0x0"#;
const PET: &str = r#"Pet-4,"Wolf",0x1111,0x0"#;
const NOBODY: &str = "0000000000000000,nil,0x80000000,0x80000000";
const START: &str = r#"ENCOUNTER_START,1,"Ogre",1,5,1"#;
const END: &str = r#"ENCOUNTER_END,1,"Ogre",1,5,1"#;

/// A line a second.
fn log(lines: &[&str]) -> String {
    lines.iter().enumerate().map(|(second, line)| format!("1/2 20:00:{second:02}.000  {line}\n")).collect()
}

fn swing(who: &str, on: &str, block: &str, amount: u32) -> String {
    format!("SWING_DAMAGE,{who},{on},{block}{amount},{amount},-1,1,0,0,0,nil,nil,nil")
}

fn block(id: &str, fields: usize) -> String {
    format!("{id},0,900,900,{}3.50,-4.25,0,1.0,60,", "0,".repeat(fields - 9))
}

/// Imports the log, and checks that the result runs with no warning.
#[track_caller]
fn imported(log: &str, options: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[("log.txt", log)]);
    assert!(!sandbox.exits(0, &format!("import log.txt --out f {options}")).contains('\x1b'));
    for command in ["run f/fight.ron", "test f/fight.ron --no-snapshots"] {
        let said = sandbox.exits(0, command);
        assert!(!said.contains("warning"), "{said}");
    }
    sandbox
}

#[test]
fn every_layout_gives_the_same_blow() {
    let zeros = "0,".repeat(16);
    for (block, is_placed) in
        [(block("Vehicle-3", 16), true), (block("Vehicle-3", 19), true), (zeros, false), (String::new(), false)]
    {
        let bolt = format!("SPELL_DAMAGE,{MAGE},{OGRE},1,\"Bolt\",0x4,{block}70,70,-1,4,0,0,0,1,nil,nil");
        let old = log(&[START, &swing(OGRE, TANK, &block, 10), &bolt, END]);
        let new =
            old.replace("1/2 ", "1/2/2026 ").replace(".000 ", ".0000-5 ").replace("1,nil,nil\n", "1,nil,nil,ST\n");
        for log in [format!("\u{feff}{}", old.replace('\n', "\r\n")), new] {
            let sandbox = imported(&log, "");
            let recording = sandbox.read("f/fight.csv");
            assert!(recording.contains("1.00,ogre_the_big,tank,saw_target"), "{recording}");
            assert!(recording.contains("2.00,mage,ogre_the_big,damage,70,Crit"), "{recording}");
            assert_eq!(sandbox.read("f/fight.ron").contains("pos: (3.50, -4.25)"), is_placed);
        }
    }
}

#[test]
fn deaths_and_revivals_come_when_the_log_says() {
    let heal = format!("SPELL_HEAL,{MAGE},{TANK},2,\"Mend\",0x2,600,600,100,0,nil");
    let (died, raise) =
        (format!("UNIT_DIED,{NOBODY},{TANK},0"), format!("SPELL_RESURRECT,{MAGE},{TANK},3,\"Raise\",0x2"));
    let hit = |on, amount| swing(OGRE, on, "", amount);
    let bite = swing(PET, OGRE, "", 5);
    let lines = [
        START,
        &hit(TANK, 500),
        &heal,
        &hit(TANK, 90),
        &died,
        &hit(MAGE, 5),
        &raise,
        &hit(TANK, 600),
        &died,
        &bite,
        END,
    ];
    let sandbox = imported(&log(&lines), "");
    let expect = r#"expect: [
        (always: "(tank.state == 'down') == ((time >= 4 and time < 6) or time >= 8)"),
        (at_end: "ogre_the_big.evades == 0 and mage.healing_done == 500"),
    ], party: {"#;
    sandbox.write("f/fight.ron", sandbox.read("f/fight.ron").replace("party: {", expect));
    sandbox.exits(0, "test f/fight.ron --no-snapshots");
    assert_eq!(sandbox.json("import log.txt --out g")["left_out"][0]["count"], 1);
}

#[test]
fn one_of_two_fights_must_be_chosen_and_nothing_is_overwritten() {
    let sandbox =
        imported(&log(&[START, &swing(TANK, OGRE, "", 11), END, START, &swing(MAGE, OGRE, "", 22), END]), "--fight 2");
    assert!(!sandbox.read("f/fight.csv").contains("tank"));
    assert!(sandbox.exits(2, "import log.txt --out g").contains("--fight"));
    assert!(sandbox.exits(2, "import log.txt --out g --fight 0").contains("no fight 0"));
    assert!(!sandbox.path("g").exists());
    assert!(sandbox.exits(2, "import log.txt --out f --fight 1").contains("exists already"));
}

#[test]
fn hostile_names_become_plain_ones() {
    let names = ["=SUM(A1)", "\x1b[2J", "all", "Tank", "tank", "*/ \\\" //", "½", "Åsa"];
    let hit = |(id, name)| swing(TANK, &format!("Creature-{id},\"{name}\",0xa48,0x0"), "", 1);
    let hits: Vec<_> = names.iter().enumerate().map(hit).collect();
    let scenario = imported(&log(&hits.iter().map(String::as_str).collect::<Vec<_>>()), "").read("f/fight.ron");
    for name in ["sum_a1", "creature_2j", "creature_all", "tank_2", "tank_3", "creature", "creature_2", "åsa"] {
        assert!(scenario.contains(&format!("\"{name}\": (like")), "{scenario}");
    }
}

#[test]
fn a_bad_line_is_named() {
    let sandbox = Sandbox::with(&[("log.txt", &log(&[START, "SWING_DAMAGE,Player-1"]))]);
    assert!(sandbox.exits(2, "import log.txt --out f").contains("line 2 has too few fields"));
}

#[test]
fn a_limit_is_worded_as_the_loader_words_it() {
    let hit = |id| format!("1/2 20:00:00.000  {}\n", swing(&format!("Player-{id},\"P\",0x512,0x0"), OGRE, "", 1));
    let crowd: String = (0..257).map(hit).collect();
    let sandbox = Sandbox::with(&[("log.txt", &crowd), ("s.ron", r#"(length: 1, party: {"p": (count: 257)})"#)]);
    for command in ["import log.txt --out f", "check s.ron"] {
        assert!(sandbox.exits(2, command).contains("goes past the limit of 256 party members"), "{command}");
    }
}

#[test]
fn a_last_line_that_is_cut_off_is_left_out_with_a_warning() {
    let first = [START, &swing(TANK, OGRE, "", 11)];
    let before = log(&first);
    let whole = log(&[first[0], first[1], &swing(MAGE, OGRE, &block("Player-2", 19), 22)]);
    let recording = imported(&before, "").read("f/fight.csv");
    for end in (before.len() + 1..whole.len()).rev().step_by(3) {
        let sandbox = Sandbox::with(&[("log.txt", &whole[..end])]);
        assert!(sandbox.exits(0, "import log.txt --out f").contains("line 3, is cut off"), "{}", &whole[..end]);
        assert_eq!(sandbox.read("f/fight.csv"), recording);
    }
}

#[test]
fn the_end_of_a_fight_needs_no_line_break() {
    let whole = log(&[START, &swing(TANK, OGRE, "", 11), END]);
    let document = Sandbox::with(&[("log.txt", whole.trim_end())]).json("import log.txt --out f");
    assert_eq!(document["fights"][0]["won"], true);
    assert_eq!(document["diagnostics"], serde_json::json!([]));
}

#[test]
fn a_boss_of_over_a_billion_is_written_in_thousands() {
    let status = block("Vehicle-3", 16).replace("900,900", "5000000000,5000000000");
    let sandbox = imported(&log(&[START, &swing(OGRE, TANK, &status, 10), &swing(TANK, OGRE, "", 1234), END]), "");
    assert!(sandbox.read("f/fight.ron").contains("health: 5000000,"));
    assert!(sandbox.read("f/fight.csv").contains("tank,ogre_the_big,damage,1.234,"));
    assert!(sandbox.exits(0, "import log.txt --out g").contains("in thousands"));
}

#[test]
fn a_players_summon_is_no_creature_whatever_its_flags_say_at_first() {
    let [wild, tame] = ["0xa28", "0x1111"].map(|flags| format!("Creature-9,\"Treant\",{flags},0x0"));
    let summon = format!("SPELL_SUMMON,{MAGE},{wild},5,\"Call\",0x8");
    let lines =
        [START, &summon, &swing(&tame, OGRE, "", 5), &swing(TANK, OGRE, "", 5), &swing(&wild, TANK, "", 1), END];
    assert!(!imported(&log(&lines), "").read("f/fight.ron").contains("treant"));
}

#[test]
fn every_time_zone_gives_the_same_times() {
    let plain = log(&[START, &swing(TANK, OGRE, "", 11), END]).replace("01.000", "01.250");
    let expected = imported(&plain, "").read("f/fight.csv");
    assert!(expected.contains("1.25,tank"));
    for zone in ["2", "10", "5.5", "+1", "-4", "0"] {
        assert_eq!(imported(&plain.replace("  ", &format!("{zone}  ")), "").read("f/fight.csv"), expected, "{zone}");
    }
}

#[test]
fn a_boss_that_falls_to_one_blow_after_a_wipe_is_downed() {
    let died = |who| format!("UNIT_DIED,{NOBODY},{who},0");
    let lines = [START, &swing(OGRE, TANK, "", 500), &died(TANK), &swing(TANK, OGRE, "", 70), &died(OGRE), END];
    assert!(imported(&log(&lines), "").exits(0, "run f/fight.ron").contains("ogre_the_big is downed"));
}

#[test]
fn a_taunt_lasts_as_long_as_its_spell() {
    for (spell, seconds) in [(355, 3), (407631, 3), (1161, 6)] {
        let taunt = format!("SPELL_AURA_APPLIED,{TANK},{OGRE},{spell},\"Oi\",0x1,DEBUFF");
        let recording = imported(&log(&[START, &swing(MAGE, OGRE, "", 1), &taunt, END]), "").read("f/fight.csv");
        assert!(recording.contains(&format!("2.00,tank,ogre_the_big,taunt,{seconds},")), "{recording}");
    }
}

#[test]
fn a_whole_raid_fits_on_the_table() {
    let blows = (1..=25).map(|raider| swing(&format!(r#"Player-{raider},"R{raider}-Realm",0x514,0x0"#), OGRE, "", 5));
    let lines: Vec<_> = [START.to_owned()].into_iter().chain(blows).chain([END.to_owned()]).collect();
    let sandbox = imported(&log(&lines.iter().map(String::as_str).collect::<Vec<_>>()), "");
    assert!(sandbox.read("f/fight.ron").contains("everyone_fits: true"));
    let explained = sandbox.json("explain f/fight.ron --at 25.5");
    assert_eq!(explained["subjects"][0]["entries"].as_array().unwrap().len(), 25);
}
