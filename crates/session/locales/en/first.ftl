first-puzzle = A new goblin loses { $amount } HP. Nobody attacked it.
first-thrown = { $count ->
    [one] A fireball is on its way to { $meant }, and lands in one tick.
   *[other] A fireball is on its way to { $meant }, and lands in { $count } ticks. Watch what happens meanwhile.
}
first-gone = { $meant } is gone.
first-heir = { $other } is new, and takes its slot, { $slot }.
first-flying = { $count ->
    [0] The fireball is due now.
    [one] The fireball flies on. It lands in the next tick: on whom?
   *[other] The fireball flies on.
}
first-struck = The fireball for { $meant } has hit { $other }, who now has { $hp } HP. Why?
first-guilty = The fireball remembered a slot, not a goblin.
first-cause = The marked line stored only { $slot }. That was the slot of { $meant } then, and of { $other } when the fireball landed.
first-fixed = Fixed: the fireball remembers whom it was for.
first-mended = `capture` adds the generation to the id, and `resolve` finds it out of date. { $other } keeps its { $hp } HP.
