//! Link options that shorten the start of the process, which is most of a short command's time.

fn main() {
    // A position-independent program has 20,000 pointers to adjust on every start.
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("linux-gnu")) {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
