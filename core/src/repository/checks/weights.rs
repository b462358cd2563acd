//! Written by `scripts/fit/suspects.py`.
#![allow(clippy::approx_constant, reason = "they are fitted")]

pub(super) const BIAS: f32 = -3.667;

#[rustfmt::skip]
pub(super) const WEIGHTS: [f32; 35] = [
    -0.737, // name_declined
    0.782, // word_declined
    0.363, // word_gone
    0.254, // code_departed
    0.471, // code_only_departed
    0.778, // reported
    0.326, // reported_upheaval
    1.665, // lost_from_file
    0.576, // file_commits
    0.818, // folder_added
    0.513, // folder_removed
    0.010, // code_standing
    0.366, // strange_name
    -0.891, // strange_share
    0.049, // lacked_by_file
    1.208, // unknown_path
    1.812, // path_elsewhere
    0.291, // beside_fault
    1.487, // shares_fault
    -0.957, // length
    0.754, // standing
    0.385, // under_standing
    0.928, // lacking
    1.292, // count
    0.485, // version
    -0.351, // names_path
    0.597, // names_symbol
    -0.814, // rule
    0.140, // supposed
    -0.784, // past
    0.055, // item
    -2.873, // heading
    -0.632, // sample
    -0.643, // shell
    -0.275, // drawing
];
