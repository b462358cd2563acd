//! An answer for a model: without what says nothing, and within a size that its context can take.

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::base::{
    Result, json,
    text::{printable, shorten},
    to_json,
};

/// In bytes. Clients warn at about 10,000 tokens.
const LONGEST_REPLY: usize = 24_000;

/// Say something even when they are empty, zero or false.
#[rustfmt::skip]
const ALWAYS: &[&str] = &["value", "items", "hits", "facts", "entries", "findings", "claimed", "certain", "open", "priority"];
/// What a follow-up's path and age say too.
const IMPLIED: &[&str] = &["kind", "journal", "partition", "date", "horizon", "expires"];

enum Node<'j> {
    /// A number, a flag, null, or a fact's value.
    Exact(&'j RawValue),
    Text(String),
    Count(usize),
    List(Vec<Node<'j>>),
    Object(Vec<(String, Node<'j>)>),
}

impl Serialize for Node<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Exact(raw) => raw.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::Count(count) => count.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Object(members) => {
                serializer.collect_map(members.iter().map(|(name, node)| (name, node)))
            }
        }
    }
}

impl<'j> Node<'j> {
    fn of(raw: &'j RawValue) -> serde_json::Result<Self> {
        Ok(match raw.get().as_bytes()[0] {
            b'"' => Self::Text(serde_json::from_str(raw.get())?),
            b'[' => {
                let items: Vec<&RawValue> = serde_json::from_str(raw.get())?;
                Self::List(items.into_iter().map(Self::of).collect::<Result<_, _>>()?)
            }
            b'{' => {
                let mut members = json::members(raw.get())?;
                let is_follow_up = members.iter().any(|(name, _)| name == "blocked_by");
                members.retain(|(name, raw)| {
                    let is_empty = matches!(raw.get(), "false" | "[]" | "0");
                    name == "value"
                        || raw.get() != "null"
                            && (!is_empty || ALWAYS.contains(&&**name))
                            && !(is_follow_up && IMPLIED.contains(&&**name))
                });
                let member = |(name, raw): (std::borrow::Cow<str>, &'j RawValue)| {
                    let node = if name == "value" { Self::Exact(raw) } else { Self::of(raw)? };
                    Ok((name.into_owned(), node))
                };
                Self::Object(members.into_iter().map(member).collect::<serde_json::Result<_>>()?)
            }
            _ => Self::Exact(raw),
        })
    }

    fn cut(&mut self, text_length: usize, list_length: usize) {
        match self {
            Self::Text(text) => *text = shorten(text, text_length).into_owned(),
            Self::Exact(raw) if raw.get().len() > text_length => {
                *self = Self::Text(shorten(raw.get(), text_length).into_owned())
            }
            Self::List(items) => {
                items.truncate(list_length);
                items.iter_mut().for_each(|item| item.cut(text_length, list_length));
            }
            Self::Object(members) => {
                members.iter_mut().for_each(|(_, node)| node.cut(text_length, list_length))
            }
            Self::Exact(_) | Self::Count(_) => {}
        }
    }
}

/// `unused` are the arguments that the operation had no use for.
pub fn of(answer: &str, unused: Vec<String>) -> Result<String> {
    let Ok(Node::Object(mut members)) = serde_json::from_str(answer).and_then(Node::of) else {
        return Ok(printable(answer).into_owned());
    };
    if !unused.is_empty() {
        members.push(("unused".into(), Node::List(unused.into_iter().map(Node::Text).collect())));
    }
    let (mut whole, mut most) = (Node::Object(members), LONGEST_REPLY);
    loop {
        let text = printable(&to_json(&whole)?).into_owned();
        let (Node::Object(members), true) = (&mut whole, text.len() > LONGEST_REPLY && most > 0)
        else {
            return Ok(text);
        };
        most = most * 3 / 4;
        let (text_length, list_length) = (most.max(80), (most / 100).max(1));
        let omitted = |(name, node): &(String, Node)| match (name.as_str(), node) {
            ("omitted", Node::Exact(raw)) => raw.get().parse().unwrap_or(0),
            ("omitted", Node::Count(count)) => *count,
            (name, Node::List(items)) if name != "warnings" => {
                items.len().saturating_sub(list_length)
            }
            _ => 0,
        };
        let omitted = members.iter().map(omitted).sum();
        members.retain(|(name, _)| name != "omitted" && name != "shortened");
        members.extend((omitted > 0).then(|| ("omitted".into(), Node::Count(omitted))));
        members.push((
            "shortened".into(),
            Node::Text("Cut to fit. Narrow the request, or read the file at `path`.".into()),
        ));
        whole.cut(text_length, list_length);
    }
}
