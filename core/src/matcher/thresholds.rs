//! Written by `scripts/fit/matcher.py`: the scores from which an item is done and likely done.

pub const DONE: i32 = 1984;
pub const LIKELY: i32 = -1015;
