//! Moving AI's `.map` files: `type`, `height`, `width` and `map` on a line each, and then the rows.

use aggro_sim::ground::Tile;

use super::{Drawing, check_size};
use crate::diagnostic::{Code, Problem, Problems};
use crate::location::Span;

const HEADER: &str = "a .map file starts with the lines `type octile`, `height N`, `width N` and `map`";

/// `text` is what `whole` spans.
pub(super) fn read(text: &str, whole: Span, problems: &mut Problems) -> Option<Drawing> {
    let span_of = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        whole.inside_quotes(text, start..start + part.len())
    };
    let mut lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let (mut width, mut height) = (None, None);
    let (width, (height, height_span)) = loop {
        let line = lines.next().unwrap_or(&text[..0]);
        let (word, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), value.trim().parse::<usize>(), width.zip(height)) {
            ("type", ..) => {}
            ("width", Ok(value), _) => width = Some(value),
            ("height", Ok(value), _) => height = Some((value, span_of(line))),
            ("map", _, Some(size)) => break size,
            _ => {
                return problems.fail(
                    Problem::error(Code::Syntax, span_of(line), "this is not the header of a Moving AI map")
                        .help(HEADER),
                );
            }
        }
    };
    check_size(width, height, height_span, problems)?;

    let mut drawing = Drawing::default();
    for line in lines {
        let tiles = line.char_indices().map(|(offset, sign)| match sign.to_ascii_uppercase() {
            '.' | 'G' | 'S' => Some(Tile::Floor),
            'W' => Some(Tile::Pit),
            '@' | 'O' | 'T' => Some(Tile::Wall),
            _ => {
                let problem = Problem::error(
                    Code::BadValue,
                    span_of(&line[offset..offset + sign.len_utf8()]),
                    format!("`{sign}` means nothing in a .map file"),
                );
                problems.fail(problem.help("floor is . G or S, a pit is W, and wall is @ O or T"))
            }
        });
        let tiles: Vec<_> = tiles.collect::<Option<_>>()?;
        if tiles.len() != width {
            let problem = Problem::error(
                Code::BadValue,
                span_of(line),
                format!("this row has {} cells, but `width` is {width}", tiles.len()),
            );
            return problems.fail(problem.help("mend the row or the header"));
        }
        drawing.rows.push(tiles);
    }
    if drawing.rows.len() != height {
        let problem = Problem::error(
            Code::BadValue,
            height_span,
            format!("the map has {} rows, but `height` is {height}", drawing.rows.len()),
        );
        return problems.fail(problem.help("mend the header, or restore the rows"));
    }
    Some(drawing)
}
