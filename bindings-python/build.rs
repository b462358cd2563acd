fn main() {
    // Maturin passes these itself, but a plain `cargo build` on macOS does not.
    pyo3_build_config::add_extension_module_link_args();
}
