//! Messages between the editor and the adapter: a header with their length, and then JSON.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const MAX_HEADER_LINE: u64 = 1 << 10;
const MAX_BYTES: usize = 64 << 20;

/// `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> Result<Option<Value>> {
    let mut length = None;
    let length = loop {
        let mut line = String::new();
        if input.take(MAX_HEADER_LINE).read_line(&mut line).context("A header is not text")? == 0 {
            return Ok(None);
        }
        match (line.trim().split_once(':'), length) {
            (Some((name, value)), _) if name.eq_ignore_ascii_case("Content-Length") => {
                length = Some(value.trim().parse::<usize>().with_context(|| format!("Bad header '{}'", line.trim()))?);
            }
            (None, Some(length)) if line.trim().is_empty() => break length,
            (field, _) => ensure!(field.is_some() || line.trim().is_empty(), "Bad header '{}'", line.trim()),
        }
    };
    ensure!(length <= MAX_BYTES, "A message of {length} bytes is over the limit of {} MB", MAX_BYTES >> 20);
    let mut body = vec![0; length];
    input.read_exact(&mut body).context("A message is cut off")?;
    serde_json::from_slice(&body).context("A message is not JSON").map(Some)
}

pub fn write(output: &mut impl Write, message: &Value) -> io::Result<()> {
    let body = message.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn lengths_count_bytes_and_headers_may_be_loose() {
        let mut bytes = b"content-length:2\nContent-Type: x\n\n{}\r\n".to_vec();
        write(&mut bytes, &json!("한글")).unwrap();
        let input = &mut &bytes[..];
        assert_eq!([(); 3].map(|()| read(input).unwrap()), [Some(json!({})), Some(json!("한글")), None]);
    }

    #[test]
    fn a_bad_message_is_refused_with_its_cause() {
        for (text, cause) in [
            ("hello\n", "Bad header 'hello'"),
            ("Content-Length: -1\r\n\r\n", "Bad header 'Content-Length: -1'"),
            ("Content-Length: 99999999999\r\n\r\n", "over the limit"),
            ("Content-Length: 9\r\n\r\n{}", "cut off"),
            ("Content-Length: 1\r\n\r\n{", "not JSON"),
        ] {
            assert!(read(&mut text.as_bytes()).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
