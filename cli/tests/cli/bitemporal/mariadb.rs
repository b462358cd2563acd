//! The same histories in a system-versioned SQL table with an application-time period.

use std::{
    collections::HashMap,
    fmt::Write as _,
    fs::File,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use chrono::{DateTime, NaiveDateTime};

use super::{FOREVER, History, Write};
use crate::sandbox::Sandbox;

const END: &str = "9999-01-01 00:00:00.000000";
const FORMAT: &str = "%Y-%m-%d %H:%M:%S%.6f";

/// A private server that listens on a socket in the sandbox, and on no port.
struct Server {
    sandbox: Sandbox,
    process: Child,
}

impl Server {
    fn start() -> Self {
        let sandbox = Sandbox::new();
        let program = |name: &str| {
            let mut command = sandbox.program(name);
            command.arg("--no-defaults").arg(format!("--datadir={}", sandbox.path("db").display()));
            command.args(sandbox.is_root().then_some("--user=root"));
            command
        };
        let mut install = program("mariadb-install-db");
        let installed = install.arg("--skip-test-db").output().unwrap();
        sandbox.finished(installed).exits(0);
        let process = program("mariadbd")
            .args([
                "--skip-networking",
                "--skip-grant-tables",
                "--innodb-flush-log-at-trx-commit=0",
            ])
            .arg(format!("--socket={}", sandbox.path("socket").display()))
            .stdout(Stdio::null())
            .stderr(File::create(sandbox.path("log")).unwrap())
            .spawn()
            .unwrap();
        let mut server = Self { sandbox, process };
        while !server.client().output().unwrap().status.success() {
            assert!(server.process.try_wait().unwrap().is_none(), "{}", server.sandbox.read("log"));
            thread::sleep(Duration::from_millis(100));
        }
        server
    }

    fn client(&self) -> Command {
        let mut client = self.sandbox.program("mariadb");
        client.args(["--no-defaults", "--batch", "--skip-column-names"]);
        client.arg(format!("--socket={}", self.sandbox.path("socket").display()));
        client
    }

    fn run(&self, script: &str) -> String {
        let script = File::open(self.sandbox.write("script.sql", script).path("script.sql"));
        self.sandbox
            .finished(self.client().stdin(script.unwrap()).output().unwrap())
            .exits(0)
            .stdout
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn sql_time(time: i64) -> String {
    DateTime::from_timestamp_micros(time).map_or(END.into(), |time| time.format(FORMAT).to_string())
}

fn from_sql(time: &str) -> i64 {
    let parsed = NaiveDateTime::parse_from_str(time, FORMAT).unwrap();
    if time == END { FOREVER } else { parsed.and_utc().timestamp_micros() }
}

fn script(history: &History) -> String {
    let mut sql = "SET time_zone = '+00:00'; CREATE OR REPLACE DATABASE entry; USE entry;
        CREATE TABLE facts (k VARCHAR(20), v VARCHAR(20), vf DATETIME(6), vt DATETIME(6),
            PERIOD FOR valid(vf, vt)) WITH SYSTEM VERSIONING;\n"
        .to_owned();
    for Write { key, value, from, to, stamp } in &history.writes {
        let (from, to) = (sql_time(*from), sql_time(*to));
        writeln!(sql, "SET @@timestamp = UNIX_TIMESTAMP('{}');", sql_time(*stamp)).unwrap();
        writeln!(
            sql,
            "DELETE FROM facts FOR PORTION OF valid FROM '{from}' TO '{to}' WHERE k = '{key}';"
        )
        .unwrap();
        if let Some(value) = value {
            writeln!(sql, "INSERT INTO facts VALUES ('{key}', '{value}', '{from}', '{to}');")
                .unwrap();
        }
    }
    for (number, (key, at, known_at)) in history.queries().into_iter().enumerate() {
        let (at, known_at) = (sql_time(at), sql_time(known_at));
        writeln!(
            sql,
            "SELECT {number}, v, vf, vt FROM facts FOR SYSTEM_TIME AS OF TIMESTAMP '{known_at}' \
             WHERE k = '{key}' AND vf <= '{at}' AND '{at}' < vt;"
        )
        .unwrap();
    }
    sql
}

#[test]
#[ignore = "needs MariaDB; `scripts/test mariadb` runs it"]
fn get_agrees_with_mariadb() {
    let server = Server::start();
    let (mut asked, mut with_value) = (0, 0);
    for seed in 0..30 {
        let history = History::random(seed, 14);
        let mut rows = HashMap::new();
        for row in server.run(&script(&history)).lines() {
            let cells: Vec<&str> = row.split('\t').collect();
            let answer = (cells[1].to_owned(), from_sql(cells[2]), from_sql(cells[3]));
            assert_eq!(rows.insert(cells[0].parse::<usize>().unwrap(), answer), None);
        }
        with_value += rows.len();
        for (number, (key, at, known_at)) in history.queries().into_iter().enumerate() {
            assert_eq!(
                history.get(key, at, known_at),
                rows.remove(&number),
                "seed {seed}: {key} at {at}, known at {known_at}, after {:#?}",
                history.writes
            );
            asked += 1;
        }
    }
    println!("MariaDB agrees on {asked} queries, {with_value} of which have a value.");
    assert!(asked >= 10_000 && with_value >= asked / 3);
}
