//! The rules of bitemporal facts, stated so plainly that they can judge the real ones.

use serde_json::{Value, json};

use super::{Answer, FOREVER, History, KEYS, READING_TIME, Write, micros};

/// The last write known by then that covers the time.
fn winner<'h>(history: &'h History, key: &str, at: i64, known_at: i64) -> Option<&'h Write> {
    history.of(key).rfind(|write| write.stamp <= known_at && (write.from..write.to).contains(&at))
}

/// The first time after `from` at which another write is in force, or none is.
pub(super) fn next_change(history: &History, key: &str, from: i64) -> i64 {
    let in_force = |time| winner(history, key, time, FOREVER).map(|write| write.stamp);
    let mut later = history.valid_times(key).into_iter().filter(|time| *time > from);
    later.find(|time| in_force(*time) != in_force(from)).unwrap_or(FOREVER)
}

fn expected(history: &History, key: &str, at: i64, known_at: i64) -> Answer {
    let write = winner(history, key, at, known_at)?;
    let loses = |time: &i64| {
        winner(history, key, *time, known_at).is_none_or(|other| other.stamp != write.stamp)
    };
    let times = history.valid_times(key);
    let from = times.iter().copied().filter(|time| *time < at).rfind(loses).unwrap() + 1;
    let to = times.iter().copied().filter(|time| *time > at).find(loses).unwrap_or(FOREVER);
    Some((write.value.clone()?, from, to))
}

#[test]
fn get_agrees_with_the_model_at_every_boundary_of_both_clocks() {
    for seed in 0..30 {
        let history = History::random(seed, 14);
        for (key, at, known_at) in history.queries() {
            assert_eq!(
                history.get(key, at, known_at),
                expected(&history, key, at, known_at),
                "seed {seed}: {key} at {at}, known at {known_at}, after {:#?}",
                history.writes
            );
        }
    }
}

#[test]
fn the_versions_of_a_history_tile_both_clocks() {
    for seed in 0..200 {
        let history = History::random(seed, 16);
        let versions = KEYS.map(|key| {
            let answer = history.versions(key, READING_TIME);
            serde_json::from_str::<Value>(&answer).unwrap()["facts"].as_array().unwrap().clone()
        });
        let windows: Vec<_> = (versions.iter().flatten())
            .map(|version| {
                let window = |from, to| micros(&version[from])..micros(&version[to]);
                (version, window("valid_from", "valid_to"), window("known_from", "known_to"))
            })
            .collect();
        for (key, at, known_at) in history.queries() {
            let covering: Vec<&str> = (windows.iter())
                .filter(|(_, valid, known)| valid.contains(&at) && known.contains(&known_at))
                .filter(|(version, ..)| version["key"] == key)
                .map(|(version, ..)| version["value"].as_str().unwrap())
                .collect();
            let value =
                winner(&history, key, at, known_at).and_then(|write| write.value.as_deref());
            assert_eq!(
                covering,
                value.as_slice(),
                "seed {seed}: {key} at {at}, known at {known_at}"
            );
        }
    }
}

#[test]
fn no_later_write_changes_an_earlier_answer() {
    let answers = |history: &History, key, times: &[i64], known_at| {
        let values = times.iter().map(|at| history.read("get_fact", key, *at, known_at));
        values.chain([history.versions(key, known_at)]).collect::<Vec<_>>()
    };
    for seed in 0..24 {
        let mut history = History::new(seed);
        let mut asked = Vec::new();
        for _ in 0..14 {
            history.write();
            let Write { key, stamp, .. } = *history.writes.last().unwrap();
            let times = history.valid_times(key);
            asked.push((answers(&history, key, &times, stamp), key, times, stamp));
        }
        for (then, key, times, known_at) in asked {
            assert_eq!(answers(&history, key, &times, known_at), then, "seed {seed}");
        }
    }
}

#[test]
fn an_export_carries_every_answer_into_a_new_ledger() {
    for seed in 100..112 {
        let (history, moved) = (History::random(seed, 12), History::new(0));
        let format = ["csv", "jsonl"][seed as usize % 2];
        let export = history.call(READING_TIME, "export_facts", json!({"format": format}));
        let content = &serde_json::from_str::<Value>(&export).unwrap()["content"];
        let request = json!({"content": content, "keep_recorded_at": true});
        moved.call(READING_TIME, "import_facts", request);
        for (key, at, known_at) in history.queries() {
            let expected = expected(&history, key, at, known_at);
            assert_eq!(moved.get(key, at, known_at), expected, "seed {seed}");
        }
    }
}
