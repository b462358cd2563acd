//! Under random edits, commits and marks, a cache in any state and a running server answer as the files alone do.

use std::{fs, path::PathBuf, thread, time::Duration};

use fastrand::Rng;
use serde_json::{Value, json};

use crate::{
    mcp::Server,
    sandbox::{Sandbox, column},
};

const VERBS: [(&str, &str); 5] = [
    ("Rotate", "Rotated"),
    ("Migrate", "Migrated"),
    ("Fix", "Fixed"),
    ("Deploy", "Deployed"),
    ("Review", "Reviewed"),
];
const OWNERS: [&str; 6] = ["billing", "staging", "payroll", "search", "mobile", "audit"];
const THINGS: [&str; 6] = ["database", "gateway", "parser", "keys", "dashboard", "exporter"];
const READS: [&str; 9] = [
    "next",
    "next --all --since 2026-07-01",
    "next --ready",
    "brief",
    "review",
    "search billing gateway",
    "next --known-at 2026-07-19",
    "changes --since 2026-07-18",
    "fact list",
];

struct Run {
    project: Sandbox,
    rng: Rng,
    minute: u32,
    steps: Vec<String>,
}

impl Run {
    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.rng.usize(..all.len())]
    }

    fn subject(&mut self) -> String {
        format!("the {} {}", self.pick(&OWNERS), self.pick(&THINGS))
    }

    fn text(&mut self) -> String {
        let time = format!("**Time:** {:02}:{:02}\n", self.rng.u8(..24), self.rng.u8(..60));
        let mut text =
            format!("# Notes\n\n{}\n## Done\n", if self.rng.bool() { &time } else { "" });
        for _ in 0..self.rng.usize(..3) {
            text += &format!("- {} {}\n", self.pick(&VERBS).1, self.subject());
        }
        text += self.pick(&["\nWe decided against a rewrite, because it is too slow.\n", "", ""]);
        text += "\n## Next\n";
        for _ in 0..self.rng.usize(1..4) {
            let (tick, due) =
                (self.pick(&["", "", "[ ] ", "[x] "]), self.pick(&["", "", "", " by 25 July"]));
            text += &format!("- {tick}{} {}{due}\n", self.pick(&VERBS).0, self.subject());
        }
        text
    }

    fn new_path(&mut self) -> String {
        format!("entries/2026/07/{:02}/n{}.md", self.rng.u8(8..=21), self.rng.u16(..))
    }

    fn old_path(&mut self) -> PathBuf {
        let files: Vec<_> =
            self.project.files().into_iter().filter(|file| file.ends_with(".md")).collect();
        self.project.path(&files[self.rng.usize(..files.len())])
    }

    fn now(&self) -> Sandbox {
        let (day, hour, minute) =
            (20 + self.minute / 1440, self.minute / 60 % 24, self.minute % 60);
        self.project.at(&format!("2026-07-{day}T{hour:02}:{minute:02}:00Z"))
    }

    fn change(&mut self) {
        let (now, (text, old, new)) = (self.now(), (self.text(), self.old_path(), self.new_path()));
        let ids = column(&now.items(&["--all"]), "id");
        let (id, sort) = (ids[self.rng.usize(..ids.len())].as_str(), self.rng.u8(..13));
        self.steps.push(format!("{sort} at minute {}", self.minute));
        match sort {
            0 | 1 => drop(now.write(&new, text)),
            2 => fs::write(old, text).unwrap(),
            3 => {
                // The same size and mtime.
                let (modified, text) =
                    (old.metadata().unwrap().modified(), fs::read_to_string(&old));
                fs::write(&old, text.unwrap().replace("billing", "payroll").replace("[ ]", "[x]"))
                    .unwrap();
                fs::File::open(old).unwrap().set_modified(modified.unwrap()).unwrap();
            }
            4 => fs::remove_file(old).unwrap(),
            5 => fs::rename(old, now.write(&new, "").path(&new)).unwrap(),
            6 => {
                let message = [format!("Closes: {id}"), format!("Fixed {}", self.subject())];
                now.git(&["add", "--all"]);
                now.git(&["commit", "--allow-empty", "-m", &message[self.rng.usize(..2)]]);
            }
            7 => {
                let days = format!(
                    "## 2026-07-18\n\n{}\n## 2026-07-19\n\n- [ ] Fix {}\n",
                    text.replace('#', "###"),
                    self.subject()
                );
                now.write("entries/log.md", days);
            }
            8 => drop(now.set(self.pick(&OWNERS), &self.subject(), &[])),
            9 => drop(now.run(&["defer", id, "2h"])),
            // A mark may be refused, as on an item that is closed already.
            _ => {
                drop(now.run(&[
                    self.pick(&["done", "drop", "still-open", "claim", "keep", "reopen"]),
                    id,
                ]))
            }
        }
    }

    fn damage(&mut self, cache: &Sandbox) {
        for file in cache.files().iter().map(|file| cache.path(file)) {
            let mut bytes = fs::read(&file).unwrap();
            let at = self.rng.usize(..=bytes.len());
            match (self.rng.u8(..8), bytes.get_mut(at)) {
                (0, _) => bytes.truncate(at),
                (1 | 2, Some(byte)) => *byte ^= 1 << self.rng.u8(..8),
                _ => continue,
            }
            fs::write(file, bytes).unwrap();
        }
    }
}

fn with_cache(project: &Sandbox, folder: &str) -> Sandbox {
    project.env("ENTRY_CACHE_DIR", &project.path(folder).to_string_lossy())
}

fn run(seed: u64, steps: usize) {
    let project = Sandbox::repository();
    project.write("../blocked", "").write("entry.toml", "timezone = 'UTC'\n");
    let mut run = Run { project, rng: Rng::with_seed(seed), minute: 600, steps: Vec::new() };
    for _ in 0..45 {
        let (path, text) = (run.new_path(), run.text());
        run.project.write(&path, text);
    }
    run.project.on(17).commit();
    let served = run.project.on(22);
    let mut server = Server::start(&with_cache(&served, "../served"));
    for step in 0..steps {
        run.change();
        // At once, since a server must not need time to notice.
        let calls = [("search", json!({"query": "billing keys"})), ("next", json!({}))];
        for (tool, arguments) in calls {
            let answer = server.call(tool, arguments.clone());
            let alone = with_cache(&served, "../blocked/cache").json(&[
                "call-tool",
                tool,
                &arguments.to_string(),
            ]);
            let expected: Value = serde_json::from_str(alone["text"].as_str().unwrap()).unwrap();
            assert_eq!(answer, expected, "seed {seed}, {tool} after {:?}", run.steps);
        }
        // Only a file that is older than a tick of the clock is remembered.
        thread::sleep(Duration::from_millis(run.pick(&[0, 60, 60])));
        for folder in ["../damaged", "../served"] {
            run.damage(&run.project.cd(folder));
        }
        fs::remove_dir_all(run.project.cd("../cold").root).unwrap();
        let mut reads = READS;
        run.rng.shuffle(&mut reads);
        let stale = (step % 4 == 0).then_some("../stale");
        for read in &reads[..4] {
            let arguments: Vec<&str> = read.split(' ').chain(["--json"]).collect();
            for folders in [&["../warm", "../damaged", "../cold"][..], &["../warm"]] {
                let expected = with_cache(&run.now(), "../blocked/cache").ok(&arguments);
                for folder in folders.iter().copied().chain(stale) {
                    let answer = with_cache(&run.now(), folder).ok(&arguments);
                    assert_eq!(
                        answer, expected,
                        "seed {seed}, {read} with {folder} after {:?}",
                        run.steps
                    );
                }
                run.minute += run.pick(&[0, 0, 1, 7, 45]);
            }
        }
    }
    let kept = run.project.cd("../warm").files().join(" ");
    for kind in ["-answer-", "-entries-", "-readings-", "-verdicts-", "-search-"] {
        assert!(kept.contains(kind), "no {kind} was kept, so none was tested");
    }
}

/// `ENTRY_SEEDS=50` tries more.
#[test]
fn the_files_alone_decide() {
    let seeds = std::env::var("ENTRY_SEEDS").map_or(2, |count| count.parse().unwrap());
    thread::scope(|scope| {
        for first in 0..2 {
            scope.spawn(move || (first..seeds).step_by(2).for_each(|seed| run(seed, 14)));
        }
    });
}
