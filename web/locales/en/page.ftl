## Everywhere

close = Close
cancel = Cancel
progress = Progress
untitled = Untitled
trace = Trace

## Top bar

views = Views
view-debug = Debug
view-compare = Compare
view-search = Search
view-suite = Suite
open = Open…
open-help = Open a scenario, a trace, a lesson or source files. You can also drop them on the page.
save = Save
save-scenario = The scenario (.tick)
save-trace = This run, as a trace (.jsonl)
theme = Switch between light and dark
help = Help

scenario-hint = edits run at once
scenario-out-of-date = run is out of date
scenario-text = Scenario text
scenario-completions = Completions
scenario-add-line = Add a line
command-tick = Let one tick pass
mistake-place = Line { $line }, column { $column }:
switch-bug = { $value } (bug)
switches-more = { $count } more…
switches-fewer = fewer

findings-none = No faults.
findings-unchecked = Nothing checked.
findings-broken = The scenario does not run as it stands.
findings-failed = The run failed.
findings-more = Show more
findings-more-failures = { $count ->
    [one] 1 more line failed.
   *[other] { $count } more lines failed.
}
findings-filter = Filter the findings by kind, place or words
findings-filtered = { $count ->
    [one] 1 does not pass the filter.
   *[other] { $count } do not pass the filter.
}
findings-only = Only its lives
findings-only-help = Have Slots and Timeline show only the lives of the open finding
findings-mute = Mute
findings-mute-help = Hide this kind of finding at this place
findings-unmute = Show { $count } muted
findings-excused = { $count ->
    [one] Touches excused at 1 place
   *[other] Touches excused at { $count } places
}
findings-excused-more = The command line lists the rest.
findings-previous = Previous occurrence
findings-next = Next occurrence
findings-occurrence = { $number } of { $count }
findings-fix = Fix it: { $setting }
findings-break = See it with { $setting }

## Files and long work

status-running = Running the scenario: { $count } events so far.
status-cancelled = The run was cancelled. Edit the scenario to run it again.
status-opening = Opening { $file }.
status-saving = Saving { $file }.
status-seeking = Looking for the next stop.
status-sources = { $count ->
    [0] There was no scenario, trace or source file in that.
    [one] Added 1 source file.
   *[other] Added { $count } source files.
}
status-failed = { $file } was not opened. { $cause }
status-at-line = Line { $line }: { $cause }
status-unreadable = It changed or moved after it was picked, and a browser will not read such a file. If a game is still writing it, stop the game or make a copy, and open that. In Chrome and Edge, Watch follows such a file.
status-edit = Open it in the editor
status-try = Try anyway
status-skip = Skip broken lines
status-not-kept = The browser will not store your draft, so a reload would lose it. Use Save to keep it.

## Gallery

watch = Watch a trace as it is written…
watch-bar = Watched trace
watch-waiting = Waiting for the first event in { $file }.
watch-events = { $count ->
    [one] Watching { $file }: 1 event so far.
   *[other] Watching { $file }: { $count } events so far.
}
watch-first = The trace will show here as soon as the game has written to it.
watch-server-gone = The command that served { $file } has ended, so it is no longer followed. What was read stays here until you reload.
watch-follow = Follow the end
watch-stop = Stop watching
watch-ended = { $file } is no longer watched. { $cause }
watch-unreadable = It has been moved or deleted, or the browser may no longer read it.

gallery = Gallery
gallery-open = Choose another scenario
gallery-sections = Systems
gallery-filter = Search all
gallery-no-match = No entry has that text.
gallery-blank = Start from nothing
gallery-blank-summary = An empty scenario, to fill by typing or with the buttons.
gallery-traces = Sample traces
gallery-traces-summary = Recorded from small real games, as your own would be.
gallery-drafts = Your drafts
gallery-drafts-summary = Scenarios and programs that you edited, kept in this browser.
gallery-draft = { $count } lines, ending: { $last }

## Compare

compare-differences = Differences
compare-no-scenario = Compare runs one scenario twice, and a game's trace has no scenario. Choose one from the gallery.
compare-broken = The scenario has a mistake. Mend it under Debug, then come back.
compare-running = Running B…
compare-aligning = Lining up the two runs…
compare-cancelled = The comparison was cancelled.
compare-again = Compare again
compare-passes = passes
compare-fails = { $count ->
    [0] fails
    [one] 1 finding
   *[other] { $count } findings
}
compare-first-path = The code first takes another path
compare-first-path-never = The code takes the same path in both runs.
compare-first-state = The visible state first differs
compare-first-state-never = The visible state is the same after every command and tick.
compare-where = line { $line }, T{ $tick }
compare-now = At this step
compare-same = Nothing differs.
compare-none = none

## Search

search-title = Search for the smallest failure
search-intro = Search writes scenarios until one gives an error finding, then cuts it down until no single line can go. It knows the system's commands, and nothing about its bugs.
search-settings = What to search
search-system = System
search-seed = Seed
search-start = Start the search
search-stop = Stop
search-result = Result
search-idle = Turn on a bug and start the search. With no bug on, it should find nothing.
search-trying = Tried { $count } scenarios…
search-shrinking = Found a failure. Cutting it down: { $count } lines…
search-stopped = Stopped, with nothing found so far
search-stopped-shrinking = Stopped while cutting down a failure
search-nothing = Nothing found
search-found = Found { $kind } in { $count ->
    [one] 1 line
   *[other] { $count } lines
}
search-shrunk = Cut down from { $from } lines. No single line can go now.
search-minimal = It was found at this length, and no single line can go.
search-open = Open it in the debugger

## Help

help-intro = Tickscope shows what happens when a program keeps a reference after its target is gone.
help-step = Step forward and back. The sentence above the panels says what has just happened.
help-click = Click any life, value, arc or log line to ask why, and to follow it through the code.
help-switch = Flip a switch to turn the bug on or off. Compare shows both runs at once.
help-edit = Edit the scenario, or use the buttons under it. Click a line to run to it.
help-trace = Open a `.jsonl` trace of your own game. It never leaves this machine.
key-step = One event back or forward
key-tick = One tick back or forward
key-over = Over a call, forward or back
key-out = Out of the running call, forward or back
key-ends = To the start or the end
key-play = Play or pause
key-follow = Previous or next step of the followed value
key-continue = Back or on to a breakpoint, or else a finding
key-zoom = Zoom the timeline out or in
key-pan = Pan the timeline
key-whole = The whole run in the timeline, or back to following the cursor
key-walk = Walk the player, in stairs. Its picture shows the other keys
key-run-to-line = Run to this line, in the editor
key-select = Move among lives, arcs and values, and ask about one
key-panel = To the previous or the next panel
key-complete = Completions, in the editor
key-undo = Undo or redo typing, an added line, a move or a switch
key-escape = Leave the editor, or close the answer
key-help = This help
status-saved-out-of-date = { $file } is the last run that worked. It is out of date: the scenario has changed since.
save-no-run = This scenario has not run, so it has no trace.
save-out-of-date = The trace is out of date: it is the last run that worked.
search-seed-wrong = A seed is a whole number, 0 or more.
number-still = { $value } is still in use.
status-passed-over = { $more ->
    [0] { $file } was left out: it is no trace, scenario, lesson or source file.
   *[other] { $file } and { $more } more were left out: they are no traces, scenarios, lessons or source files.
}
status-several = { $count } of these files can be opened, one at a time.
status-choose = Open another
draft-delete = Delete
draft-delete-named = Delete the draft { $title }
draft-restore = Restore
draft-restore-named = Restore the draft { $title }
more = More
language-not-loaded = Korean could not be loaded. Check the connection, and try again.
rest-loading = Loading the rest of Tickscope…
rest-not-loaded = The rest of Tickscope could not be loaded. Check the connection and try again, or reload the page.
