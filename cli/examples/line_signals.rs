//! Prints the signals of a document's lines, as `scripts/fit/suspects.py` reads them.

use entry_store::Store;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [clone, document] = &arguments[..] else {
        return Err("usage: line_signals CLONE DOCUMENT".into());
    };
    println!("{}", entry_core::line_signals(&Store::discover(clone.as_ref())?, document)?);
    Ok(())
}
