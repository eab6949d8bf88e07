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
kind-failed-use = failed use
kind-fired-early = fired early
kind-held-twice = held twice
kind-missed-turn = missed turn
kind-dead-entry = dead entry
kind-stale-reference = stale reference
kind-stored-dead = stored dead
kind-requested-twice = requested twice
kind-lost-field = lost field
kind-use-before-spawn = use before spawn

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
finding-wrong-occupant-other = “{ $item }” was meant for { $meant }, but reached { $life }.
finding-use-after-despawn-undone = { $life } was used after a rewind had undone its spawn.
finding-double-despawn-undone = { $life } was despawned after a rewind had undone its spawn.
finding-double-despawn-failed = A despawn of { $life } failed, because it had already been despawned.
finding-failed-use = A use of { $life } failed.
finding-failed-use-early = A use of { $life } failed, before it had been spawned.
finding-failed-use-despawn = A despawn of { $life } failed.
finding-failed-use-item = Following “{ $item }” failed.
finding-failed-use-reported = The program reported a failed use: { $detail }.
finding-failed-use-unknown = A use failed, and the trace does not say of what.
finding-fired-early = “{ $item }” fired at T{ $tick }, but was not due until T{ $due }.
finding-held-twice = “{ $item }” was stored in { $container }, which already had such an entry for { $life }.
finding-missed-turn = “{ $item }” missed its turn: it was in { $container } for a whole tick without being used.
finding-missed-turn-for = { $life } missed its turn: “{ $item }” was in { $container } for a whole tick without being used.
finding-dead-entry = “{ $item }” is still in { $container }, more than { $most ->
    [one] 1 tick
   *[other] { $most } ticks
} after { $life } ended.
finding-stale-reference = “{ $item }” still refers to { $life }, more than { $most ->
    [one] 1 tick
   *[other] { $most } ticks
} after it ended.
finding-stored-dead = “{ $item }” was stored for { $life }, which had already ended.
finding-requested-twice = The despawn of { $life } was requested twice.
finding-lost-field = { $life } came back without { $field }, which it had before.
finding-use-before-spawn = “{ $item }” was dropped because { $life } had not been spawned yet, and did not reach it in the { $most ->
    [one] 1 tick
   *[other] { $most } ticks
} after it was.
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
coverage-dead = Watched { $lives ->
    [one] 1 life
   *[other] { $lives } lives
}, { $references ->
    [one] 1 stored reference
   *[other] { $references } stored references
} and { $deaths ->
    [one] 1 death
   *[other] { $deaths } deaths
}.
coverage-no-deaths = Nothing died, so no reference could be stale. Play until something does, or say how things die with `--dies` or `--dead`.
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
story-kept = “{ $item }” was kept at T{ $tick }
story-copied = “{ $item }” was copied from “{ $source }” at T{ $tick }
story-stored-in = { $said }, in { $container }.
story-spawned = { $life } was spawned in slot { $slot } at T{ $tick }.
story-already-there = { $life } began before the recording, and was first seen at T{ $tick }.
story-despawned = { $life } was despawned at T{ $tick }.
story-collected = { $life } was collected at T{ $tick }.
story-unloaded = { $life } was unloaded at T{ $tick }.
story-on-thread = { $said } (On thread { $thread }.)
story-inferred = { $said } (Inferred.)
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
story-spawned-plain = { $life } was spawned at T{ $tick }.
story-spawned-later = Only after that, at T{ $tick }, was { $life } spawned.
story-stored-late = { $life } had already ended, so it may have been meant for the next life with that id.
story-replaced = { $life } was replaced by a new spawn at T{ $tick }.
story-came-back = { $life }, which has the same id, came back at T{ $tick }.
story-requested = The despawn of { $life } was requested at T{ $tick }.
story-requested-direct = The despawn of { $life } was requested at T{ $tick }
story-requested-via = “{ $item }” requested the despawn of { $life } at T{ $tick }
story-despawn-failed = A despawn of { $life } failed at T{ $tick }
story-failed-unknown = A use failed at T{ $tick }
story-thrown = { $said }: { $detail }.
story-due = It was due at T{ $due }.
story-both-reach = Both entries now reach { $life }.
story-last-turn = “{ $item }” had its last turn at T{ $tick }.
story-no-turn = The tick before T{ $tick } went by with no use of “{ $item }”.
story-still-stored = At T{ $tick }, “{ $item }” had still not been released.
story-resumed-without = { $life } was resumed at T{ $tick }, with no value for { $field }.
story-skipped-early = “{ $item }” was checked and dropped at T{ $tick }.
story-not-retried = By T{ $tick }, “{ $item }” had still not been used successfully.
story-spawn-undone = A rewind to T{ $tick } undid the start of { $life }.
story-hold-undone = A rewind to T{ $tick } undid the storing of “{ $item }”.
story-undone = This happened on a tick that was later undone, by a rewind to T{ $tick }.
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
why-item-released = “{ $item }” has been released.
why-item-sound = “{ $item }” is still stored, and its target is alive. Uses of the living are not recorded.
why-item-waiting = “{ $item }” has not landed, because nothing has used it yet.
why-log-function-at = “{ $text }” was printed by { $function }, at { $place }.
why-log-from = “{ $text }” came from { $source }.
why-log-unknown = The trace does not say which code printed “{ $text }”. Give the event an `at`.
why-life-alive = { $life } is alive, in slot { $slot }.
why-life-ended = { $life } has ended. It lived in slot { $slot }.
why-life-alive-plain = { $life } is alive.
why-life-ended-plain = { $life } has ended.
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
} Events stay in file order, and ages keep counting. If this is rollback, findings may be false: record a `rewind` with `to` where the game restores a tick.
notice-ignored-rewinds = { $count ->
    [one] The `rewind` on line { $line } was ignored
   *[other] { $count } `rewind` events were ignored, the first on line { $line }
}: no standing `tick` has that number, or it is too far back. Later findings may be false.
notice-unknown-rule = The `declare` on line { $line } has { $rule }, which is no known rule and was not checked{ $more ->
    [0] {""}
    [one] , and 1 later `declare` has an unknown rule too
   *[other] , and { $more } later ones have an unknown rule too
}.
notice-defined-again = { $count ->
    [one] 1 `frame` or `source` contradicts an earlier one, and was ignored.
   *[other] { $count } `frame` or `source` lines contradict earlier ones, and were ignored.
} Some call stacks or source lines may be wrong.
notice-unchecked-rule = The trace records only uses of the dead, so `deliver` and `every_tick` were not checked, as for { $container }.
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
