## Mistakes in a scenario

text-undecodable = This is not UTF-8 or UTF-16 text. Save the file as UTF-8.

## Notices about a file

notice-other-lines = { $count ->
    [one] 1 line is not an event, and was passed over.
   *[other] { $count } lines are not events, and were passed over.
}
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

## Why a file is refused

trace-no-events = There are no events in this file. { $why } A trace has one JSON object a line, such as `{"{"}"ev":"spawn","id":0{"}"}`.
trace-blank = It is empty.
trace-version = This trace is in format version { $version }, and this Tickscope reads version { $known }. Use a newer Tickscope.
trace-gzip = The gzip data is damaged.
trace-broken = This event is broken: { $cause }.

broken-cut-off = it stops short of its closing `{"}"}`
broken-value = expected a JSON value, found { $found }
broken-key = expected a key in double quotes, found { $found }
broken-colon = expected `:`, found { $found }
broken-comma-or-brace = expected `,` or `{"}"}`, found { $found }
broken-comma-or-bracket = expected `,` or `]`, found { $found }
broken-escape = { $found } starts with no JSON escape; write a backslash as `\\`
broken-control = a string has no closing quote, or holds a control character that is not escaped
broken-trailing = { $found } comes after its closing `{"}"}`
broken-field = { $field } must be { $wanted }, not { $found }
broken-incomplete = a { $kind } needs { $wanted }

wanted-flag = `true` or `false`
wanted-integer = a whole number that fits in 64 bits
wanted-count = a whole number from 0 up that fits in 64 bits
wanted-id = a number or a string
wanted-object = an object of names and values
wanted-outcome = `ok`, `skipped` or `failed`
wanted-follows = `slot` or `life`
needs-id = an `id`
needs-in = an `in`, to name the container that its rules are for
needs-ok = `ok`
needs-ref = a `ref`
needs-id-via-or-all = an `id`, a `via` or `"all":true`
needs-ref-or-id = a `ref` or an `id`
needs-ref-or-in = a `ref` or an `in`
