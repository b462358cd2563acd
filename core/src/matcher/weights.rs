//! Written by `scripts/fit/fit.py`; do not edit.

/// The scores, in thousandths of log-odds, from which an item is done and likely done.
pub const DONE: i32 = 679;
pub const LIKELY: i32 = -1176;

pub const BIAS: f64 = -4.129;

/// In the order of `signals.rs`.
#[allow(clippy::approx_constant)]
pub const WEIGHTS: &[f64] = &[
    0.349, // lead_in_statement
    0.448, // all_in_statement
    0.292, // lead_in_summary
    0.254, // main_in_summary
    0.317, // lead_in_headings
    0.173, // lead_in_record
    0.373, // all_in_record
    0.640, // rare_in_statement
    0.691, // rare_in_summary
    0.551, // rare_in_title
    1.235, // phrases
    1.331, // phrases_in_summary
    0.728, // all_in_passage
    0.689, // focus
    0.477, // nearness
    0.500, // distance
    0.567, // record_size
    0.000, // reported
    0.000, // same_action
    0.000, // finished
    0.388, // id_found
    0.692, // id_missing
    0.000, // part_missing
    0.000, // denied_here
    0.000, // listed_again
    0.122, // denied_afterwards
    0.720, // hedged
    0.105, // conditional
    0.694, // watching
    1.151, // first_in_list
    0.933, // alone_in_list
];
