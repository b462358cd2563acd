//! The matcher's two fitted networks, each with one hidden layer.
//!
//! `scripts/fit/matcher.py` writes their files as little-endian `f32`: a row of output weights, a row
//! of biases, and a row for each signal. A row starts with the direct sum, which has no floor.

use std::sync::LazyLock;

/// A name for fitting, and a value of about 0 to 1.
pub(crate) type Signal = (&'static str, f32);

const WIDTH: usize = 25;

pub(super) struct Network(Vec<[f32; WIDTH]>);

impl Network {
    fn of(bytes: &[u8]) -> Self {
        let numbers: Vec<f32> =
            bytes.as_chunks().0.iter().map(|number| f32::from_le_bytes(*number)).collect();
        Self(numbers.as_chunks().0.to_vec())
    }

    /// Whether a reader would cite a statement.
    pub fn relevance() -> &'static Self {
        static NETWORK: LazyLock<Network> =
            LazyLock::new(|| Network::of(include_bytes!("relevance.bin")));
        &NETWORK
    }

    /// Whether a record has finished a task.
    pub fn completion() -> &'static Self {
        static NETWORK: LazyLock<Network> =
            LazyLock::new(|| Network::of(include_bytes!("completion.bin")));
        &NETWORK
    }

    /// In log-odds. Only sums and products in a fixed order, so every platform agrees.
    pub fn score<'s>(&self, signals: impl IntoIterator<Item = &'s Signal>) -> f32 {
        let (outputs, mut sums) = (&self.0[0], self.0[1]);
        for ((_, value), weights) in
            signals.into_iter().zip(&self.0[2..]).filter(|((_, value), _)| *value != 0.0)
        {
            sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += value * weight);
        }
        (1..WIDTH).fold(sums[0], |score, unit| score + sums[unit].max(0.0) * outputs[unit])
    }
}

pub(super) fn flag(holds: bool) -> f32 {
    f32::from(u8::from(holds))
}
