//! The colour of each party member, which is the same in every view and in both themes.

/// After Okabe and Ito's colours, which the colour-blind can tell apart.
const FIRST: [&str; 8] = ["#2b83d6", "#e69f00", "#009e73", "#cc79a7", "#8f6be8", "#56b4e9", "#a39a12", "#a8683f"];

/// `index` is the member's place in the party. No two of 256 members get the same colour.
pub(crate) fn of_member(index: usize) -> String {
    match FIRST.get(index) {
        Some(&colour) => colour.to_owned(),
        // Steps of the golden angle keep neighbours far apart.
        None => format!("hsl({} {}% {}%)", index * 137 % 360, [70, 45][index % 2], [42, 64, 53][index % 3]),
    }
}
