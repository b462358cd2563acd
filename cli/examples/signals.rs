//! Prints the matcher's signals for a journal at a time, as `scripts/fit/matcher.py` reads them.

use entry_core::{Clocks, fitting};
use entry_store::Store;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [journal, at] = &arguments[..] else { return Err("usage: signals JOURNAL TIME".into()) };
    let clocks = Clocks { at: Some(at.parse()?), ..Clocks::default() };
    println!("{}", fitting::signals(&Store::bare(journal.as_ref())?, &clocks)?);
    Ok(())
}
