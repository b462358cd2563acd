//! A JSON value kept as its text, so that no number is ever rounded.

use std::{borrow::Cow, collections::BTreeMap, convert::Infallible, fmt, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::value::RawValue;

use super::{
    error::{Code, Error, Result},
    limits,
};

/// Valid JSON on one line, with no space outside its strings.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Json(String);

impl Json {
    /// A text value.
    pub fn text(text: &str) -> Self {
        Self(serde_json::to_string(text).unwrap_or_default())
    }

    pub fn parse(source: &str) -> Result<Self> {
        limits::VALUE.check(source.len() as u64)?;
        Self::from_raw(serde_json::from_str(source).map_err(invalid)?)
    }

    pub(crate) fn from_raw(raw: &RawValue) -> Result<Self> {
        let mut compact = String::with_capacity(raw.get().len());
        for token in tokens(raw.get()).filter(|token| !token.trim_ascii().is_empty()) {
            // One spelling for each string, so that equal values compare as equal.
            if token.contains('\\') {
                compact += &Self::text(&serde_json::from_str::<String>(token).map_err(invalid)?).0;
            } else {
                compact += token;
            }
        }
        Ok(Self(compact))
    }

    /// How many arrays and objects its innermost part lies in.
    pub(crate) fn depth(&self) -> usize {
        let step = |depth: &mut usize, token: &str| {
            *depth = *depth + usize::from(matches!(token, "[" | "{"))
                - usize::from(matches!(token, "]" | "}"));
            Some(*depth)
        };
        tokens(&self.0).scan(0, step).max().unwrap_or(0)
    }

    /// Whether two stored values differ at most in the order of their objects' keys.
    pub(crate) fn is_same(one: Option<&str>, other: Option<&str>) -> bool {
        let Some((one, other)) = one.zip(other) else { return one == other };
        one == other
            || (one.len() == other.len() && one.contains('{') && {
                let (ours, theirs) = (parts(one), parts(other));
                let are_same = |(ours, theirs): (Parts, Parts)| {
                    ours.keys().eq(theirs.keys())
                        && ours
                            .values()
                            .zip(theirs.values())
                            .all(|(a, b)| Self::is_same(Some(a.get()), Some(b.get())))
                };
                Self::stored(one).depth() <= limits::NESTING
                    && ours.zip(theirs).is_some_and(are_same)
            })
    }

    /// With each string and number edited. A number that changes becomes a string.
    pub(crate) fn with_texts(&self, edit: impl Fn(&str) -> String) -> Self {
        let edited = |token: &str| {
            let token = Self::stored(token);
            let (old, new) = (token.plain(), edit(&token.plain()));
            if old == new { token.0.clone() } else { Self::text(&new).0 }
        };
        Self(tokens(&self.0).map(edited).collect())
    }

    /// Takes text that was a `Json` before it was stored.
    pub(crate) fn stored(source: &str) -> Self {
        Self(source.to_owned())
    }

    pub fn source(&self) -> &str {
        &self.0
    }

    /// The text, if the value is text.
    pub fn as_text(&self) -> Option<Cow<'_, str>> {
        let inner = self.0.strip_prefix('"')?.strip_suffix('"')?;
        if inner.contains('\\') {
            serde_json::from_str::<String>(&self.0).ok().map(Cow::Owned)
        } else {
            Some(inner.into())
        }
    }

    /// Text as itself, anything else as JSON.
    pub fn plain(&self) -> Cow<'_, str> {
        self.as_text().unwrap_or(Cow::Borrowed(&self.0))
    }
}

pub(crate) type Parts<'j> = BTreeMap<(usize, String), &'j RawValue>;

/// The items of an array or the members of an object, each under its step in a path.
pub(crate) fn parts(json: &str) -> Option<Parts<'_>> {
    let mut parts = Parts::new();
    if json.starts_with('[') {
        let items = serde_json::from_str::<Vec<&RawValue>>(json).ok()?.into_iter().enumerate();
        parts.extend(items.map(|(index, item)| ((index, format!("[{index}]")), item)));
    } else {
        parts.extend(
            members(json).ok()?.into_iter().map(|(name, value)| ((0, format!(".{name}")), value)),
        );
    }
    Some(parts)
}

fn invalid(cause: serde_json::Error) -> Error {
    Error::invalid_input(format!("the value is not valid JSON: {cause}"))
}

/// The strings and numbers of valid JSON text, and each other character alone.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let token;
        (token, rest) = rest.split_at(if rest.starts_with('"') {
            string_length(rest)
        } else if rest.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
            rest.find(|c: char| !c.is_ascii_digit() && !"+-.eE".contains(c)).unwrap_or(rest.len())
        } else {
            rest.chars().next()?.len_utf8()
        });
        Some(token)
    })
}

/// The length of the string that starts valid JSON text, with its quotes.
fn string_length(text: &str) -> usize {
    let mut escaped = true;
    let closes = |byte: u8| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    };
    text.bytes().position(closes).map_or(text.len(), |end| end + 1)
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.plain())
    }
}

/// A command line gives text.
impl FromStr for Json {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self::text(text))
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::from_str::<&RawValue>(&self.0)
            .map_err(ser::Error::custom)?
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_raw(&Box::<RawValue>::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

impl JsonSchema for Json {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Json".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"format": "json"})
    }
}

/// A value as the JSON that every frontend gives.
pub fn to_json(answer: &impl Serialize) -> Result<String> {
    serde_json::to_string(answer)
        .map_err(|cause| Error::new(Code::Io, format!("cannot write the answer as JSON: {cause}")))
}

/// A string that is copied only if it has escapes.
#[derive(Deserialize)]
pub(crate) struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// The members of one object in their order, with their values unparsed.
pub(crate) fn members(text: &str) -> serde_json::Result<Vec<(Cow<'_, str>, &RawValue)>> {
    struct Members;

    impl<'de> de::Visitor<'de> for Members {
        type Value = Vec<(Cow<'de, str>, &'de RawValue)>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let members = std::iter::from_fn(|| map.next_entry().transpose());
            members.map(|member| member.map(|(Text(name), value)| (name, value))).collect()
        }
    }

    let mut parser = serde_json::Deserializer::from_str(text);
    parser.deserialize_map(Members).and_then(|members| parser.end().map(|()| members))
}

/// The cause alone, for JSON that the caller never saw as text.
pub(crate) fn without_position(error: &serde_json::Error) -> String {
    let position = format!(" at line {} column {}", error.line(), error.column());
    error.to_string().trim_end_matches(&position).to_owned()
}
