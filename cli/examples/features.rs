//! Prints the recognizer's features for each of some files, as `scripts/fit` reads them.

use entry_core::fitting;

fn main() -> std::io::Result<()> {
    for path in std::env::args_os().skip(1) {
        println!("{}", fitting::features(&String::from_utf8_lossy(&std::fs::read(path)?)));
    }
    Ok(())
}
