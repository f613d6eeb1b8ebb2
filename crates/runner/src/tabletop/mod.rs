//! A game master's table: Journey's rules without a map or dice, a typed line at a time.

mod board;
mod line;
mod log;

use aggro_rules::journey::Choice;
use aggro_rules::units::Threat;

pub use board::{Board, Character, Creature, Presence};
pub use line::{Mistake, completions};
pub use log::TableLog;

use line::{Command, Step};

/// The board, and every board before it.
#[derive(Default)]
pub struct Tabletop {
    board: Board,
    /// The earlier boards, for `undo`, each with the line that changed it.
    earlier: Vec<(Board, String)>,
}

/// What came of a line. The numbers are indices into the board's characters and creatures.
#[derive(Debug, PartialEq)]
pub enum Reply {
    Nothing,
    /// A character, and its threat before the line, or `None` if the line added the character.
    Character(usize, Option<Threat>),
    Creatures(Vec<usize>),
    Actions(Vec<(usize, Option<Choice>)>),
    Why(Vec<usize>),
    Board,
    /// The request to show this character's threat alone.
    Number(usize),
    Undone(String),
    Reset,
    Help,
    Quit,
}

impl Tabletop {
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// A line with a mistake changes nothing.
    pub fn enter(&mut self, line: &str) -> Result<Reply, Mistake> {
        let mut board = self.board.clone();
        let reply = match line::parse(line, &board)? {
            Command::Ask(reply) => return Ok(reply),
            Command::Undo => {
                let (board, line) = self.earlier.pop().ok_or_else(|| Mistake::new("there is nothing to undo"))?;
                self.board = board;
                return Ok(Reply::Undone(line));
            }
            Command::Reset => {
                board.reset();
                Reply::Reset
            }
            Command::AddCharacter(name, gear) => board.add_character(name, &gear)?,
            Command::AddCreatures(name, perception, count) => {
                Reply::Creatures(board.add_creatures(name, perception, count)?)
            }
            Command::Character(index, steps) => board.apply(index, &steps)?,
            Command::Creatures(indices, None) => Reply::Actions(board.act(&indices)?),
            Command::Creatures(indices, Some(life)) => {
                indices.iter().for_each(|&index| board.set_creature_life(index, life));
                Reply::Creatures(indices)
            }
        };
        self.earlier.push((std::mem::replace(&mut self.board, board), line.trim().to_owned()));
        Ok(reply)
    }
}
