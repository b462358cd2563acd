//! A model's arguments, made into a request. It may fill every field, and with what means nothing.

use crate::base::{Code, Error, Result, json, to_json};

/// A fact's value, in which null, `false` and `""` all mean something.
const VALUE: &str = "value";

/// Each with its JSON as it came, so that no number is rounded.
pub struct Arguments(Vec<(String, String)>);

/// `None` for what a model writes where it has nothing to say.
fn meaning(json: &str) -> Option<String> {
    let is_blank = serde_json::from_str::<String>(json).is_ok_and(|text| text.trim().is_empty())
        || serde_json::from_str::<Vec<String>>(json)
            .is_ok_and(|items| items.iter().all(String::is_empty));
    match serde_json::from_str::<f64>(json) {
        _ if is_blank || json == "null" || json == "false" => None,
        Ok(..0.0) => None,
        Ok(number) if number.fract() == 0.0 => Some((number as u32).to_string()),
        _ => Some(json.to_owned()),
    }
}

impl Arguments {
    pub fn parse(text: &str) -> Result<Self> {
        let text = if text.trim().is_empty() { "{}" } else { text };
        let members = json::members(text).map_err(|cause| {
            Error::new(Code::Usage, format!("the arguments are no JSON object: {cause}"))
        })?;
        let meant = members.into_iter().filter_map(|(name, raw)| {
            let json = if name == VALUE { raw.get().to_owned() } else { meaning(raw.get())? };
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
