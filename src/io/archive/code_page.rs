//! The encodings that names in an archive may have, where they are not UTF-8.

use encoding_rs::Encoding;
use oem_cp::code_table::DECODING_TABLE_CP_MAP;
use oem_cp::code_table_type::TableType;

use crate::text::pattern;

/// An encoding of names.
#[derive(Clone, Copy, Debug)]
pub enum CodePage {
    /// Windows writes a zip's names in one of DOS's code pages, most of which `encoding_rs` lacks.
    Dos(&'static TableType),
    Text(&'static Encoding),
}

impl CodePage {
    /// The code page of DOS that has a label such as `cp850` or `IBM852`.
    pub fn of_dos(label: &str) -> Option<Self> {
        let number = pattern!(r"(?i)^(cp|ibm|oem|dos)?[-_ ]?").replace(label, "");
        DECODING_TABLE_CP_MAP.get(&number.parse().ok()?).map(Self::Dos)
    }

    /// `None` for an encoding such as UTF-16, which no archive uses for names.
    pub fn of_text(encoding: &'static Encoding) -> Option<Self> {
        if encoding == encoding_rs::UTF_8 || !encoding.is_ascii_compatible() {
            return None;
        }
        Some(Self::Text(encoding))
    }

    /// `None` if `name` is not in this encoding. Nothing is replaced, or two names could become one.
    pub(super) fn decode(self, name: &[u8]) -> Option<String> {
        match self {
            Self::Dos(table) => table.decode_string_checked(name),
            Self::Text(encoding) => {
                encoding.decode_without_bom_handling_and_without_replacement(name).map(Into::into)
            }
        }
    }
}
