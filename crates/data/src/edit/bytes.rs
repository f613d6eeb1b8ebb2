//! From changes to a file's text to changes to its bytes. Every other byte stays, even one that is not text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::Splice;
use crate::order::Order;

/// `text` is what the `bytes` were read as.
pub(super) fn spliced(bytes: &[u8], text: &str, mut splices: Vec<Splice>) -> Vec<u8> {
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let offset_of = |in_text: usize| match encoding == UTF_8 {
        true => mark_length + offset_in_utf8(&bytes[mark_length..], in_text),
        false => bytes.len().min(mark_length + 2 * text[..in_text].encode_utf16().count()),
    };
    let line_end = line_end_of(&encoding.decode_with_bom_removal(bytes).0);
    let (mut result, mut copied) = (Vec::new(), 0);
    splices.order_by_key(|splice| splice.range.start);
    for Splice { range, text } in splices {
        let text = text.replace('\n', line_end);
        result.extend(&bytes[copied..offset_of(range.start)]);
        match encoding {
            _ if encoding == UTF_16LE => result.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            _ if encoding == UTF_16BE => result.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            _ => result.extend(text.bytes()),
        }
        copied = offset_of(range.end);
    }
    result.extend(&bytes[copied..]);
    result
}

/// Each stretch of bytes that is not UTF-8 was read as one U+FFFD.
fn offset_in_utf8(bytes: &[u8], mut in_text: usize) -> usize {
    let mut offset = 0;
    for chunk in bytes.utf8_chunks() {
        if in_text <= chunk.valid().len() {
            break;
        }
        in_text = in_text.saturating_sub(chunk.valid().len() + char::REPLACEMENT_CHARACTER.len_utf8());
        offset += chunk.valid().len() + chunk.invalid().len();
    }
    offset + in_text
}

/// That of the first line.
fn line_end_of(text: &str) -> &'static str {
    let rest = &text[text.find(['\r', '\n']).unwrap_or(text.len())..];
    ["\r\n", "\r"].into_iter().find(|end| rest.starts_with(end)).unwrap_or("\n")
}
