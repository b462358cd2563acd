//! A model's arguments, made into a request. It may fill every field, and with what means nothing.

use serde_json::Value;

use crate::base::{Code, Error, Result, json, to_json};

/// A fact's value, in which null, `false` and `""` all mean something.
const VALUE: &str = "value";

/// Each with its JSON as it came, so that no number is rounded.
pub struct Arguments(Vec<(String, String)>);

impl Arguments {
    pub fn parse(text: &str) -> Result<Self> {
        let text = if text.trim().is_empty() { "{}" } else { text };
        let members = json::members(text).map_err(|cause| {
            Error::new(Code::Usage, format!("the arguments are no JSON object: {cause}"))
        })?;
        let meant = members.into_iter().filter_map(|(name, raw)| {
            let json = match serde_json::from_str(raw.get()) {
                _ if name == VALUE => raw.get().to_owned(),
                Ok(Value::Null | Value::Bool(false)) => return None,
                Ok(Value::String(text)) if text.trim().is_empty() => return None,
                Ok(Value::Array(items)) if items.iter().all(|item| item == "") => return None,
                Ok(Value::Number(number)) => match number.as_f64() {
                    Some(..0.0) => return None,
                    Some(number) if number.fract() == 0.0 => (number as u32).to_string(),
                    _ => raw.get().to_owned(),
                },
                _ => raw.get().to_owned(),
            };
            Some((name.into_owned(), json))
        });
        Ok(Self(meant.collect()))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own == name).map(|(_, json)| json.as_str())
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn is_text(&self, name: &str, text: &str) -> bool {
        self.get(name)
            .and_then(|json| serde_json::from_str::<String>(json).ok())
            .is_some_and(|own| own == text)
    }

    /// Removes a field, and says whether it was there.
    pub fn take(&mut self, name: &str) -> bool {
        self.0.extract_if(.., |(own, _)| own == name).count() > 0
    }

    pub fn set(&mut self, name: &str, json: &str) {
        self.take(name);
        self.0.push((name.to_owned(), json.to_owned()));
    }

    pub fn to_request(&self) -> Result<String> {
        let members = self.0.iter().map(|(name, json)| Ok(format!("{}:{json}", to_json(name)?)));
        Ok(format!("{{{}}}", members.collect::<Result<Vec<_>>>()?.join(",")))
    }
}
