## Mistakes in a scenario

text-undecodable = This is not UTF-8 or UTF-16 text. Save the file as UTF-8.

## Notices about a file

notice-other-lines = { $count ->
    [one] 1 line is not an event, and was passed over.
   *[other] { $count } lines are not events, and were passed over.
}
notice-stopped = Reading stopped at line { $line }, so later events are missing.
notice-cut-off = The file is cut off at line { $line }, as by a crash.
notice-skipped-lines = { $count ->
    [one] 1 broken event was skipped, on line { $line }.
   *[other] { $count } broken events were skipped, the first on line { $line }.
} A lost event can make a false finding, or hide a true one.
notice-unknown-events = { $count ->
    [one] 1 event, on line { $line }, is of an unknown kind or form and was left out: { $kinds }.
   *[other] { $count } events, from line { $line } on, are of an unknown kind or form and were left out: { $kinds }.
}
notice-not-utf8 = { $count ->
    [one] 1 event, on line { $line }, is not UTF-8, so its text may look wrong.
   *[other] { $count } events, from line { $line } on, are not UTF-8, so their text may look wrong.
}
notice-hidden-generation = The id { $id } on line { $line } may hide a generation. It is read as a slot of its own, so reuse would not show. Give `id` and `gen` apart, or declare the space's `slot_bits` if it is a packed number.
notice-recorder-failed = The recorder failed and stopped, and the program went on unrecorded: { $kinds }
notice-not-recorded = This ran as it is, so nothing in it was recorded: { $kinds }
notice-never-matched = Nothing in this run matched { $kinds }, so what it stands for was not checked.
notice-no-entity = { $kinds } was called, but never with an entity, so what it stands for was not checked.
notice-no-lines = { $kinds } has no portable PDB beside it, so its places are functions and not lines.
notice-inherited = In the file that this one was saved from: { $notice }

## Why a file is refused

trace-no-events = There are no events in this file. { $why } A trace has one JSON object a line, such as `{"{"}"ev":"spawn","id":0{"}"}`.
trace-blank = It is empty.
trace-version = This trace is in format version { $version }, and this Tickscope reads version { $known }. Use a newer Tickscope.
trace-gzip = The gzip data is damaged.
trace-archive = This is a { $form } file. Extract the trace from it first: of compressed files, only gzip is read.
trace-mixed-encodings = The encoding changes here: part of the file is UTF-16 and part is not, as when `>>` in Windows PowerShell appends to a UTF-8 file. Write the whole trace in one encoding.
limit-lines = The trace passes the limit of 4 billion lines.
too-large = This trace is too large to open here: { $why }. `tickscope check FILE` finds its faults on the command line, and `tickscope cut FILE --finding N` writes a small trace that opens here.
too-large-bytes = it is { $gigabytes } GB, and the limit is 2 GB
too-large-unpacked = it unpacks to about { $gigabytes } GB, and the limit is 2 GB
too-large-events = it seems to have about { $millions } million events, and the limit is 20 million
trace-broken = This event is broken: { $cause }.

broken-cut-off = it stops short of its closing `{"}"}`
broken-logcat = it stops short after about 4,000 characters, which is where Android's logcat cuts a line; write the trace to a file, or record shorter values
broken-godot = { $found } is not JSON, but is how Godot prints a value; print `JSON.stringify(event)` instead of the Dictionary
broken-printed = { $found } is not JSON, but an object as Python, JavaScript or another language prints it; print `json.dumps(event)`, `JSON.stringify(event)` or the like instead
broken-value = expected a JSON value, found { $found }
broken-key = expected a key in double quotes, found { $found }
broken-colon = expected `:`, found { $found }
broken-comma-or-brace = expected `,` or `{"}"}`, found { $found }
broken-comma-or-bracket = expected `,` or `]`, found { $found }
broken-escape = { $found } starts with no JSON escape; write a backslash as `\\`
broken-control = a string has no closing quote, or holds a control character that is not escaped
broken-trailing = { $found } comes after its closing `{"}"}`
broken-row-short = its row has fewer columns than the heading
broken-field = { $field } must be { $wanted }, not { $found }
broken-incomplete = a { $kind } needs { $wanted }

wanted-flag = `true` or `false`
wanted-integer = a whole number that fits in 64 bits
wanted-count = a whole number from 0 up that fits in 64 bits
wanted-id = a number or a string
wanted-entities = entities such as `Entity(9:1)`
wanted-object = an object of names and values
wanted-outcome = `ok`, `skipped` or `failed`
wanted-follows = `life`, `slot` or `object`
wanted-slot-bits = a whole number from 1 to 64
wanted-gen-bits = a whole number from 0 to what `slot_bits` leaves of 64
needs-slot-bits = `slot_bits` beside its `gen_bits`
needs-to = a `to`, the number of the tick that it returns to
needs-id = an `id`
needs-in = an `in`, to name the container that its rules are for
needs-ok = `ok`
needs-ref = a `ref`
needs-id-via-or-all = an `id`, a `via` or `"all":true`
needs-ref-or-id = a `ref` or an `id`
needs-ref-or-in = a `ref` or an `in`
