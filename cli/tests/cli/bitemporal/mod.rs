//! Random histories of facts, judged by a brute-force model and by MariaDB.
//!
//! They call the core in this process, since a process per query would allow too few queries.

#[cfg(unix)]
mod mariadb;
mod model;

use entry_core::{
    MemoryHost, Timestamp, Zone,
    host::Environment,
    ops,
    time::{DAY, SECOND},
};
use fastrand::Rng;
use serde_json::{Value, json};

/// One is a prefix of another, so that a write to the wrong key would show.
const KEYS: [&str; 2] = ["a.port", "a.port2"];
const START: i64 = 1_780_000_000 * SECOND;
/// After every stamp, so that no known-at time is taken to mean now.
const READING_TIME: i64 = START + 1000 * DAY;
const FOREVER: i64 = i64::MAX;

/// A write as it was asked for, with the stamp that it was given.
#[derive(Debug, Clone)]
struct Write {
    key: &'static str,
    /// `None` for a retraction.
    value: Option<String>,
    from: i64,
    to: i64,
    stamp: i64,
}

/// A value, and the valid range over which it holds.
type Answer = Option<(String, i64, i64)>;

struct History {
    host: MemoryHost,
    writes: Vec<Write>,
    rng: Rng,
    clock: i64,
}

fn micros(time: &Value) -> i64 {
    time.as_str().map_or(FOREVER, |time| time.parse::<Timestamp>().unwrap().micros())
}

/// Each boundary, and the microsecond on either side of it.
fn around(boundaries: impl Iterator<Item = i64>) -> Vec<i64> {
    let finite = boundaries.filter(|time| *time != FOREVER);
    let mut times: Vec<i64> = finite.flat_map(|time| [time - 1, time, time + 1]).collect();
    times.sort_unstable();
    times.dedup();
    times
}

impl History {
    fn new(seed: u64) -> Self {
        let host = MemoryHost::new(Environment::new(Timestamp::from_micros(START), Zone::UTC));
        Self { host, writes: Vec::new(), rng: Rng::with_seed(seed), clock: START }
    }

    fn random(seed: u64, writes: usize) -> Self {
        let mut history = Self::new(seed);
        (0..writes).for_each(|_| history.write());
        history
    }

    /// Few distinct times, before and after the clock, so that ranges often meet exactly.
    fn valid_time(&mut self) -> i64 {
        START + self.rng.i64(-3..6) * DAY + i64::from(self.rng.u8(..8) == 0)
    }

    fn write(&mut self) {
        // The clock may stand still or step back.
        self.clock += self.rng.choice([0, 0, 1, SECOND, DAY, DAY, -DAY]).unwrap();
        let key = self.rng.choice(KEYS).unwrap();
        let is_set = self.rng.u8(..4) > 0 || self.of(key).next().is_none();
        let value = is_set.then(|| format!("v{}", self.rng.u8(..3)));
        let given_from = (self.rng.u8(..5) > 0).then(|| self.valid_time());
        let from = given_from.unwrap_or(self.clock);
        let to = Some(self.valid_time()).filter(|to| *to > from).unwrap_or(FOREVER);

        let text = |time| Timestamp::from_micros(time).to_string();
        let valid_to = if to == FOREVER { "forever".into() } else { text(to) };
        let (to, valid_to) = match self.rng.u8(..6) {
            0 => (model::next_change(self, key, from), "next".into()),
            _ => (to, valid_to),
        };
        let mut request =
            json!({"key": key, "valid_from": given_from.map(text), "valid_to": valid_to});
        if let Some(value) = &value {
            request["value"] = json!(value);
        }
        let operation = if value.is_some() { "set_fact" } else { "retract_fact" };
        let answer = self.call(self.clock, operation, request);
        let stamp = micros(&serde_json::from_str::<Value>(&answer).unwrap()["recorded_at"]);
        let previous = self.of(key).map(|write| write.stamp).max();
        assert!(previous < Some(stamp) && stamp >= self.clock, "{answer} after {:#?}", self.writes);
        self.writes.push(Write { key, value, from, to, stamp });
    }

    fn call(&self, now: i64, operation: &str, request: Value) -> String {
        self.host.set_now(Timestamp::from_micros(now));
        ops::call(&self.host, operation, &request.to_string()).unwrap()
    }

    fn of(&self, key: &str) -> impl DoubleEndedIterator<Item = &Write> {
        self.writes.iter().filter(move |write| write.key == key)
    }

    fn valid_times(&self, key: &str) -> Vec<i64> {
        around(self.of(key).flat_map(|write| [write.from, write.to]))
    }

    fn known_times(&self, key: &str) -> Vec<i64> {
        around(self.of(key).map(|write| write.stamp))
    }

    /// Every key at every boundary of both clocks, as key, valid time and known time.
    fn queries(&self) -> Vec<(&'static str, i64, i64)> {
        let mut queries = Vec::new();
        for key in KEYS {
            for at in self.valid_times(key) {
                queries.extend(self.known_times(key).into_iter().map(|known| (key, at, known)));
            }
        }
        queries
    }

    fn read(&self, operation: &str, key: &str, at: i64, known_at: i64) -> String {
        let [at, known_at] = [at, known_at].map(Timestamp::from_micros);
        self.call(READING_TIME, operation, json!({"key": key, "at": at, "known_at": known_at}))
    }

    fn versions(&self, key: &str, known_at: i64) -> String {
        let known_at = Timestamp::from_micros(known_at);
        self.call(READING_TIME, "fact_history", json!({"key": key, "known_at": known_at}))
    }

    fn get(&self, key: &str, at: i64, known_at: i64) -> Answer {
        let answer: Value =
            serde_json::from_str(&self.read("get_fact", key, at, known_at)).unwrap();
        let facts = answer["facts"].as_array().unwrap();
        assert!(facts.len() < 2, "{answer}");
        let fact = facts.first()?;
        assert!(micros(&fact["known_from"]) <= known_at && fact["known_to"].is_null(), "{answer}");
        let value = fact["value"].as_str().unwrap().to_owned();
        Some((value, micros(&fact["valid_from"]), micros(&fact["valid_to"])))
    }
}
