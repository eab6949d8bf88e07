//! What a trace must lose before it is passed on.

/// The folder in its header would tell whoever gets it of the sender's machine.
pub fn without_root(trace: &str) -> String {
    let (header, rest) = trace.split_once('\n').unwrap_or((trace, ""));
    let mut fields: serde_json::Map<_, _> = serde_json::from_str(header).unwrap_or_default();
    fields.remove("root");
    format!("{}\n{rest}", serde_json::Value::from(fields))
}
