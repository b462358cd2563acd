//! Running another program, for no longer than it is given.

use std::{
    io::{Read, Write},
    process::{Child, Command, Stdio},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use entry_core::{
    limits,
    text::{one_line, shorten},
};

/// Ends a program with all that it has started.
fn stop(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    );
    let _ = child.kill();
    let _ = child.wait();
}

fn read_apart(pipe: Option<impl Read + Send + 'static>) -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        pipe.map(|pipe| pipe.take(limits::ENTRY.bytes as u64 + 1).read_to_end(&mut bytes));
        sender.send(String::from_utf8_lossy(&bytes).into_owned())
    });
    receiver
}

/// What it printed, or what went wrong, as the rest of a sentence about it.
pub fn output_of(command: &mut Command, text: String, timeout: Duration) -> Result<String, String> {
    let started = Instant::now();
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let mut child =
        (command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn())
            .map_err(|cause| format!("could not be started: {cause}"))?;
    let input = child.stdin.take();
    // One that does not read its input shows that in its reply.
    thread::spawn(move || input.map(|mut input| input.write_all(text.as_bytes())));
    let (reply, errors) = (read_apart(child.stdout.take()), read_apart(child.stderr.take()));
    let status = loop {
        match child.try_wait().map_err(|cause| format!("was lost: {cause}"))? {
            Some(status) => break status,
            None if started.elapsed() >= timeout => {
                stop(&mut child);
                return Err(format!("took more than {} seconds", timeout.as_secs()));
            }
            None => thread::sleep(Duration::from_millis(1).max(started.elapsed() / 50)),
        }
    };
    if !status.success() {
        let said = errors.recv_timeout(Duration::from_secs(1)).unwrap_or_default();
        return Err(format!("failed ({status}): {}", shorten(&one_line(&said), 300))
            .trim_end_matches([':', ' '])
            .to_owned());
    }
    let left = timeout.saturating_sub(started.elapsed()).max(Duration::from_secs(1));
    reply.recv_timeout(left).map_err(|_| "left a process running that holds its output".to_owned())
}
