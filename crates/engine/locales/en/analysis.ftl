## Findings

kind-wrong-space = wrong space
kind-wrong-occupant = wrong life
kind-use-after-despawn = use after despawn
kind-double-despawn = despawned twice
kind-id-collision = id collision
kind-used-twice = used twice
kind-lost-entry = lost
kind-not-drained = not drained
kind-failed-check = broken rule
kind-inherited-state = inherited state

space-default = the default space
space-named = the space { $name }
finding-wrong-space = “{ $item }” was stored in { $home }, but followed in { $space }.
finding-wrong-occupant = “{ $item }” was meant for { $meant }, but reached { $life }, a later occupant of slot { $slot }.
finding-wrong-occupant-despawn = “{ $item }” was meant for { $meant }, but despawned { $life }, a later occupant of slot { $slot }.
finding-wrong-occupant-elsewhere = “{ $item }” was meant for { $meant }, but reached { $life }, in slot { $slot }.
finding-use-after-despawn = { $life } was used after it was despawned.
finding-use-after-despawn-via = “{ $item }” reached { $life } after it was despawned.
finding-use-after-despawn-failed = A use of { $life } failed, because it had been despawned.
finding-double-despawn = { $life } was despawned twice.
finding-id-collision = { $newcomer } was spawned into slot { $slot } while { $life } was still there.
finding-used-twice = “{ $item }” was used again on a later tick, though an entry of { $container } is meant to be used once.
finding-lost-entry = “{ $item }” left { $container } without ever being delivered.
finding-lost-entry-owner = “{ $item }” was never delivered: it vanished from { $container } with its owner, { $life }.
finding-not-drained = { $container } is not being drained: “{ $item }” has been there more than { $most ->
    [one] 1 tick
   *[other] { $most } ticks
}.
finding-failed-check = The rule “{ $name }” is broken.
finding-failed-check-detail = The rule “{ $name }” is broken: { $detail }.
finding-inherited-state = { $life } read { $field }, which an earlier life of slot { $slot } left behind.

coverage = Checked { $lives ->
    [one] 1 life
   *[other] { $lives } lives
}, { $references ->
    [one] 1 stored reference
   *[other] { $references } stored references
} and { $uses ->
    [one] 1 use
   *[other] { $uses } uses
}{ $checks ->
    [0] {""}
    [one] , and 1 check of the program's own
   *[other] , and { $checks } checks of the program's own
}.
coverage-dropped = { $count ->
    [one] 1 item was checked and dropped.
   *[other] { $count } items were checked and dropped.
}
coverage-dropped-uses = { $count ->
    [one] 1 use was checked and dropped.
   *[other] { $count } uses were checked and dropped.
}
coverage-no-holds = No `hold` refers to a life, so this trace cannot show a wrong occupant. Record a `hold` where an id is stored, and a `use` where it is followed.
coverage-no-uses = No reference is ever followed, so this trace cannot show a wrong occupant. Record a `use` with `ref` where a stored id is followed.
coverage-no-despawns = No life ever ends, so no reference can be stale. Record a `despawn` where an object is destroyed or returned to its pool.

## Clauses of a story

story-stored = “{ $item }” was stored at T{ $tick }
story-stored-for = “{ $item }” was stored at T{ $tick } for { $life }
story-copied = “{ $item }” was copied from “{ $source }” at T{ $tick }
story-stored-in = { $said }, in { $container }.
story-spawned = { $life } was spawned in slot { $slot } at T{ $tick }.
story-already-there = { $life } began before the recording, and was first seen at T{ $tick }.
story-despawned = { $life } was despawned at T{ $tick }.
story-displaced = { $life } lost its slot to a new spawn at T{ $tick }.
story-took-slot = { $life } took slot { $slot } at T{ $tick }{ $between ->
    [0] {""}
    [one] , after 1 other
   *[other] , after { $between } others
}
story-generation-changed = { $said }: generation { $old } → { $new }
story-generation-same = { $said }, with generation { $new } again
story-reached = “{ $item }” reached { $life } at T{ $tick }
story-in-space = In { $space }: { $said }
story-used-direct = { $life } was used at T{ $tick }
story-used-data = “{ $item }” was used at T{ $tick }
story-skipped = “{ $item }” was checked and dropped at T{ $tick }
story-failed = Following “{ $item }” failed at T{ $tick }
story-failed-direct = A use of { $life } failed at T{ $tick }
story-despawned-via = “{ $item }” despawned { $life } at T{ $tick }
story-despawned-again = { $life } was despawned again at T{ $tick }
story-died-with-owner = Its owner, { $life }, was despawned at T{ $tick }, and “{ $item }” went with it.
story-released-unused = “{ $item }” was released at T{ $tick } without being used.
story-still-waiting = At T{ $tick } it was still there{ $count ->
    [one] {""}
   *[other] , one of { $count } entries
}.
story-check-failed = The check failed at T{ $tick }.
story-left-behind = { $life } set { $field } to { $value } at T{ $tick }.
story-inherited = { $life } read { $field } at T{ $tick }, and it was still { $value }.
story-switch = { $setting } took effect at T{ $tick }.
story-branch = The code asked “{ $test }” and saw { $values }, so: { $taken }.

## Answers to "why"

why-not-yet = That has not happened yet at this step.
why-field-unset = { $life } has no value for { $field } yet.
why-field-spawned = { $life } has { $value } because it was spawned so at T{ $tick }, and nothing has written it since.
why-field-item = { $life } has { $value } because “{ $item }” reached it at T{ $tick }.
why-field-function = { $life } has { $value } because { $function } wrote it at T{ $tick }.
why-field-written = { $life } has { $value } because it was written at T{ $tick }.
why-history = { $field } of { $life } has been written { $count ->
    [one] once
   *[other] { $count } times
} so far.
why-history-write = T{ $tick }: { $value }, { $by }.
by-spawn = at its spawn
by-item = by “{ $item }”
by-function = by { $function }
by-direct = directly
why-item-doomed = “{ $item }” can no longer reach { $life }, which is gone.
why-item-stale = “{ $item }” did not land, because { $life } was gone by then.
why-item-dropped = “{ $item }” did not land: the program dropped it.
why-item-applied = “{ $item }” was used as intended.
why-item-not-due = “{ $item }” has not landed, because it is not due until T{ $due }.
why-item-waiting = “{ $item }” has not landed, because nothing has used it yet.
why-log-function-at = “{ $text }” was printed by { $function }, at { $place }.
why-log-from = “{ $text }” came from { $source }.
why-log-unknown = The trace does not say which code printed “{ $text }”. Give the event an `at`.
why-life-alive = { $life } is alive, in slot { $slot }.
why-life-ended = { $life } has ended. It lived in slot { $slot }.
why-life-unseen = { $life } has been mentioned, but not yet spawned or used.
why-holders = { $count ->
    [0] Nothing holds a reference to { $life } now.
    [one] 1 reference to { $life } is stored now.
   *[other] { $count } references to { $life } are stored now.
}
why-holders-ended = { $count ->
    [0] { $life } has ended, and nothing refers to it any more.
    [one] { $life } has ended, but 1 reference to it is still stored.
   *[other] { $life } has ended, but { $count } references to it are still stored.
}

## Compare

cell-slot = { $life }: slot
cell-field = { $life }: { $field }
cell-container = entries in { $container }
cell-state = { $path }

## Notices about a recording

notice-unknown-references = { $count ->
    [one] 1 event names a reference that no `hold` stored.
   *[other] { $count } events name a reference that no `hold` stored.
}
notice-stray-returns = { $count ->
    [one] 1 `return` has no `call`.
   *[other] { $count } `return` events have no `call`.
}
notice-rewinds = { $count ->
    [one] The tick number goes back once.
   *[other] The tick number goes back { $count } times.
} Events stay in file order, and ages keep counting.
notice-later-headers = { $count ->
    [one] Another `trace` header is on line { $line }.
   *[other] There are { $count } more `trace` headers, the first on line { $line }.
} If several runs were written to one file, findings that span them are false.
notice-misspelt-rule = Rules are declared for { $declared }, but the events say { $used }. Names must match exactly.
notice-inherited-space = The `hold` on line { $line } gives no `space`, so it is in { $space }, where { $name } was held before{ $more ->
    [0] {""}
    [one] , and 1 later `hold` does the same
   *[other] , and { $more } later ones do the same
}. If its id is in another space, a finding can be missed: give each space its own names.
notice-forgotten = The trace is too long to remember whole, so lives that ended and references that were released before line { $line } were forgotten along the way. A much later use of one can be missed, or counted as an unknown reference.
notice-unlisted = { $count ->
    [one] 1 finding is counted but not listed
   *[other] { $count } findings are counted but not listed
}, as the trace is too long to keep them all.
notice-log-forgotten = Log lines and passed expectations before line { $line } are not listed.

## Cutting a trace

cut-no-finding = There is no finding { $number }: the trace has { $count ->
    [0] none
    [one] only number 1
   *[other] numbers 1 to { $count }
}.
cut-no-ticks = No event is in ticks { $from } to { $to }. The trace ends at tick { $last }.
cut-differs = { $count ->
    [one] The cut does not tell 1 finding
   *[other] The cut does not tell { $count } findings
} in the same words as the whole trace. It leaves out lives and entries, so it may count them differently.
