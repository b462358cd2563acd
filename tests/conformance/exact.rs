//! JSON handled as text, since `serde_json::Value` would round the integers that are under test.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

const LINE: usize = 100;

pub fn members(json: &str) -> Option<BTreeMap<String, &RawValue>> {
    serde_json::from_str(json).ok()
}

pub fn items(json: &str) -> Option<Vec<&RawValue>> {
    serde_json::from_str(json).ok()
}

pub fn string(json: &str) -> Option<String> {
    serde_json::from_str(json).ok()
}

pub fn quote(text: &str) -> String {
    serde_json::to_string(text).unwrap()
}

/// The part that a JSON pointer names.
pub fn at(json: &str, pointer: &str) -> Option<String> {
    let part = pointer.split('/').skip(1).try_fold(json, |json, key| match members(json) {
        Some(members) => Some(members.get(key)?.get()),
        None => Some(items(json)?.get(key.parse::<usize>().ok()?)?.get()),
    });
    part.map(str::to_owned)
}

/// One readable spelling for each value: keys sorted, integers exact, `1.0` as `1`.
pub fn canonical(json: &str) -> String {
    if let Some(members) = members(json) {
        let member = |(key, value): (&String, &&RawValue)| {
            format!("{}: {}", quote(key), canonical(value.get()))
        };
        enclose('{', members.iter().map(member).collect(), '}')
    } else if let Some(items) = items(json) {
        enclose('[', items.iter().map(|item| canonical(item.get())).collect(), ']')
    } else if let Some(text) = string(json) {
        quote(&text)
    } else {
        let fraction = json.parse::<f64>().ok().filter(|_| json.contains(['.', 'e', 'E']));
        fraction.map_or_else(|| json.to_owned(), |number| number.to_string())
    }
}

fn enclose(open: char, parts: Vec<String>, close: char) -> String {
    match parts.join(", ") {
        line if line.len() <= LINE && !line.contains('\n') => format!("{open}{line}{close}"),
        _ => format!("{open}\n  {}\n{close}", parts.join(",\n").replace('\n', "\n  ")),
    }
}

#[test]
fn only_spelling_is_ignored() {
    assert_eq!(canonical(r#"{"b":1.0,"a":"\u00e9"}"#), r#"{"a": "é", "b": 1}"#);
    assert_ne!(canonical("[18446744073709551617]"), canonical("[18446744073709551616]"));
    assert_ne!(canonical("\"1\""), canonical("1"));
}
