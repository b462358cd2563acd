//! The fitted network: one hidden layer, and a weight of its own for each feature.
//!
//! `scripts/fit/recognizer.py` writes `weights.bin`. All numbers are little-endian: the unit of the
//! weights, the biases and the output weights as `f32`; the number of features as `u32`; for each feature
//! a `u32` by which it exceeds the last, as four runs of one byte each, which compress better; and for each
//! its weights as `i8`, of which a word has only the first.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::features::{Feature, is_word};

/// The direct sum, then the hidden units.
const WIDTH: usize = 49;

struct Model {
    unit: f32,
    biases: [f32; WIDTH],
    outputs: [f32; WIDTH],
    weights: FxHashMap<Feature, &'static [u8]>,
}

static MODEL: LazyLock<Model> = LazyLock::new(|| {
    let (head, rest) = include_bytes!("weights.bin").split_at(4 * (2 + 2 * WIDTH));
    let number = |index: usize| f32::from_le_bytes(head.as_chunks().0[index]);
    let count = u32::from_le_bytes(head.as_chunks().0[1 + 2 * WIDTH]) as usize;
    let (steps, mut rest) = rest.split_at(4 * count);
    let (mut weights, mut feature) =
        (FxHashMap::with_capacity_and_hasher(count, Default::default()), 0);
    for index in 0..count {
        let own;
        feature += Feature::from_le_bytes(std::array::from_fn(|byte| steps[byte * count + index]));
        (own, rest) = rest.split_at(if is_word(feature) { 1 } else { WIDTH });
        weights.insert(feature, own);
    }
    Model {
        unit: number(0),
        biases: std::array::from_fn(|index| number(1 + index)),
        outputs: std::array::from_fn(|index| number(1 + WIDTH + index)),
        weights,
    }
});

/// The summed weights of some features. They are whole numbers, so every platform agrees.
#[derive(Clone, Copy)]
pub(super) struct Sums([i32; WIDTH]);

impl Default for Sums {
    fn default() -> Self {
        Self([0; WIDTH])
    }
}

impl Sums {
    pub fn with(mut self, features: &[Feature]) -> Self {
        let model = &*MODEL;
        for weights in features.iter().filter_map(|feature| model.weights.get(feature)) {
            self.0
                .iter_mut()
                .zip(*weights)
                .for_each(|(sum, weight)| *sum += i32::from(*weight as i8));
        }
        self
    }

    pub fn margin(&self) -> f32 {
        let Model { unit, biases, outputs, .. } = &*MODEL;
        let input = |index: usize| self.0[index] as f32 * unit + biases[index];
        (1..WIDTH).fold(input(0), |margin, index| margin + input(index).max(0.0) * outputs[index])
    }
}
