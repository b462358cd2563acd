//! The texts that a user has had redacted, and taking them out of other text.

use memchr::memmem;

use super::{
    arrange::Arrange,
    error::{Code, Error, Result},
    json::Json,
    secret::MASK,
};

/// In characters. A shorter text would be found in too much else.
const SHORTEST: usize = 6;

#[derive(Debug, Clone, Default)]
pub(crate) struct Forbidden {
    /// The longest first, since one may hold another.
    texts: Vec<String>,
    /// The same, and as JSON has them in a string and in a string of JSON.
    spellings: Vec<String>,
}

/// A text as it stands between the quotes of a JSON string.
pub(crate) fn escaped(text: &str) -> String {
    let quoted = Json::text(text);
    quoted.source()[1..quoted.source().len() - 1].to_owned()
}

fn replaced(text: &str, unwanted: &[String]) -> String {
    unwanted.iter().fold(text.to_owned(), |text, unwanted| text.replace(unwanted, MASK))
}

/// Changes the text in some bytes, and keeps those that are not UTF-8.
pub(crate) fn edit_text(bytes: &[u8], edit: impl Fn(&str) -> String) -> Vec<u8> {
    let chunks = bytes.utf8_chunks();
    chunks.flat_map(|chunk| [edit(chunk.valid()).as_bytes(), chunk.invalid()].concat()).collect()
}

impl Forbidden {
    pub fn check(text: &str) -> Result<()> {
        let cause = if text.chars().count() < SHORTEST {
            format!("it has fewer than {SHORTEST} characters, and would be found in too much else")
        } else if MASK.contains(text) || text.contains(MASK) {
            format!("it overlaps `{MASK}`, which takes a text's place")
        } else {
            return Ok(());
        };
        Err(Error::new(Code::Usage, cause))
    }

    /// Leaves out what `check` refuses.
    pub fn new(texts: impl IntoIterator<Item = String>) -> Self {
        let in_order = |mut texts: Vec<String>| {
            texts.arrange_by(|a, b| b.len().cmp(&a.len()).then_with(|| a.cmp(b)));
            texts.dedup();
            texts
        };
        let texts = in_order(texts.into_iter().filter(|text| Self::check(text).is_ok()).collect());
        let spell = |text: &String| [text.clone(), escaped(text), escaped(&escaped(text))];
        Self { spellings: in_order(texts.iter().flat_map(spell).collect()), texts }
    }

    pub fn texts(&self) -> &[String] {
        &self.texts
    }

    /// Where the texts start, in any spelling and order.
    pub fn offsets_in<'a>(&'a self, bytes: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
        self.spellings.iter().flat_map(|spelling| memmem::find_iter(bytes, spelling))
    }

    pub fn is_in(&self, bytes: &[u8]) -> bool {
        self.offsets_in(bytes).next().is_some()
    }

    pub fn out_of(&self, text: &str) -> String {
        replaced(text, &self.spellings)
    }

    pub fn out_of_bytes(&self, bytes: &[u8]) -> Vec<u8> {
        edit_text(bytes, |text| self.out_of(text))
    }

    /// For a value, which must stay JSON.
    pub fn out_of_json(&self, json: &Json) -> Json {
        json.with_texts(|text| self.out_of(text))
    }

    /// For an answer, whose excerpts may end in the middle of a text.
    pub fn out_of_answer(&self, answer: &Json) -> Json {
        let starts = self.texts.iter().flat_map(|text| {
            let ends = text.char_indices().skip(SHORTEST / 2).map(|(end, _)| end);
            ends.collect::<Vec<_>>().into_iter().rev().map(|end| format!("{}…", &text[..end]))
        });
        let cut: Vec<String> = starts.collect();
        answer.with_texts(|text| replaced(&self.out_of(text), &cut))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_stays_json_wherever_the_text_stands_in_it() {
        let forbidden = Forbidden::new([r#"a"b\cde"#, "12345678"].map(str::to_owned));
        let value = Json::parse(r#"{"x a\"b\\cde":[12345678,1.5e3,"pin 12345678",null]}"#).unwrap();
        assert_eq!(
            forbidden.out_of_json(&value).source(),
            r#"{"x [redacted]":["[redacted]",1.5e3,"pin [redacted]",null]}"#
        );
    }

    #[test]
    fn an_excerpt_that_ends_inside_a_text_loses_that_part() {
        let forbidden = Forbidden::new(["blue-otter".to_owned()]);
        let cut = forbidden.out_of_answer(&Json::text("It is blue-ot…"));
        assert_eq!(cut.plain(), "It is [redacted]");
    }
}
