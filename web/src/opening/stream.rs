//! Reading a file in pieces, with pauses for the page.

use tickscope_format::{Error, message};

use crate::browser::files::SourceFile;
use crate::browser::job::Pace;

const READ_BYTES: f64 = 4_194_304.0;
const FEED_BYTES: u32 = 65_536;
/// Gzip can swell a thousandfold, and even that must be digested without a freeze.
const PACKED_FEED_BYTES: u32 = 2048;

/// Gives `take` the file from byte `start` on. `None` if the work was cancelled.
pub async fn stream(
    pace: &mut Pace,
    file: &SourceFile,
    start: f64,
    take: &mut dyn FnMut(&[u8]) -> Result<(), Error>,
    report: &dyn Fn(f64),
) -> Option<Result<(), Error>> {
    let is_packed = file.read(0.0, 2.0).await.is_some_and(|mark| mark == b"\x1F\x8B");
    let feed = if is_packed { PACKED_FEED_BYTES } else { FEED_BYTES };
    let size = file.file.size();
    let mut done = start;
    let mut request = file.request(done, READ_BYTES);
    let mut buffer = vec![0; feed as usize];
    while done < size {
        let Some(bytes) = request.await.filter(|bytes| bytes.length() > 0) else {
            return Some(Err(unreadable()));
        };
        // The browser fetches the next part while this one is parsed.
        request = file.request(done + f64::from(bytes.length()), READ_BYTES);
        for offset in (0..bytes.length()).step_by(feed as usize) {
            let part = bytes.subarray(offset, offset + feed);
            let piece = &mut buffer[..part.length() as usize];
            part.copy_to(piece);
            pace.yield_if_due(|| report(done / size)).await?;
            if let Err(error) = take(piece) {
                return Some(Err(error));
            }
            done += piece.len() as f64;
        }
    }
    Some(Ok(()))
}

/// A browser lets a page read a file only as it was when it was picked.
pub fn unreadable() -> Error {
    Error::unplaced(message!("status-unreadable"))
}
