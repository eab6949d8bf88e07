## Baselines

baseline-not-one = This is not a baseline. `tickscope check --write-baseline` makes one.
baseline-version = This baseline is of version { $version }, which this release of Tickscope cannot read.
baseline-broken = This baseline is broken: { $reason }.
baseline-stale = In the baseline, but not in this run: { $entry }
baseline-guessed = { $count ->
    [one] 1 entry of the baseline was
   *[other] { $count } entries of the baseline were
} matched with no source line to confirm it. A new finding that took the place of a known one would pass.

## Source files

misfit-too-short = { $file } is not the file that was recorded, so its lines are left out: it has no line { $line }.
misfit-no-code = { $file } is not the file that was recorded, so its lines are left out: it has no code on line { $line }.
misfit-too-many-places = The trace has too many different source places to check a file against, so no source line is given.

## SARIF

sarif-help = The steps of the alert tell how it came about. `tickscope check` prints them with their source lines, and `tickscope cut --finding N` makes a small trace to step through. To let it pass, use `--write-baseline` or `--allow { $kind }`.
sarif-known = It is in the baseline.
sarif-allowed = Its kind is allowed.
sarif-left-out = { $count ->
    [one] 1 more result is
   *[other] { $count } more results are
} left out, for lack of room.
sarif-failures = { $count ->
    [one] 1 scenario line
   *[other] { $count } scenario lines
} failed, which no result shows.

about-wrong-space = A reference is followed outside the space where it was stored.
about-wrong-occupant = A reference reaches another life than the one that it was stored for, as when a slot is reused.
about-use-after-despawn = A life is used after it has ended.
about-double-despawn = A life is despawned after it has ended.
about-id-collision = A life is spawned into a slot that is still occupied.
about-used-twice = An entry that is meant to be used once is used again on a later tick.
about-lost-entry = An entry that is meant to be delivered leaves its container without any use.
about-not-drained = An entry stays in its container longer than the container allows.
about-failed-check = One of the program's own checks fails.
about-inherited-state = A pooled life reads a field that an earlier life of its slot left behind.
about-failed-use = A use or a despawn fails, as when the engine throws.
about-fired-early = An entry is followed before it is due.
about-held-twice = The same entry is stored again in a container that must have it once.
about-missed-turn = An entry that is meant to be used on every tick goes a whole tick without a use.
about-dead-entry = An entry stays in its container for too long after its target has ended.
about-stale-reference = A reference is kept longer after its target's end than its space allows.
about-stored-dead = A reference is stored to a life that has already ended.
about-requested-twice = A life's despawn is requested a second time.
about-lost-field = A life resumes without a field that it had.
about-use-before-spawn = A use is dropped because its target is not spawned yet, and is not made up for.
