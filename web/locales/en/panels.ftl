life-generation = { $label } · gen { $generation }
find = Find
find-placeholder = A label or an id
find-help = Finds any life of the run, dead ones too. Try a name, or paste an id such as E0 or 3v1.
find-nothing = No life has that label or id.
find-looking = Looking…
find-all = { $count ->
    [one] 1 life.
   *[other] { $count } lives, the nearest to this step first.
}
find-some = { $shown } of { $count } lives, the nearest to this step first.
find-slot = slot { $slot }
find-id = id { $slot }
find-id-in = id { $slot } of { $space }
find-slot-in = slot { $slot } of { $space }
find-alive = { $slot } · from T{ $from }
find-ended = { $slot } · T{ $from }–T{ $to }

## Moving the cursor

transport = Stepping
unit-step = Step
unit-call = Call
unit-tick = Tick
move-start = Go to the start
move-end = Go to the end
move-back = Step back
move-forward = Step forward
move-over = Step over a call
move-back-over = Step back over a call
move-next-tick = Next tick
move-previous-tick = Previous tick
play = Play
pause = Pause
speed = Speed, in steps a second
speed-value = { $count }/s
scrubber = Step
transport-position = Tick { $tick } · step { $step } of { $last }

## Panels

panels = Panels
panels-reset = Reset the layout
panels-all-hidden = Every panel is hidden. Bring them back from the Panels menu.
panel-scenario = Scenario
panel-findings = Findings
panel-containers = Containers
panel-picture = Picture
panel-slots = Slots
panel-timeline = Timeline
panel-log = Log
panel-flow = Value flow
panel-source = Source
panel-differences = Differences
panel-hide = Hide { $panel }
panel-maximise = Maximise { $panel }
panel-restore = Restore { $panel }
panel-resize = Resize { $panel }
column-resize = Resize column { $number }
panel-tabs = Panels in this place
skip-links = Short cuts
skip-bars = Skip the top bars
skip-to = To { $panel }
key-next-panel = next panel

slots-empty = No life has been spawned yet.
slots-spaces = Spaces
slots-default-space = main
slots-slot = Slot
slots-generation = Generation
slots-occupant = Occupant
slots-pending = Pending
slots-earlier = Earlier lives
slots-id = Id
slots-life = Life
slots-lived = Lived
slots-unseen = not spawned yet
slots-alive = alive
slots-alive-help = Leave out the lives that have ended
slots-free = free
slots-ended = { $label } · ended
slots-sort = Sort by this column
slots-filter = Filter the slots
slots-filter-example = Name or hp<20
slots-filter-help = Give part of a name or an id such as 7v2, and any tests of a field, slot, generation or pending, as in: wolf hp<20 name="Dire Wolf"
slots-occupied = occupied
slots-occupied-help = Leave out the free slots
slots-count = { $shown } of { $all }
slots-no-match = No slot passes the filter at this step.
slots-unknown-field = No field here is called { $name } at this step.
slots-space-of = Space { $number } of { $count }
slots-more-fields = { $count ->
    [one] 1 more field
   *[other] { $count } more fields
}
slots-more-lists = { $count ->
    [one] 1 more list
   *[other] { $count } more lists
}
slots-list-empty = empty
slots-why = Why is it so?
slots-stale = { $stale } stale
slots-some-stale = { $count } · { $stale } stale
slots-many-stale = { $count } · many stale
slots-stay = { $label } · T{ $from }–T{ $to }

timeline-empty = Each life will appear here as a bar, and each stored item as an arc.
timeline-undone = undone by a rewind
timeline-legend = Legend
timeline-zoom-in = Zoom in
timeline-zoom-out = Zoom out
timeline-reset = reset zoom
timeline-earlier = Pan back
timeline-later = Pan on
timeline-whole = Show the whole run
timeline-due = due T{ $due }
timeline-item-for = { $item } for { $life } · { $state }
timeline-alive = { $life }, alive since T{ $from }
timeline-ended = { $life }, from T{ $from } to T{ $to }
timeline-stored = { $item }, stored at T{ $tick }
timeline-crowd = { $crowd } here. Zoom in to see each.
timeline-lives = { $number } lives
timeline-items = { $number } items
timeline-lane-in = { $slot } of { $space }

flow-following = following: { $subject }
flow-choose = choose a value
flow-automatic = Whatever is running
flow-empty = Click a life, a value or an arc to see the calls that it passed through.
flow-not-yet = This value does not exist yet.
flow-partial = Only its start and the part near this step are shown.
flow-onward = Follow it to its next step
flow-follow-this = Follow this value
flow-not-taken = not taken
flow-more-arms = { $count } more

log-filter = Filter
log-empty = Nothing has been logged yet.
log-no-match = No line so far has that text.

why = Why
why-omitted = Show earlier ones ({ $count })
why-run-to = Run to
why-ask-history = Every write
why-ask-value = Why this value?
why-ask-holders = Who refers to it?
why-ask-life = Its story

## Suite

suite-title = The arena's regression suite
suite-intro = Each case has just been run under each value of `target`. Click a result to step through it.
suite-case = Case
suite-before = Before: the bug
suite-after = After: a fix
suite-score = { $passed } of { $count }
suite-passes = passes
suite-fails = fails
suite-found = found { $actual }

## Containers

containers-choose = Container
containers-empty = It is empty at this step.
containers-count = { $count ->
    [one] 1 entry
   *[other] { $count } entries
}
containers-listed = the oldest { $count } listed
containers-dead = { $count } dead
containers-dead-since = dead since T{ $tick }
containers-since = stored T{ $tick }
