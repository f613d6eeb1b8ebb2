//! The code of every error and warning. Programs read these in JSON, so a code is never renamed.

/// Declares [`Code`]. A code's doc comment is its meaning in the manual.
macro_rules! codes {
    ($($group:ident {$($(#[doc = $meaning:literal])+ $variant:ident = $name:literal,)*})*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code {
            $($($variant,)*)*
        }

        impl Code {
            pub const ALL: &[Self] = &[$($(Self::$variant,)*)*];

            pub fn name(self) -> &'static str {
                match self {
                    $($(Self::$variant => $name,)*)*
                }
            }

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|code| code.name() == name)
            }

            pub fn meaning(self) -> &'static str {
                match self {
                    $($(Self::$variant => concat!($($meaning),+).trim(),)*)*
                }
            }

            pub fn group(self) -> CodeGroup {
                match self {
                    $($(Self::$variant => CodeGroup::$group,)*)*
                }
            }
        }
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeGroup {
    Error,
    /// A warning about something that loads, but cannot be what its author meant.
    Lint,
    /// A warning that a command finds as it does its work.
    Warning,
    /// A warning that a fight shows a sign of not going as anyone would want.
    Finding,
}

codes! {
    Error {
        /// A file, a value or an expression is not written in a way that aggro can read.
        Syntax = "syntax",
        /// A file is not saved as UTF-8 text.
        Encoding = "encoding",
        /// A file or a folder cannot be read, or no scenario was found.
        Unreadable = "unreadable",
        /// A file cannot be written.
        Unwritable = "unwritable",
        /// A file that the command would write is already there, is one that it reads, or has changed since it was read.
        Exists = "exists",
        /// Another `aggro table` has the log open.
        InUse = "in-use",
        /// `probe` has no member to play with, or no sign that it can judge.
        NothingToProbe = "nothing-to-probe",
        /// A record has a field that aggro does not know. It is usually misspelt.
        UnknownField = "unknown-field",
        /// A record lacks a field that it needs.
        MissingField = "missing-field",
        /// A name means nothing here: no actor, group, place, variant or function is called that.
        UnknownName = "unknown-name",
        /// No record has this key. `diff` makes it a warning for a mod's patch that none of the scenarios can use.
        UnknownKey = "DATA010",
        /// A name or a key breaks the rules for names, or is a reserved word.
        BadName = "bad-name",
        /// A field, a name or a key is given twice.
        Repeated = "repeated",
        /// A value is of the wrong kind, such as text where a number belongs.
        WrongType = "wrong-type",
        /// A number is too small or too large for its field.
        OutOfRange = "out-of-range",
        /// A value makes no sense where it stands, or does not go with the values beside it.
        BadValue = "bad-value",
        /// A path in `set`, a variant or a flag leads nowhere.
        BadPath = "bad-path",
        /// `like`, `extends` or the formulas of params go round in a circle.
        Cycle = "cycle",
        /// The input goes past one of aggro's limits.
        Limit = "limit",
        /// A flag's value cannot be used, or two flags do not go together.
        Usage = "usage",
        /// A part of a sweep is damaged, or is no part at all.
        BadPart = "bad-part",
        /// A part of a sweep is missing.
        MissingPart = "missing-part",
        /// A part of a sweep is given twice.
        RepeatedPart = "repeated-part",
        /// Parts of a sweep were played from different files or flags.
        OtherInputs = "other-inputs",
    }

    Lint {
        /// A director has no `intensity.sources`, so nothing builds toward a peak.
        NoSources = "no-sources",
        /// None of a director's phases has both a `target_alive` and a `wave_table`, so it spawns nothing by itself.
        NoPopulation = "no-population",
        /// `fade_threshold` is 0. Intensity is never below 0, so the fade never ends.
        EndlessFade = "endless-fade",
        /// `aggro_radius` is larger than `leash.radius`, so the creature can be pulled, evade and be pulled again for
        /// ever.
        AggroBeyondLeash = "aggro-beyond-leash",
        /// A `threat` effect is smaller than 1000. It is in milli-threat, so that is less than one point of damage
        /// makes.
        ThreatInPoints = "threat-in-points",
        /// `.health`, which is in points, is compared with a percentage. For a share of full health, write
        /// `.health_share`.
        HealthInPercent = "health-in-percent",
        /// A share, which is from 0 to 1, is compared with a number above 1. For half, write `50%` or `0.5`.
        ShareAboveOne = "share-above-one",
        /// An expression asks for something that this actor never has, such as a party member's `switches`, or the
        /// `mismatches` of a creature that no `saw_target` row is about.
        AlwaysZero = "always-zero",
        /// An expectation passes whatever happens in the fight.
        CannotFail = "cannot-fail",
        /// A taunt is aimed only at creatures that have no threat table.
        UselessTaunt = "useless-taunt",
        /// An ability can never be used, because an earlier one in `does` is always ready and can be used whenever it
        /// could.
        ShadowedAbility = "shadowed-ability",
        /// No expression reads a var, and no ability has it as a `cost`.
        UnreadVar = "unread-var",
        /// No formula or expression reads a param, so changing it changes nothing.
        UnreadParam = "unread-param",
        /// A var can never be high enough for an ability's `cost`.
        UnpayableCost = "unpayable-cost",
        /// The party has more members than a creature's threat table has room for. `rules: (everyone_fits: true)` makes
        /// room.
        TableTooSmall = "table-too-small",
        /// A spawner cannot be used from any point of the party's route. It has no path there, or is too far, too near
        /// or in sight.
        UnusableSpawner = "unusable-spawner",
        /// A declared actor cannot walk from its `pos` to a point of its route.
        UnreachableWaypoint = "unreachable-waypoint",
        /// A script line sends an `Event` that its director does not listen for.
        UnheardEvent = "unheard-event",
        /// A script line, a reaction or a `then` has no effect, or has one that can never land.
        NoEffect = "no-effect",
        /// An expectation has `in_runs`, but the scenario has only one run.
        InRunsOfOne = "in-runs-of-one",
        /// A value is finer than aggro can use, and is rounded. At 20 ticks a second, 0.07 s becomes 0.05 s.
        Rounded = "rounded",
        /// An actor's steps are so short that it loses more than 2 % of its speed when it walks on a slant. `check`
        /// goes by speeds and slowing tags, and the other commands also by the steps that were really taken.
        SlowWalk = "slow-walk",
        /// Between brackets, a number such as `1,000` is read as two values.
        SplitNumber = "split-number",
        /// The value of a `--set` or a `--with-set` ends in a comment, so that `40//2` is read as 40.
        CommentInFlag = "comment-in-flag",
        /// A text such as `"10-20"` is a formula that subtracts. A range is written `(10, 20)`.
        RangeInQuotes = "range-in-quotes",
        /// A recording has a heading that is nearly the name of a column, so its cells are not read.
        UnreadColumn = "unread-column",
        /// A number in a recording or a sheet could have a thousands separator, since the file's other numbers have the other
        /// decimal sign.
        DoubtfulNumber = "doubtful-number",
        /// Something in a map is not read as its editor shows it, or is read in a way that leaves no floor.
        DoubtfulMap = "doubtful-map",
        /// A path or a patch adds a new name that is close to one that exists, so it may be misspelt.
        NewName = "new-name",
        /// A data folder holds none of the folders that aggro reads, or holds one whose name is nearly right.
        UnreadFolder = "unread-folder",
        /// A scenario or a data file is not read, because of where it lies or how its name ends.
        UnreadFile = "unread-file",
    }

    Warning {
        /// Something in the scenario, such as an ability or a reaction, never happened in any run of a variant.
        NeverHappened = "never-happened",
        /// A script line was due, but its `who` was stunned, evading, down or not in the fight.
        SkippedLine = "skipped-line",
        /// An expression adds up a total, such as `damage_dealt`, over a group from which a spawn had dropped out.
        DroppedTotal = "dropped-total",
        /// Rows of a recording did nothing, or came after the end of the run.
        SkippedRows = "skipped-rows",
        /// A sweep's scenario has no expectation and no measure, so there is nothing to compare.
        NothingToJudge = "nothing-to-judge",
        /// No way of playing that `probe` tried won, and nor did honest play. Its `win` may be out of reach.
        NothingWins = "nothing-wins",
        /// Ways of playing showed a sign in the search of `probe`, but not on the fresh dice that were to confirm it.
        Unconfirmed = "unconfirmed",
        /// `tune` found no value that passes by enough of a margin, so its answer may fail on other dice.
        NearTheEdge = "near-the-edge",
        /// The answer of `tune` fails in a variant that it did not search.
        FailsVariant = "fails-variant",
        /// `export` leaves out the built-in records, and so also the patches for them.
        NotExported = "not-exported",
        /// The folder of an `export` as CSV also holds one as RON, or the other way round.
        MixedExports = "mixed-exports",
        /// A snapshot belongs to no scenario, or to no variant of its scenario.
        OrphanSnapshot = "orphan-snapshot",
        /// The last line of a combat log is cut off, and is left out.
        CutOff = "cut-off",
    }

    Finding {
        /// Three times within 15 s, a margin sends a creature back to the member that it had just left.
        PingPong = "ping-pong",
        /// A creature evades three times within 60 s.
        EvadeLoop = "evade-loop",
        /// Three times within 60 s, a creature loses health to a member that it cannot reach.
        OutOfReach = "out-of-reach",
        /// Three times within 60 s, a member that a creature cannot reach heals another whom it is fighting.
        HealerOutOfReach = "healer-out-of-reach",
        /// A full table evicts a member or turns one away.
        TableEvicts = "table-evicts",
        /// A spawned creature has not engaged 60 s after its start, while a member stands.
        NoContact = "no-contact",
        /// For 120 s, no standing member with a `Route` or an `Advance` left has passed a waypoint, or got further than
        /// it walks in 5 s. A fight with a declared creature does not count while that creature loses a quarter of its
        /// health every 120 s.
        HeldOnRoute = "held-on-route",
        /// A fade has lasted 90 s.
        LongFade = "long-fade",
        /// A relaxation ends with the highest intensity still at the `peak_threshold`, so the next peak follows at
        /// once.
        NoRelief = "no-relief",
        /// A director has been short of budget for 20 s without a break.
        StarvedOfBudget = "starved-of-budget",
        /// A director has had no valid spawner for 20 s without a break.
        StarvedOfSpawners = "starved-of-spawners",
    }
}
