did-you-mean = { $said } Did you mean { $meant }?
scenario-no-system = A scenario first names its system, as in `system arena`.
scenario-second-system = A scenario has only one `system` line.
scenario-version = This scenario is version { $found }, and this Tickscope reads up to version { $known }.
scenario-too-late = { $word } must come before the first command.
scenario-unclosed = This { $word } has no `end`.
scenario-stray-end = This `end` has no `repeat`.
scenario-unclosed-quote = This text has no closing quote.
scenario-negative = This number cannot be negative.
scenario-huge-number = { $found } is past the limit of a 64-bit number.
scenario-dotted-name = A name cannot contain a dot.
scenario-unknown-name = No earlier line defines the name { $found }.
scenario-unknown-command = There is no command { $found }.
scenario-foreign-command = { $found } is a command of the { $system } system, not of this one.
scenario-missing = Expected { $expected } next, as in { $usage }.
scenario-unexpected = Expected { $expected }, not { $found }, as in { $usage }.
scenario-surplus = The line should end before { $found }, as in { $usage }.
expected-either = { $first } or { $second }
expected-word = { $word }
expected-number = a whole number
expected-text = text in quotes
expected-name = a name
expected-path = a path
expected-operator = a comparison such as `=`
expected-switch = a switch
expected-value = a value
expect-bad-operator = { $found } is no comparison. Use `=`, `!=`, `<`, `<=`, `>` or `>=`.
expect-unordered = This path is not a number, so only `=` and `!=` apply.
expect-not-a-number = This path is a whole number, and { $found } is not.
expect-bad-word = This path is never { $found }. It is one of: { $values }.
expect-unknown-path = There is no path { $found }. The paths are: { $paths }.
switch-unknown = { $system } has no switch { $found }. Its switches are: { $switches }.
switch-bad-value = { $switch } cannot be { $found }. Its values are: { $values }.
switch-bad-number = { $switch } takes a whole number from { $least } to { $most }.
system-unknown = There is no system { $found }. The systems are: { $systems }.
