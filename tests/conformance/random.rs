//! Seeded random journals, and calls to make on them.

use entry_core::{
    Timestamp,
    time::{DAY, HOUR},
};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::case::{Case, Commit, Files, Step};

const ZONES: [&str; 6] = [
    "UTC",
    "America/New_York",
    "Europe/Berlin",
    "Asia/Kathmandu",
    "Australia/Lord_Howe",
    "Pacific/Kiritimati",
];
const VERBS: [(&str, &str); 5] = [
    ("Rotate", "Rotated"),
    ("Migrate", "Migrated"),
    ("Fix", "Fixed"),
    ("Review", "Reviewed"),
    ("Deploy", "Deployed"),
];
const THINGS: [&str; 9] = [
    "the signing keys",
    "the billing database",
    "PR #12",
    "PR #21",
    "the `retry_limit` in config/app.toml",
    "the Cafe\u{301} menu importer",
    "数据库迁移脚本",
    "the 🚀 launch page 👩‍👩‍👧",
    "the \"quoted\" \\ <b>label</b>",
];
const HEADINGS: [&str; 4] = ["## Next", "### Next steps (later)", "**Next:**", "## 下一步"];
const KEYS: [&str; 3] = ["db.port", "价格", "flag.🚀"];
const DAYS: i64 = 10;
const STEPS: i64 = 50;

struct Dice {
    rng: Rng,
    start: Timestamp,
}

pub fn case(seed: u64) -> Case {
    let mut rng = Rng::with_seed(seed);
    // Any day of a year, so that some journals span a clock change or the end of a month.
    let start = "2026-01-01T00:00:00Z".parse::<Timestamp>().unwrap().plus(rng.i64(0..365) * DAY);
    let mut dice = Dice { rng, start };
    let clock = start.plus((DAYS + 1) * DAY);
    let mut files: Files = (0..dice.rng.usize(5..25)).map(|number| dice.file(number)).collect();
    let commits = if seed.is_multiple_of(2) { Vec::new() } else { dice.commits(&mut files) };
    let mut steps = vec![step("next", json!({"all": true, "since": start}))];
    steps.extend((1..STEPS).map(|number| Step {
        clock: Some(clock.plus(number * HOUR + dice.rng.i64(0..HOUR))),
        ..dice.step()
    }));
    let timezone = dice.pick(&ZONES).into();
    Case {
        name: format!("random journal {seed}"),
        clock,
        timezone,
        bare: false,
        commits,
        files,
        steps,
    }
}

fn step(call: &str, mut request: Value) -> Step {
    request.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    Step { call: call.into(), request: request.to_string(), ..Step::default() }
}

impl Dice {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn instant(&mut self) -> Timestamp {
        self.start.plus(self.rng.i64(0..DAYS * DAY))
    }

    /// A time in any of the ways that one can be typed, or none.
    fn when(&mut self) -> Option<String> {
        let instant = self.instant();
        match self.rng.u8(..6) {
            0 => Some(instant.to_string()),
            1 => Some(instant.utc().format("%F").to_string()),
            2 => Some(instant.utc().format("%F %R").to_string()),
            3 => Some(self.pick(&["today", "yesterday", "3d", "36h"]).into()),
            _ => None,
        }
    }

    fn body(&mut self) -> String {
        let mut body = String::new();
        for _ in 0..self.rng.u8(..4) {
            body += &format!("{} {}.\n\n", self.pick(&VERBS).1, self.pick(&THINGS));
        }
        body += self.pick(&HEADINGS);
        for _ in 0..self.rng.u8(..4) {
            let bullet = self.pick(&["-", "-", "1.", "- [ ]", "- [x]"]);
            body += &format!("\n{bullet} {} {}", self.pick(&VERBS).0, self.pick(&THINGS));
        }
        body + "\n"
    }

    fn file(&mut self, number: usize) -> (String, String) {
        let time = self.instant().utc();
        let folder = time.format(self.pick(&["%Y/%m/%d/", "%Y/%m/%d/", "%F-", "%Y%m%d/"]));
        let front_matter = self.pick(&["", "", "", "---\nkind: analysis\n---\n"]);
        let header = time.format(self.pick(&["", "**Time:** %R\n", "**Time:** %T +09:00\n"]));
        let text =
            format!("{front_matter}# On {}\n\n{header}\n{}", self.pick(&THINGS), self.body());
        let text =
            if self.rng.bool() { text } else { format!("\u{feff}{}", text.replace('\n', "\r\n")) };
        (format!("entries/{folder}note-{number}.md"), text)
    }

    /// Commits most of the files, in no order of their dates, with some edits and removals.
    fn commits(&mut self, files: &mut Files) -> Vec<Commit> {
        let mut paths: Vec<String> = files.keys().cloned().collect();
        self.rng.shuffle(&mut paths);
        let mut commits: Vec<Commit> = Vec::new();
        for (day, paths) in (0..).zip(paths.chunks(3).skip(1)) {
            let mut commit = Commit {
                message: None,
                clock: self.start.plus(day * DAY),
                files: paths.iter().filter_map(|path| files.remove_entry(path)).collect(),
                removed: Vec::new(),
            };
            if let Some((path, text)) = commits.last().and_then(|last| last.files.last_key_value())
            {
                match self.rng.u8(..3) {
                    0 => commit.removed.push(path.clone()),
                    _ => drop(commit.files.insert(path.clone(), text.clone() + &self.body())),
                }
            }
            commits.push(commit);
        }
        commits
    }

    fn value(&mut self) -> Value {
        match self.rng.u8(..4) {
            0 => json!(self.pick(&THINGS)),
            1 => json!(self.rng.u64(..)),
            2 => json!(f64::from(self.rng.i16(..)) + 0.5),
            _ => json!({"ids": [self.rng.i64(..), null], "ok": self.rng.bool()}),
        }
    }

    fn step(&mut self) -> Step {
        let id = format!("$1/items/{}/id", self.rng.u8(..5));
        let limit = self.pick(&[None, Some(0), Some(2)]);
        let (key, agent) = (self.pick(&KEYS), self.pick(&["a", "b"]));
        match self.rng.u8(..20) {
            0 => {
                let (name, at) = (self.pick(&THINGS), self.rng.bool().then(|| self.instant()));
                step(
                    "create",
                    json!({"name": name, "content": self.body(), "at": at, "unique": self.rng.bool()}),
                )
            }
            1 => step("list", json!({"since": self.when(), "at": self.when(), "limit": limit})),
            2 => step("next", json!({"all": self.rng.bool(), "at": self.when(), "limit": limit})),
            3 => step("why", json!({"id": id})),
            4 => step("show", json!({"at": self.when()})),
            5 => step(
                self.pick(&["done", "drop", "reopen", "claim", "release"]),
                json!({"id": id, "agent": agent}),
            ),
            6 => step("keep", json!({"id": id, "horizon": self.pick(&["14d", "until-done"])})),
            7..=9 => {
                let (value, to) = (self.value(), self.pick(&[None, Some("next"), Some("forever")]));
                step(
                    "set_fact",
                    json!({"key": key, "value": value, "valid_from": self.when(), "valid_to": to}),
                )
            }
            10 => step(
                "retract_fact",
                json!({"key": key, "valid_from": self.when(), "valid_to": "next"}),
            ),
            11 | 12 => {
                let known_at = self.start.plus((DAYS + 1) * DAY + self.rng.i64(0..STEPS * HOUR));
                let call = self.pick(&["get_fact", "fact_history"]);
                step(call, json!({"key": key, "at": self.when(), "known_at": known_at}))
            }
            13 => step(self.pick(&["list_facts", "export_facts"]), json!({"at": self.when()})),
            14 => step("diff_facts", json!({"since": "12h", "limit": limit})),
            15 | 16 => {
                let query = format!("{} {}", self.pick(&VERBS).0, self.pick(&THINGS));
                step("search", json!({"query": query, "known_at": self.when(), "limit": limit}))
            }
            17 => step(self.pick(&["list", "next", "show"]), json!({"known_at": self.when()})),
            18 => step("changes", json!({"since": self.when()})),
            _ => step("check", json!({})),
        }
    }
}
