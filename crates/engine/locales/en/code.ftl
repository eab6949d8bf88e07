## Beside a line

note-set = { $path } = { $value }
note-changed = { $path }: { $before } → { $value }
note-removed = removes { $path }
note-shortened = { $count ->
    [one] removes from { $path }
   *[other] removes { $count } from { $path }
}
note-inserted = inserts { $value } at { $path }
note-added = adds { $value } to { $path }
note-reordered = reorders { $path }: { $value }
note-returned = returns { $value }
note-yielded = yields { $value }
note-printed = prints { $text }
note-typed = reads { $text }
note-typed-nothing = reads an empty line
note-true = true
note-false = false
note-thrown = { $error }

## About a step

code-then = { $first } { $second }
code-next = Line { $line } is next.
code-set = { $path } is now { $value }.
code-changed = { $path } goes from { $before } to { $value }.
code-removed = { $path } is removed.
code-referred = { $path } is now an object of type { $kind }.
code-shortened = { $count ->
    [one] An element is removed from { $path }.
   *[other] { $count } elements are removed from { $path }.
}
code-inserted = { $value } is inserted at { $path }.
code-added = { $value } is added to { $path }.
code-reordered = { $path } is reordered, and is now { $value }.
code-defined = { $name } is defined.
code-began = { $function } begins.
code-resumed = { $function } goes on.
code-called = { $call } is called.
code-left = { $function } returns.
code-paused = { $function } pauses.
code-returned = { $function } returns { $value }.
code-yielded = { $function } yields { $value }.
code-printed = It prints { $text }.
code-printed-sentence = It prints { $text }
code-typed = It reads the input { $text }.
code-typed-nothing = It reads an empty line.
code-true = The test is true.
code-false = The test is false.
code-thrown = { $error } is raised.
code-more-changes = { $count ->
    [one] There is one more change.
   *[other] There are { $count } more changes.
}
code-ended = The program has ended.
code-failed = The program ends with { $error }.
code-never-started = The program did not start, because of { $error }.
code-needs-input = The program waits for input.
code-limit-lines = Recording stopped at its limit of 200,000 lines. The program may be in an endless loop.
code-limit-memory = The program was stopped at its limit of 512 MB of memory.
code-limit-time = The program was stopped at its limit of 60 seconds.
code-limit-stop = The program was stopped by the user.
code-limit-size = Recording stopped at its limit of 100 MB of changes.

## About a value

code-why = { $path } was last written at { $place }, by { $line }
code-why-moved = { $path } has a value that was moved there at { $place }, by { $line }
code-why-no-source = { $path } was last written at { $place }.
code-why-unset = { $path } has no value at this step.
code-waited-lines = It waits there for { $count } lines.
code-waited-ticks = { $count ->
    [one] It waits there for one tick.
   *[other] It waits there for { $count } ticks.
}
code-life-ended = { $life } ends.
code-life-began = { $life } begins.
