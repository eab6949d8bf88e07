## Joining sentences

with-changes = { $said }: { $changes }.
joined = { $first }{ $second }
without-changes = { $said }.

## The sentence above the panels

say-start = Nothing has happened yet. Step forward to begin.
say-declare-container = The rules for { $container } are declared.
say-declare-slots = { $count ->
    [one] There is 1 slot, and it is free.
   *[other] There are { $count } slots, all free.
}
say-declare-watch = A count of { $path } is kept from here on.
say-declare-space = The space { $space } is declared.
say-declare-default-space = The space `default` is declared.
say-tick = The clock moves to T{ $tick }.
say-spawn = { $life } is spawned in slot { $slot }.
say-spawn-reuse = { $life } takes slot { $slot }, which { $earlier } had before.
say-despawn = { $life } is despawned, and leaves slot { $slot }.
say-despawn-held = { $life } is despawned and leaves slot { $slot }, but “{ $item }” still refers to it.
say-spawn-plain = { $life } is spawned.
say-despawn-plain = { $life } is despawned.
say-despawn-held-plain = { $life } is despawned, but “{ $item }” still refers to it.
say-resume = { $life } goes on, and references to it are sound.
say-request = The despawn of { $life } is requested. It lives until that is carried out.
say-rewind = The game rolls back to T{ $tick }. All since that tick began is undone.
say-rewind-ignored = There is no T{ $tick } to roll back to, so this rewind is ignored.
say-despawn-all-not-yet = A despawn of the whole space is not carried out, so no life ends here.
say-despawn-all = Every life in the space ends at once.
say-hold = “{ $item }” is stored
say-hold-for = “{ $item }” is stored for { $life }
say-hold-in = { $said } in { $container }
say-hold-due = { $said }, due T{ $due }
say-hold-value = { $said }, as { $value }.
say-take = “{ $item }” is taken out.
say-take-live = “{ $item }” is taken out. It was meant for { $life }, which is still there.
say-take-gone = “{ $item }” is taken out. It was meant for { $life }, which is gone.
say-take-replaced = “{ $item }” was meant for { $life }, but slot { $slot } now holds { $now }.
say-use = “{ $item }” reaches { $life }
say-use-direct = { $life } is used directly
say-change = { $life } changes
say-use-data = “{ $item }” is used.
say-use-failed = Following “{ $item }” fails.
say-use-failed-direct = A use of { $life } fails.
say-skip-direct = The program checks for { $life }, and leaves it untouched.
say-skip = “{ $item }” is checked and dropped.
say-skip-stale = “{ $item }” was meant for { $life }, which is gone, so it is dropped and touches nobody.
say-release = The program has finished with “{ $item }”.
say-release-all = { $container } is cleared.
say-release-owned = One owner's entries are cleared from { $container }.
say-unknown-reference = This event names a reference that was never stored.
say-check = The rule “{ $name }” holds.
say-call = { $call } is called.
say-call-from = { $caller } calls { $call }.
say-return = { $function } returns.
say-return-value = { $function } returns { $value }.
say-done = { $function } is done. { $gist }
say-stray-return = A return with no call.
say-value = { $name } is now { $value }.
say-read = { $path } is read: it is { $value }.
say-switch = { $setting } takes effect at { $place }.
say-write = { $path } becomes { $value }.
say-list-insert = { $item } joins the { $list }.
say-list-remove = { $item } leaves the { $list }.
say-branch = The code asks “{ $test }” and sees { $values }. So: { $taken }.
say-branch-in = { $function } asks “{ $test }” and sees { $values }. So: { $taken }.
say-command = Line { $line } runs: { $text }
say-refused = Line { $line } is refused: { $reason }.
say-expect-ok = { $text } holds.
say-expect-failed = { $text } fails: found { $actual }.
say-line = { $place } runs
say-collected = { $life } is collected, since nothing refers to it any more.
say-unloaded = { $life } is unloaded.
say-excused = { $life } is touched through a stale reference, which is excused: { $reason }.
excuse-pool = it is the pool's own
excuse-tested = what is read only feeds a test
excuse-checked = the code checks for the dead
excuse-same-tick = it is the tick of the death
say-log = The log says: { $text }

## Value flow

fact-read = reads { $path } = { $value }
fact-write = sets { $path } = { $value }
fact-list-insert = adds { $item } to the { $list }
fact-list-remove = takes { $item } from the { $list }
fact-branch = { $test } { $values } → { $taken }
fact-value = makes { $value }
fact-spawn = stores { $life }
fact-despawn = clears { $life }
fact-hold = stores “{ $item }”
fact-set = changes { $life }: { $changes }
fact-check-failed = breaks the rule “{ $name }”
fact-return = returns { $value }
store-plain = stored
store-in = stored in { $container }
store-for = { $said } for { $life }
subject-item = { $item }
subject-item-for = { $item } for { $life }
subject-value = { $value }
subject-spawn = spawn of { $life }
subject-despawn = despawn of { $life }
subject-call = call of { $function }
subject-event = step { $step }

fate-pending = pending
fate-doomed = doomed
fate-applied = applied
fate-released = released
fate-dropped = dropped
