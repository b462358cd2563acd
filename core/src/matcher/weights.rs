//! Written by `scripts/fit/fit.py`; do not edit.

/// The scores, in thousandths of log-odds, from which an item is done and likely done.
pub const DONE: i32 = 710;
pub const LIKELY: i32 = -1203;

pub const BIAS: f64 = -4.327;

/// In the order of `signals.rs`.
#[allow(clippy::approx_constant)]
pub const WEIGHTS: &[f64] = &[
    0.335, // lead_in_statement
    0.474, // all_in_statement
    0.269, // lead_in_summary
    0.257, // main_in_summary
    0.297, // lead_in_headings
    0.123, // lead_in_record
    0.328, // all_in_record
    0.779, // rare_in_statement
    0.746, // rare_in_summary
    0.614, // rare_in_title
    1.020, // phrases
    1.158, // phrases_in_summary
    0.718, // all_in_passage
    0.791, // focus
    0.487, // nearness
    0.535, // distance
    0.457, // record_size
    0.000, // reported
    0.031, // same_action
    0.000, // finished
    0.359, // id_found
    0.667, // id_missing
    0.000, // part_missing
    0.000, // denied_here
    0.064, // listed_again
    0.038, // denied_afterwards
    0.722, // hedged
    0.000, // conditional
    0.699, // watching
    1.211, // first_in_list
    1.014, // alone_in_list
];
