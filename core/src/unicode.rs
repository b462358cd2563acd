//! Normal forms, combining marks and letter case.
//!
//! In WASM the JavaScript engine supplies them, since their tables would take a tenth of the package.
//! Unicode never changes the normal forms of a character once it is assigned, so the answers agree.

pub(crate) use tables::{is_combining_mark, nfc, nfd, nfkd};

pub(crate) trait Case {
    fn lower(&self) -> String;
    fn upper(&self) -> String;
}

impl Case for str {
    fn lower(&self) -> String {
        if self.is_ascii() { self.to_ascii_lowercase() } else { tables::lower(self) }
    }

    fn upper(&self) -> String {
        tables::upper(self)
    }
}

#[cfg(not(target_family = "wasm"))]
mod tables {
    use std::borrow::Cow;

    pub use unicode_normalization::char::is_combining_mark;
    use unicode_normalization::{UnicodeNormalization, is_nfc};

    pub fn nfc(text: &str) -> Cow<'_, str> {
        if is_nfc(text) { text.into() } else { text.nfc().collect() }
    }

    pub fn nfd(text: &str) -> String {
        text.nfd().collect()
    }

    pub fn nfkd(text: &str) -> String {
        text.nfkd().collect()
    }

    pub fn lower(text: &str) -> String {
        text.to_lowercase()
    }

    pub fn upper(text: &str) -> String {
        text.to_uppercase()
    }
}

#[cfg(target_family = "wasm")]
mod tables {
    use std::borrow::Cow;

    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen(inline_js = r"
        export const normalize = (text, form) => text.normalize(form);
        export const lower = (text) => text.toLowerCase();
        export const upper = (text) => text.toUpperCase();
        export const is_combining_mark = (character) => /\p{M}/u.test(character);
    ")]
    extern "C" {
        fn normalize(text: &str, form: &str) -> String;
        pub fn lower(text: &str) -> String;
        pub fn upper(text: &str) -> String;
        pub fn is_combining_mark(character: char) -> bool;
    }

    pub fn nfc(text: &str) -> Cow<'_, str> {
        normalize(text, "NFC").into()
    }

    pub fn nfd(text: &str) -> String {
        normalize(text, "NFD")
    }

    pub fn nfkd(text: &str) -> String {
        normalize(text, "NFKD")
    }
}
