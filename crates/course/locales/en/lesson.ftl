## Mistakes in a lesson file

lesson-no-version = A lesson begins with the line `@lesson 2`.
lesson-other-version = This lesson is in format { $found }, and this Tickscope reads formats 1 and 2.
lesson-no-title = The lesson has no title. Put a line such as `# My lesson` before the first page.
lesson-no-page = The lesson has no `@page`.
lesson-not-a-number = { $found } is not a whole number.
lesson-unknown-word = { $found } is not known here. Use one of: { $words }.
lesson-missing-word = { $what } is missing here.
lesson-extra-word = { $found } is one word too many. Text with spaces goes in double quotes, and prose on the next line.
lesson-open-quote = This quote is never closed.
lesson-open-fence = This block of code is never closed.
lesson-misplaced = { $found } must come after { $after }.
lesson-second-question = A page has one question. Begin another with `@page`.
lesson-many-panels = A page shows at most { $most } panels, each once.
lesson-needs = This page needs { $what }.
lesson-options = This question needs two or more `@option`s, and exactly one `@option right`.
lesson-no-moment = { $count ->
    [0] This never happens in the run.
    [one] This happens only once in the run.
   *[other] This happens only { $count } times in the run.
}
lesson-no-function = The system records no call of a function named { $found }.
lesson-no-log = No log line of this system is seen to contain { $found }, whatever its switches. Case matters.
lesson-no-answer = No answer that a learner can give matches { $found }.
lesson-nothing-to-follow = This event has no value to follow.
lesson-ignored = This kind of question makes no use of { $directive }.
lesson-mid-line = A value is read between scenario lines. Use `@then end` or `@then after "…"`.
lesson-no-value = This has no value at that moment: { $cause }.
lesson-not-recorded = The run records nothing of this.
lesson-not-ahead = The run has no such event after `@at`.
lesson-no-call = Too few calls are under way at `@then` for this question.
lesson-no-finding = The run's first finding, if it has one, has no such life or item.
lesson-other-file = The next line is not in { $file }, which is on screen. Move `@at`, or name the line with `@then`.
lesson-no-code = The next event is on a line with no code to click. Move `@at`, or name another line with `@then`.
lesson-stations = There must be 2 to 8 stations, and this value has { $count }: { $names }. `@choices` picks among them.
lesson-no-fix = No setting of these switches makes the run sound.
lesson-nothing-to-do = The scenario already does what this question asks for.
lesson-not-offered = The answer is { $answer }, which is not among the choices.
lesson-wrong-is-right = The run says that this is the right answer.
lesson-key-refused = The solution does not work. { $cause }

## Standard questions

when-end = at the end of the run
when-after = after { $line }
when-tick = in tick { $tick }
ask-value = What is { $what } { $when }?
ask-calls = How many times has { $what } been called { $when }?
ask-logs = How many log lines contain { $what } { $when }?
ask-findings = How many findings are there { $when }?
ask-entries = How many entries does { $what } hold { $when }?
ask-result = What does { $function } return next?
ask-least = What is the smallest { $switch } at which nothing goes wrong?
ask-heard = How many log lines does the callback receive?
ask-branch = Which way does the test { $test } go next?
ask-owner = Who owns { $what }?
ask-writer = Which function changes { $what }?
ask-printer = Which function printed { $line }?
ask-entry = Through which entry point does the program reach { $function }?
ask-caller = Which function called { $function }?
ask-finding = What goes wrong first in this run?
ask-reached = Which life is reached by mistake?
ask-meant = One item reaches the wrong life. Whom was it meant for?
ask-origin = Which line stored the item that goes wrong?
ask-choice = Which of these is right?
ask-line = Which line runs next?
ask-order = Put the value's stations in the order in which it passes them.
ask-attach = Attach the sink.
ask-detach = Detach the sink.
ask-fail = Edit the scenario until this happens: { $kind }
ask-fix = Remove the cause of the fault with a switch.

choice-plain = { $text }
choice-stored = stored in { $text }
choice-test = the test { $text }
choice-none = Nothing goes wrong.
choice-wrong-space = A reference is followed in the wrong space.
choice-wrong-occupant = A reference reaches another life than the one it was meant for.
choice-use-after-despawn = A life is used after it has ended.
choice-double-despawn = A life is despawned twice.
choice-id-collision = A spawn goes into an occupied slot.
choice-used-twice = An entry is used again on a later tick.
choice-lost-entry = An entry is thrown away before anyone has used it.
choice-not-drained = An entry stays in its container too long.
choice-failed-check = One of the program's own rules is broken.
choice-failed-use = A use throws an error.
choice-fired-early = An entry is used before it is due.
choice-held-twice = The same entry is stored twice.
choice-missed-turn = An entry gets no turn in a tick.
choice-dead-entry = An entry stays too long after its target has ended.
choice-stale-reference = A reference is kept too long after its target has ended.
choice-stored-dead = A reference is stored for a life that has ended.
choice-requested-twice = A despawn is requested twice.
choice-lost-field = A life comes back without one of its fields.
choice-use-before-spawn = A use is dropped because its target is not there yet.
choice-inherited-state = A life reads a field left by an earlier one.

## Why an answer is wrong

wrong-plain = That is not it. Look at the panels once more.
wrong-not-a-number = The answer is a whole number. Write it in digits.
wrong-not-a-truth = The answer is `true` or `false`.
wrong-too-low = The run gives more than { $given }.
wrong-too-high = The run gives less than { $given }.
wrong-value = The run does not give { $given }.
wrong-unchanged = That is what it is now, but something changes it before then.
wrong-other-switch = That is what it would be with { $switch } set to { $value }. See how the switch is set here.
wrong-other-call = Another call returns that, but not this one.
wrong-other-sink = That is the count with the sink the other way. Is one attached here?
wrong-arm = The run does not go that way. Work out what { $test } sees at that moment.
wrong-changes-elsewhere = { $who } changes { $what } too, but not at this point.
wrong-only-asks = { $who } is under way when { $what } changes, but it leaves the change to something that it calls.
wrong-only-reads = { $who } reads { $what }, and never changes it.
wrong-never-touches = { $who } never changes { $what } in this run.
wrong-under-way = { $who } is under way then, but something that it calls prints the line.
wrong-prints-others = { $who } does print in this run, but not this line.
wrong-prints-nothing = { $who } prints nothing in this run.
wrong-not-running = { $who } is not running at that moment.
wrong-is-called = { $who } is running, but another function called it. Look further out.
wrong-is-callee = { $who } is the one that was called. Look further out.
wrong-further-out = { $who } is running, but another call lies between the two.
wrong-not-sound = Something does go wrong. Follow each stored item to its end.
wrong-later-kind = That does happen, but something else goes wrong before it.
wrong-kind = That never happens in this run. Follow each stored item to its end.
wrong-was-meant = The item was meant for { $who }. Who is there when it is used?
wrong-was-reached = { $who } is the one it reached. Who was there when it was stored?
wrong-other-life = { $who } did live in that slot, but at another time.
wrong-other-slot = { $who } lives in another slot.
wrong-origin = What that line stored is not the first to go wrong. See who is in its slot when it falls due.
wrong-line = The run does not go there next. Start at the marked line, and work out each test.
wrong-line-current = That is the line that is running now. Which comes after it?
wrong-line-later = That line does run, but later.
wrong-line-earlier = That line ran earlier, and does not run again.
wrong-order = { $count ->
    [0] The value does not begin at { $station }.
    [one] The first is right, but { $station } does not come next.
   *[other] The first { $count } are right, but { $station } does not come next.
}
wrong-still-attached = The sink is still attached.
wrong-still-detached = No sink is attached yet.
wrong-broken = The scenario does not run. { $cause }
wrong-switches-moved = Leave the system and its switches as they were, and change the commands.
wrong-lines-moved = Leave the commands as they were, and change a switch.
wrong-other-kind = Something does go wrong, but it is another kind of fault: { $kind }.
wrong-refused = A command is refused, and a refused command changes nothing. The program itself does nothing wrong yet.
wrong-false-expect = An `expect` fails, but that only makes the expectation false. The program itself does nothing wrong yet.
wrong-nothing-stored = Nothing goes wrong yet: no reference is stored, so none can outlive its target.
wrong-nothing-ends = Nothing goes wrong yet: no life ends, so every reference is still good.
wrong-nothing-due = Nothing goes wrong yet: the run ends before any stored reference is followed.
wrong-dropped = Nothing goes wrong yet: the program notices that the target is gone, and drops the item.
wrong-still-sound = Nothing goes wrong yet. Think about the order in which things must happen.
wrong-nothing-moved = The switches are as they were. Change one in the Scenario panel.
wrong-still-expect = There is no finding now, but a line of the scenario fails.
wrong-still-faulty = { $count ->
    [one] The run still has a finding.
   *[other] The run still has { $count } findings.
}
wrong-still-wraps = This run passes, but a generation of { $bits } bits comes round again after { $spawns } spawns in one slot. The fault is rarer, and still there.
wrong-only-hides = The symptom is gone, but { $switch } only steers this run around the fault. The cause is still there.

## Hints in practice

hint-arcs = Each arc in the Timeline is a hit on its way. For each, ask who was in its slot when it was stored, and who will be when it falls due.
hint-target = `target` says what a hit remembers. `slot` keeps only the slot; `handle` keeps its generation too; `sweep` removes a slot's hits at despawn.
hint-free = A spawn takes a freed slot before an unused one. The free list is above the slots.
hint-generation = Each spawn raises its slot's generation by one.
hint-stack = Step back to see which hit was taken out, then look at who is in its slot now.
