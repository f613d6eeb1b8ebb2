//! Comparisons that mix up points and shares. `tank.health < 50%` asks for less than half a point, and
//! `tank.health_share < 50` is always true.

use aggro_sim::expr::Operator;
use rust_decimal::Decimal;

use crate::diagnostic::{Code, Problem, Problems};
use crate::grammar::{Ast, Form};
use crate::schema::Text;

/// Of the two sides of a comparison in `text`. `shares` are the names of the measures that are shares.
pub(super) fn warn([left, right]: &[Ast; 2], text: &Text, shares: &[&str], problems: &mut Problems) {
    for (one, other) in [(left, right), (right, left)] {
        if let Form::Number(number) = other.form
            && number > Decimal::ONE
            && is_share(one, shares)
        {
            let (share, span) = (&text[one.at.clone()], text.span.inside_quotes(text, other.at.clone()));
            let message = format!("`{share}` is a share from 0 to 1, so it is always below {}", number.normalize());
            let help = format!(
                "for {0} per cent, write {0}% or {1}",
                number.normalize(),
                (number / Decimal::ONE_HUNDRED).normalize()
            );
            problems.add(Problem::warning(Code::ShareAboveOne, span, message).help(help));
        }
        let health = find(one, &|ast| matches!(ast.form, Form::Property(_, "health")));
        let percent = find(other, &|ast| matches!(ast.form, Form::Number(_)) && text[ast.at.clone()].ends_with('%'));
        if let (Some(health), Some(percent)) = (health, percent)
            && let Form::Number(points) = percent.form
        {
            let (written, points) = (&text[percent.at.clone()], points.normalize());
            let span = text.span.inside_quotes(text, health.at.end - "health".len()..health.at.end);
            let message = format!("`.health` is in points, and {written} is just the number {points}");
            let help = "for a share of full health, write `.health_share`";
            problems.add(Problem::warning(Code::HealthInPercent, span, message).help(help));
        }
    }
}

fn is_share(ast: &Ast, shares: &[&str]) -> bool {
    match &ast.form {
        Form::Property(_, name) => *name == "health_share",
        Form::Call("highest" | "lowest", parts) => parts.last().is_some_and(|term| is_share(term, shares)),
        Form::Call("min" | "max" | "abs", parts) => parts.iter().all(|part| is_share(part, shares)),
        Form::Call("measured", parts) => {
            matches!(parts[..], [Ast { form: Form::Quoted(name), .. }] if shares.contains(&name))
        }
        _ => false,
    }
}

/// Looks only through what keeps a number's unit: `tank.health / 500` and `50% * 500` are meant.
fn find<'a, 't>(ast: &'a Ast<'t>, is_wanted: &impl Fn(&Ast) -> bool) -> Option<&'a Ast<'t>> {
    let adds = |(operator, _): &(Operator, _)| matches!(operator, Operator::Add | Operator::Subtract);
    match &ast.form {
        Form::Call("min" | "max" | "abs" | "sum" | "highest" | "lowest", parts) => {
            parts.iter().find_map(|part| find(part, is_wanted))
        }
        Form::Chain(first, rest) if rest.iter().all(adds) => {
            find(first, is_wanted).or_else(|| rest.iter().find_map(|(_, term)| find(term, is_wanted)))
        }
        _ => Some(ast).filter(|ast| is_wanted(ast)),
    }
}
