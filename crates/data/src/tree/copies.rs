//! How one copy of an actor with a `count` is named in a tree.

/// The fields of a scenario that declare actors.
pub(crate) const SIDES: [&str; 2] = ["party", "creatures"];

/// `mage` and 2, for `mage#2`.
pub(crate) fn split_copy(name: &str) -> Option<(&str, u32)> {
    let (family, digits) = name.split_once('#')?;
    Some((family, digits.parse().ok().filter(|number: &u32| number.to_string() == digits)?))
}
