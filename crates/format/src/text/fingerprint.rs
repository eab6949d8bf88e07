//! A hash that may be stored.

/// FNV-1a, in hex. It is stored, and the standard hashers may differ between targets and releases.
pub fn fingerprint<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", texts.into_iter().flat_map(str::bytes).fold(0xcbf2_9ce4_8422_2325, mix))
}
