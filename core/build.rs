//! Names this build by its source, so that a cache written by any other is never read.
#![allow(clippy::disallowed_methods, clippy::disallowed_macros)]

use std::{
    fs,
    hash::{DefaultHasher, Hasher},
    io,
    path::{Path, PathBuf},
};

fn digest(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        hasher.write(&fs::read(path)?);
        return Ok(());
    }
    let mut children =
        fs::read_dir(path)?.map(|child| Ok(child?.path())).collect::<io::Result<Vec<PathBuf>>>()?;
    children.sort();
    children.iter().try_for_each(|child| digest(child, hasher))
}

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    digest(Path::new("src"), &mut hasher)?;
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-env=ENTRY_SOURCE_DIGEST={:016x}", hasher.finish());
    Ok(())
}
