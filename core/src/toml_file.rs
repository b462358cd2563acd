//! TOML, read into a type by way of JSON.
//!
//! The WASM package has serde_json in any case, and `toml::from_str` would add 20 kB to it.

use serde::de::DeserializeOwned;
use toml::{Spanned, de::DeValue};

use crate::Json;

/// An error is the byte at which it lies, and its cause.
pub(crate) fn parse<T: DeserializeOwned>(source: &str) -> Result<T, (usize, String)> {
    let document = toml::de::DeTable::parse(source)
        .map_err(|cause| (cause.span().unwrap_or_default().start, cause.message().to_owned()))?;
    let mut json = Transcript::default();
    json.write(&Spanned::new(document.span(), DeValue::Table(document.into_inner())))?;
    serde_json::from_str(&json.text).map_err(|cause| {
        let passed = json.origins.iter().rfind(|(written, _)| *written < cause.column());
        (passed.map_or(0, |(_, origin)| *origin), crate::ops::without_position(&cause))
    })
}

#[derive(Default)]
struct Transcript {
    text: String,
    /// Where each key and value starts, in `text` and in the TOML.
    origins: Vec<(usize, usize)>,
}

impl Transcript {
    fn write(&mut self, value: &Spanned<DeValue>) -> Result<(), (usize, String)> {
        let start = value.span().start;
        self.origins.push((self.text.len(), start));
        match value.get_ref() {
            DeValue::String(text) => self.text += Json::text(text).source(),
            DeValue::Boolean(truth) => self.text += &truth.to_string(),
            DeValue::Integer(integer) => {
                let number = i64::from_str_radix(integer.as_str(), integer.radix());
                self.text += &number.map_err(|cause| (start, cause.to_string()))?.to_string();
            }
            DeValue::Array(items) => {
                self.text.push('[');
                for (index, item) in items.iter().enumerate() {
                    self.text += if index > 0 { "," } else { "" };
                    self.write(item)?;
                }
                self.text.push(']');
            }
            DeValue::Table(table) => {
                self.text.push('{');
                for (index, (key, value)) in table.iter().enumerate() {
                    self.text += if index > 0 { "," } else { "" };
                    self.origins.push((self.text.len(), key.span().start));
                    self.text.extend([Json::text(key.get_ref()).source(), ":"]);
                    self.write(value)?;
                }
                self.text.push('}');
            }
            other => return Err((start, format!("no setting takes a {}", other.type_str()))),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::config::Config;

    #[test]
    fn an_error_points_into_the_toml() {
        for (source, wrong) in [
            ("timezone = 'UTC'\nby = 0x10\nreceipts = true", "0x10"),
            ("sections = ['下一步',\n  1.5]", "1.5"),
            ("[kinds.b]\nhorizon = 'soon'\n[kinds.a]\nhorizon = '3d'", "'soon'"),
            ("[kinds.b]\ndays = 3\n[kinds.a]", "days"),
            ("[[journals]]\nname = 'a'\npath = 'a'\n[[journals]]\nname = 'b'", "'b'"),
        ] {
            let (byte, cause) = super::parse::<Config>(source).unwrap_err();
            assert!(source[byte..].starts_with(wrong), "{cause} at {}", &source[byte..]);
        }
    }
}
