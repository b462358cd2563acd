//! Runs each parser on its seeds and on every input that has ever crashed it.

use std::{fs, path::Path};

#[test]
fn no_kept_input_crashes_its_parser() {
    for (name, target) in entry_fuzz::TARGETS {
        let inputs: Vec<_> = fs::read_dir(Path::new("inputs").join(name))
            .unwrap()
            .map(|file| file.unwrap().path())
            .collect();
        assert!(!inputs.is_empty(), "{name} has no inputs");
        for input in inputs {
            println!("{}", input.display());
            target(&fs::read(input).unwrap());
        }
    }
}
