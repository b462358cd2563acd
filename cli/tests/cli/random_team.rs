//! Three clones and a worktree at work with git. What each answered, it must answer again for that time.

use entry_core::{MemoryHost, Timestamp, ops, time::MINUTE};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, column};

const TOPICS: [&str; 4] = ["billing database", "login service", "search index", "nightly backups"];
const KEYS: [&str; 4] = ["billing.limit", "billing.port", "risk", "owner"];
/// Each as a command, and as the same request to a bundle.
const READS: [(&str, &str, &str); 4] = [
    ("fact list", "list_facts", "{}"),
    ("fact export", "export_facts", "{}"),
    ("next --all", "next", r#"{"all": true}"#),
    ("search billing", "search", r#"{"query": "billing"}"#),
];

#[derive(Clone, Copy, PartialEq)]
enum Habits {
    /// The settings that `init` makes, and clocks that are right.
    Honest,
    /// Clocks that differ, commits with wrong dates, and reflogs that expire.
    Careless,
}

struct Team {
    /// Each with the minutes by which its clock is wrong.
    checkouts: Vec<(Sandbox, i64)>,
    habits: Habits,
    rng: Rng,
    minutes: i64,
}

fn settings(folders: [&str; 2], zone: &str, horizon: u8) -> String {
    let journals =
        folders.map(|folder| format!("{{name = '{folder}', path = '{folder}'}}")).join(", ");
    format!("timezone = '{zone}'\nkinds.journal.horizon = '{horizon}d'\njournals = [{journals}]\n")
}

fn time(minutes: i64) -> String {
    let start: Timestamp = "2026-07-01T00:00:00Z".parse().unwrap();
    start.plus(minutes * MINUTE).utc().format("%Y-%m-%dT%H:%M:%SZ").to_string()
}

impl Team {
    fn new(seed: u64, habits: Habits, format: &str) -> Self {
        let first = Sandbox::new().at(&time(-5000)).env("GIT_DEFAULT_REF_FORMAT", format);
        first.git(&["init", "--initial-branch=main"]);
        first.write("entry.toml", settings(["app", "ops"], "UTC", 3));
        first.write("app/.keep", "").write("ops/.keep", "").commit();
        first.git(&["worktree", "add", "../tree"]);
        let all = [first.git_clone("second"), first.git_clone("third"), first.cd("../tree"), first];
        all.iter().for_each(|checkout| _ = checkout.ok(&["init"]));
        let skews = if habits == Habits::Honest { [0; 4] } else { [900, -700, 0, 0] };
        Self {
            checkouts: all.into_iter().zip(skews).collect(),
            habits,
            rng: Rng::with_seed(seed),
            minutes: 0,
        }
    }

    /// A checkout a little later.
    fn later(&mut self, index: usize) -> Sandbox {
        self.minutes += self.rng.i64(1..25);
        let (checkout, skew) = &self.checkouts[index];
        checkout.at(&time(self.minutes + skew))
    }

    fn write(&mut self, here: &Sandbox) {
        let (key, value) = (self.rng.choice(KEYS).unwrap(), self.minutes.to_string());
        let [done, planned] = [(); 2].map(|()| self.rng.choice(TOPICS).unwrap());
        let listed =
            || here.run(&["--json", "next"]).json().get("items").map(|items| column(items, "id"));
        // A write may be refused, as for a key that is not there.
        match self.rng.u8(..10) {
            0..3 => here.run(&["fact", "set", key, &value]),
            3 => here.run(&["fact", "set", key, &value, "--from", "2026-06-20", "--to", "next"]),
            4 => here.run(&["fact", "retract", key]),
            5..8 => here.run(&[
                "create",
                &value,
                "-c",
                &format!("Migrated the {done}.\n\n## Next\n- Migrate the {planned}"),
            ]),
            _ => {
                let id = self.rng.choice(listed().unwrap_or_default()).unwrap_or_default();
                let marks: [&[&str]; 4] = [
                    &["done"],
                    &["drop"],
                    &["claim", "--agent", "ada", "--for", "9h"],
                    &["still-open"],
                ];
                here.run(&[self.rng.choice(marks).unwrap(), &[&id]].concat())
            }
        };
    }

    fn change_settings(&mut self, here: &Sandbox) {
        let old = here.read("entry.toml");
        let mut folders: Vec<&str> =
            old.split("path = '").skip(1).map(|rest| rest.split('\'').next().unwrap()).collect();
        let renamed = format!("notes{}", self.minutes);
        match self.rng.u8(..3) {
            0 if here.tries_git(&["mv", folders[0], &renamed]) => folders[0] = &renamed,
            1 => folders.reverse(),
            _ => {}
        }
        let zone = self.rng.choice(["UTC", "Asia/Tokyo", "America/Lima"]).unwrap();
        here.write("entry.toml", settings([folders[0], folders[1]], zone, self.rng.u8(1..5)));
    }

    fn pull(&mut self, here: &Sandbox, how: &str) {
        let from = self.rng.choice(&self.checkouts).unwrap().0.root.display().to_string();
        let rebase = format!("pull.rebase={}", how == "--rebase");
        if !here.tries_git(&[
            "-c",
            &rebase,
            "-c",
            "merge.directoryRenames=false",
            "pull",
            how,
            "-Xours",
            &from,
            "HEAD",
        ]) {
            here.tries_git(&["rebase", "--abort"]);
            here.git(&["reset", "--hard"]);
        }
    }

    /// Something happens in a checkout, after which all in it is committed.
    fn act(&mut self, index: usize) {
        let (here, is_careless) = (self.later(index), self.habits == Habits::Careless);
        match self.rng.u8(..24) {
            0..3 => self.pull(&here, "--no-rebase"),
            3..5 => self.pull(&here, "--rebase"),
            5 => self.pull(&here, "--squash"),
            6 => self.change_settings(&here),
            7 => {
                self.write(&here);
                here.git(&["add", "--all"]);
                self.later(index).git(&["commit", "--amend", "--allow-empty", "--no-edit"]);
            }
            8 | 9 if self.is_past_the_start(&here) => {
                _ = here.tries_git(&["revert", "--no-edit", "HEAD"])
                    || here.tries_git(&["reset", "--hard"])
            }
            // Git can expire a move and its undoing together, and leaves no trace of that.
            10 if !is_careless && self.is_past_the_start(&here) => {
                _ = here.git(&["reset", "--hard", "HEAD~"])
            }
            11 => {
                here.git(&["checkout", "--detach"]);
                self.later(index).git(&["checkout", "-b", &format!("topic-{}", self.minutes)]);
            }
            12 if is_careless && index == 0 && self.rng.u8(..3) == 0 => {
                here.git(&[
                    "reflog",
                    "expire",
                    &format!("--expire-unreachable={}", time(self.minutes)),
                    "HEAD",
                ]);
            }
            12 => _ = here.git(&["gc", "--prune=now"]),
            13 if is_careless && self.rng.bool() => {
                self.write(&here);
                here.at(&time(self.minutes + self.rng.choice([-3000, 400_000]).unwrap())).commit();
            }
            _ => (0..self.rng.u8(1..4)).for_each(|_| {
                let here = self.later(index);
                self.write(&here);
            }),
        }
        let here = self.later(index);
        here.git(&["add", "--all"]);
        here.tries_git(&["commit", "--message", "Work"]);
        // An emptied folder is no committed file.
        here.git(&["clean", "-d", "--force"]);
    }

    fn is_past_the_start(&self, here: &Sandbox) -> bool {
        here.tries_git(&["rev-parse", "--verify", "HEAD~2"])
    }
}

fn ask(checkout: &Sandbox, read: &str, clocks: &[&str]) -> Value {
    let arguments: Vec<&str> =
        read.split(' ').chain(["--json"]).chain(clocks.iter().copied()).collect();
    checkout.run(&arguments).json()
}

/// An answer without its account of which commit was read.
fn content(mut answer: Value) -> Value {
    answer.as_object_mut().unwrap().remove("commits");
    answer
}

/// Gives how many of at least 700 answers were refused.
fn refused(seed: u64, habits: Habits, format: &str) -> usize {
    let seed =
        std::env::var("ENTRY_SEED").map_or(seed, |other| seed + other.parse::<u64>().unwrap());
    let (mut team, mut answers) = (Team::new(seed, habits, format), Vec::new());
    while answers.len() < 700 {
        let index = team.rng.usize(..4);
        team.act(index);
        let index = if team.rng.bool() { index } else { team.rng.usize(..4) };
        let here = team.later(index);
        for read in READS {
            let answer = ask(&here, read.0, &[]);
            answers.extend(answer.get("error").is_none().then_some((index, read, answer)));
        }
    }
    team.minutes += 10_000;
    let ends = [0, 1, 2, 3].map(|index| team.later(index));
    let bundle = (habits == Habits::Honest)
        .then(|| MemoryHost::from_bundle(&ends[0].ok(&["export", "--history"])).unwrap());
    let mut refused = 0;
    for (index, (read, operation, request), answer) in answers {
        let then = answer["at"].as_str().unwrap().to_owned();
        let again = ask(&ends[index], read, &["--known-at", &then]);
        if again["error"]["code"] == "no_history"
            && again["error"]["message"].to_string().contains("reflog")
        {
            refused += 1;
            continue;
        }
        assert_eq!(
            content(again.clone()),
            content(answer),
            "seed {seed}, checkout {index}, {read} at {then}"
        );
        // A bundle has no claims of other branches.
        if let Some(bundle) = bundle.as_ref().filter(|_| index == 0 && operation != "next") {
            let mut request: Value = request.parse().unwrap();
            request["known_at"] = json!(then);
            let bundled = ops::call(bundle, operation, &request.to_string()).unwrap();
            assert_eq!(
                bundled.parse::<Value>().unwrap(),
                again,
                "seed {seed}, bundle, {read} at {then}"
            );
        }
    }
    println!("{refused} were refused");
    refused
}

#[test]
fn with_honest_clocks_every_answer_is_given_again() {
    assert_eq!(refused(100, Habits::Honest, "files"), 0);
}

/// A git from before 2.45 ignores the format.
#[test]
fn the_same_holds_with_references_in_a_reftable() {
    assert_eq!(refused(200, Habits::Honest, "reftable"), 0);
}

#[test]
fn with_wrong_clocks_and_expiring_reflogs_an_answer_is_the_same_or_refused() {
    assert!(refused(300, Habits::Careless, "files") < 350);
}
