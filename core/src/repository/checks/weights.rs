//! Written by `scripts/fit/suspects.py`.
#![allow(clippy::approx_constant, reason = "they are fitted")]

pub(super) const BIAS: f32 = -4.984;

#[rustfmt::skip]
pub(super) const WEIGHTS: [f32; 36] = [
    -1.702, // name_declined
    1.150, // word_declined
    -0.371, // word_gone
    0.155, // code_departed
    1.034, // code_only_departed
    0.521, // reported
    0.212, // reported_upheaval
    1.888, // lost_from_file
    0.631, // file_commits
    0.929, // folder_added
    0.734, // folder_removed
    0.194, // code_standing
    0.272, // strange_name
    -0.562, // strange_share
    0.036, // lacked_by_file
    1.514, // unknown_path
    -0.344, // path_elsewhere
    0.580, // beside_fault
    1.485, // shares_fault
    0.373, // length
    0.450, // standing
    0.519, // under_standing
    0.884, // lacking
    0.621, // open
    0.977, // count
    0.200, // version
    -0.527, // names_path
    0.630, // names_symbol
    -0.820, // rule
    -0.020, // supposed
    -1.197, // past
    0.277, // item
    -1.963, // heading
    -0.095, // sample
    -0.145, // shell
    0.299, // drawing
];
