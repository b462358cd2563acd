//! Telling the lines that leave work to do from all others. `docs/matching.md` has the method.

mod features;
mod model;
mod wording;

use serde_json::{Value, json};

pub(crate) use self::wording::Reader;
use crate::{
    base::text::fold,
    markdown::{Block, Section, Shape, tick, vocabulary::cues::STILL_TO_DO},
};

/// How likely a block is to be a follow-up.
#[derive(Debug, Clone, Copy)]
pub(super) struct Likelihood {
    /// In log-odds, above the point from which it is listed.
    pub margin: f32,
    /// Where in its text the first sentence starts that leaves work, and the one before that.
    pub start: usize,
    pub lead_in: usize,
}

impl Likelihood {
    const NONE: Self = Self { margin: f32::MIN, start: 0, lead_in: 0 };
}

/// Whether a sentence, after any time of day, opens by saying that work is left.
fn says_so(sentence: &str) -> bool {
    const OPENING: usize = 40;
    let words = sentence.trim_start_matches(|c: char| !c.is_alphabetic());
    STILL_TO_DO.begins(&fold(&words[..words.floor_char_boundary(OPENING)]))
}

/// For each block of a record.
pub(super) fn likelihoods(blocks: &[Block], reader: &mut Reader) -> Vec<Likelihood> {
    let mut found = vec![Likelihood::NONE; blocks.len()];
    for described in features::describe(blocks, reader) {
        let (setting, best) =
            (model::Sums::default().with(&described.setting), &mut found[described.block]);
        let mut lead_in = 0;
        for sentence in &described.sentences {
            let mut margin = setting.with(&sentence.features).margin();
            if margin <= 0.0 && says_so(&blocks[described.block].text[sentence.start..]) {
                margin = f32::EPSILON;
            }
            if best.margin <= 0.0 && margin > best.margin {
                *best = Likelihood { margin, start: sentence.start, lead_in };
            }
            lead_in = sentence.start;
        }
    }
    found
}

/// The features of each sentence of a record, for fitting.
pub(super) fn examples(blocks: &[Block], reader: &mut Reader) -> Vec<Value> {
    let example = |described: features::Described| {
        let block = &blocks[described.block];
        let sentence = |sentence: &features::Sentence| {
            let line = block.line as usize + block.text[..sentence.start].matches('\n').count();
            json!({"line": line, "features": sentence.features})
        };
        let marker = match block.shape {
            Shape::Heading(_) => "# ",
            Shape::Item { .. } => "- ",
            Shape::TableRow => "| ",
            _ => "",
        };
        json!({
            "line": block.line,
            "end_line": block.end_line,
            "announces": block.announces() || block.section == Section::PlanHead,
            "text": format!("{marker}{}", block.text),
            "above": described.above.iter().flatten().map(|above| &*blocks[*above].text).collect::<Value>(),
            "is_ticked": tick::own_text(block, &block.text).1,
            "setting": described.setting,
            "sentences": described.sentences.iter().map(sentence).collect::<Value>(),
        })
    };
    features::describe(blocks, reader).into_iter().map(example).collect()
}
