//! Random git histories, in which every replay must equal what the checkout answered at the time.

use std::fs;

use entry_core::{MemoryHost, Timestamp, ops, time::HOUR};
use fastrand::Rng;
use serde_json::Value;

use crate::sandbox::Sandbox;

const TOPICS: [&str; 5] = [
    "billing database to Postgres",
    "login service to Redis",
    "search index to the new cluster",
    "nightly backups to cold storage",
    "staging certificates to the vault",
];
/// Each as a command, and as the same request to an exported bundle.
const READS: [(&[&str], &str); 4] = [
    (&["list"], "{}"),
    (&["next", "--all", "--since", "2026-06-01"], r#"{"all": true, "since": "2026-06-01"}"#),
    (&["search", "migrate billing vault"], r#"{"query": "migrate billing vault"}"#),
    (&["show"], "{}"),
];

struct World {
    ours: Sandbox,
    theirs: Sandbox,
    rng: Rng,
    start: Timestamp,
    step: i64,
}

impl World {
    fn new(seed: u64) -> Self {
        let start = "2026-07-01T00:00:00Z";
        let ours = Sandbox::repository().at(start);
        ours.write("entries/2026/06/28/first.md", "# First\n").commit();
        let theirs = ours.git_clone("theirs");
        Self { ours, theirs, rng: Rng::with_seed(seed), start: start.parse().unwrap(), step: 0 }
    }

    fn time(&self, hours: i64) -> String {
        self.start.plus(hours * HOUR).utc().format("%Y-%m-%dT%H:%M:%SZ").to_string()
    }

    fn text(&mut self) -> String {
        let [planned, finished] = [(); 2].map(|()| self.rng.choice(TOPICS).unwrap());
        // Entries with no time are ordered by their first commits, which a replay must not mix up.
        let time = self.rng.choice(["", "", "**Time:** 09:00", "**Time:** 17:30"]).unwrap();
        let step = self.step;
        format!(
            "# Step {step}\n\n{time}\n\nMigrated the {finished}.\n\n## Next\n- Migrate the {planned}\n"
        )
    }

    /// Each side changes only its own files, so that nothing conflicts.
    fn change(&mut self, side: &Sandbox, name: &str) {
        let day = self.rng.choice(["06/29", "06/30", "07/01", "07/02", "07/04"]).unwrap();
        let new = format!("entries/2026/{day}/{}-{name}-x{}.md", self.rng.lowercase(), self.step);
        let own = side.files().into_iter().filter(|path| path.contains(name));
        match (self.rng.u8(..8), self.rng.choice(own.collect::<Vec<_>>())) {
            (0, Some(old)) => fs::remove_file(side.path(&old)).unwrap(),
            (1, Some(old)) => drop(side.write(&old, self.text())),
            (2, Some(old)) => {
                side.write(&new, side.read(&old));
                fs::remove_file(side.path(&old)).unwrap();
            }
            (3, _) if name == "ours" => {
                side.write(
                    "entry.toml",
                    format!("kinds.journal.horizon = '{}d'", self.rng.u8(1..6)),
                );
            }
            _ => drop(side.write(&new, self.text())),
        }
    }

    /// One git operation on our branch, six hours after the last.
    fn advance(&mut self) {
        self.step += 1;
        let ours = self.ours.at(&self.time(6 * self.step));
        // Their clock is wrong by days, so commit times are out of order.
        let skew = self.rng.i64(-100..100);
        let theirs = self.theirs.at(&self.time(6 * self.step + skew));
        self.change(&theirs, "theirs");
        theirs.commit();
        let pull = |side: &Sandbox, how, from| {
            side.git(&[
                "-c",
                "merge.directoryRenames=false",
                "pull",
                how,
                "--strategy-option=ours",
                from,
                "main",
            ])
        };
        match self.rng.u8(..8) {
            0 => drop(pull(&ours, "--no-rebase", "../theirs")),
            1 => drop(pull(&ours, "--rebase", "../theirs")),
            2 => {
                pull(&theirs, "--no-rebase", "../project");
                pull(&ours, "--ff-only", "../theirs");
            }
            3 if self.is_unshared() => {
                self.change(&ours, "ours");
                ours.git(&["add", "--all"]);
                ours.git(&["commit", "--amend", "--allow-empty", "--no-edit"]);
            }
            4 if self.is_unshared() => drop(ours.git(&["reset", "--hard", "HEAD~"])),
            _ => {
                self.change(&ours, "ours");
                ours.commit();
            }
        }
        // An emptied folder is no committed file.
        ours.git(&["clean", "-d", "--force"]);
    }

    fn is_unshared(&self) -> bool {
        !self.theirs.git(&["rev-list", "main"]).contains(&self.ours.git(&["rev-parse", "HEAD"]))
    }
}

/// An answer without its account of which commit was read.
fn content(mut answer: Value) -> Value {
    answer.as_object_mut().unwrap().remove("commits");
    answer
}

#[test]
fn every_replay_equals_the_answer_of_its_moment_and_never_changes() {
    for seed in 0..8 {
        let mut world = World::new(seed);
        let mut replays = Vec::new();
        for _ in 0..20 {
            world.advance();
            let [moment, soon] = [1, 2].map(|hours| world.time(6 * world.step + hours));
            for (read, request) in READS {
                let then = world.ours.at(&moment).json(read);
                let replay = world.ours.at(&soon).json(&[read, &["--known-at", &moment]].concat());
                assert_eq!(
                    content(replay.clone()),
                    content(then),
                    "seed {seed}, {moment}, {read:?}"
                );
                replays.push(((read, request), moment.clone(), replay));
            }
        }
        let end = world.ours.at("2026-08-01T00:00:00Z");
        end.git(&[
            "-c",
            "gc.reflogExpire=never",
            "-c",
            "gc.reflogExpireUnreachable=never",
            "gc",
            "--prune=now",
        ]);
        let bundle = MemoryHost::from_bundle(&end.ok(&["export", "--history"])).unwrap();
        for ((read, request), moment, replay) in replays {
            let mut request: Value = serde_json::from_str(request).unwrap();
            request["known_at"] = moment.as_str().into();
            let bundled = ops::call(&bundle, read[0], &request.to_string()).unwrap();
            assert_eq!(bundled.parse::<Value>().unwrap(), replay, "seed {seed}, {request}");
            let again = end.json(&[read, &["--known-at", &moment]].concat());
            assert_eq!(again, replay, "seed {seed}, {moment}, {read:?}");
        }
    }
}
