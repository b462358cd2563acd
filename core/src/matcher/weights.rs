//! Written by `scripts/fit/matcher.py`; do not edit.

/// The scores, in thousandths of log-odds, from which an item is done and likely done.
pub const DONE: i32 = 589;
pub const LIKELY: i32 = -1177;

pub const BIAS: f64 = -4.243;

/// In the order of `signals.rs`.
#[allow(clippy::approx_constant)]
pub const WEIGHTS: &[f64] = &[
    0.324, // lead_in_statement
    0.461, // all_in_statement
    0.300, // lead_in_summary
    0.239, // main_in_summary
    0.321, // lead_in_headings
    0.118, // lead_in_record
    0.270, // all_in_record
    0.747, // rare_in_statement
    0.681, // rare_in_summary
    0.627, // rare_in_title
    1.064, // phrases
    1.189, // phrases_in_summary
    0.666, // all_in_passage
    0.755, // focus
    0.544, // nearness
    0.503, // distance
    0.443, // record_size
    0.035, // reported
    0.076, // same_action
    0.000, // finished
    0.244, // id_found
    0.663, // id_missing
    0.000, // part_missing
    0.000, // denied_here
    0.080, // listed_again
    0.151, // denied_afterwards
    0.721, // hedged
    0.000, // conditional
    0.933, // watching
    1.211, // first_in_list
    1.028, // alone_in_list
];
