//! Written by `scripts/fit/suspects.py`.
#![allow(clippy::approx_constant, reason = "they are fitted")]

pub(super) const BIAS: f32 = -3.757;

#[rustfmt::skip]
pub(super) const WEIGHTS: [f32; 34] = [
    -0.490, // name_declined
    1.114, // word_declined
    -0.202, // word_gone
    0.532, // code_departed
    0.224, // code_only_departed
    0.693, // reported
    0.397, // reported_upheaval
    1.068, // lost_from_file
    0.375, // file_commits
    0.863, // folder_added
    0.599, // folder_removed
    -0.001, // code_standing
    0.637, // strange_name
    -0.950, // strange_share
    0.272, // lacked_by_file
    1.667, // unknown_path
    1.363, // path_elsewhere
    0.840, // beside_fault
    1.706, // shares_fault
    -0.928, // length
    0.689, // standing
    1.129, // under_standing
    0.789, // lacking
    1.559, // count
    0.397, // version
    -0.423, // names_path
    0.532, // names_symbol
    -0.625, // rule
    -0.182, // supposed
    -0.263, // past
    -2.447, // heading
    -0.831, // sample
    -0.668, // shell
    -0.705, // drawing
];
