//! Written by `scripts/fit/suspects.py`.
#![allow(clippy::approx_constant, reason = "they are fitted")]

pub(super) const BIAS: f32 = -3.976;

#[rustfmt::skip]
pub(super) const WEIGHTS: [f32; 34] = [
    0.122, // name_declined
    0.129, // word_declined
    0.567, // word_gone
    0.567, // code_departed
    0.084, // code_only_departed
    0.569, // reported
    0.091, // reported_upheaval
    0.882, // lost_from_file
    0.380, // file_commits
    0.819, // folder_added
    0.252, // folder_removed
    0.192, // code_standing
    0.777, // strange_name
    -1.215, // strange_share
    0.281, // lacked_by_file
    1.865, // unknown_path
    1.370, // path_elsewhere
    0.656, // beside_fault
    1.684, // shares_fault
    -0.775, // length
    1.022, // standing
    0.927, // under_standing
    0.771, // lacking
    1.587, // count
    0.745, // version
    -0.147, // names_path
    0.535, // names_symbol
    -0.233, // rule
    -0.364, // supposed
    -0.599, // past
    -1.973, // heading
    -0.871, // sample
    -0.836, // shell
    -0.256, // drawing
];
