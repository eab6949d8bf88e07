## Mistakes in a lesson that has programs

lesson-later-directive = { $found } needs the first line `@lesson 2`.
lesson-no-block = This needs a block of code with { $marks } after its three backticks.
lesson-no-claim = A test needs a sentence that says what must hold. A learner who fails it is shown that.
lesson-same-name = The name { $name } is taken already.
lesson-edit-line = Each line of an edit begins with `-`, `+` or a space.
lesson-edit-fits = { $count ->
    [0] The program does not have these lines, in this order, after the edit's earlier ones.
   *[other] These lines fit the program in { $count } places. Add a line above or below them, with a space before it.
}
lesson-program-panels = A page on a program can show source, variables, flow and output. Name them with `@show`.
lesson-scenario-panels = A page on a scenario has no variables and no output. Name its panels with `@show`.
lesson-not-for-programs = This kind of question is for scenarios. A program has value, count calls, count logs, result, line, writer, stop, guilty, fix and choice.
lesson-only-for-programs = This kind of question needs a `@program`.
lesson-no-variable = The program has no { $path } at that moment.
lesson-not-in-program = The program has no { $found }.
lesson-no-stop = No breakpoint has its first stop there: each line that leads up to it runs earlier too. Move `@at` past those runs, and count the moment from the start of the run, as with `#2`.
lesson-lines-with = { $count ->
    [0] No line of the program has this text.
   *[other] { $count } lines of the program have this text. Give more of it.
}
lesson-needs-edits = A fix needs a program as it is written, with an `@edit` and a `@test` after it.
lesson-no-edit-passes = No `@edit` passes every `@test`.
lesson-test-error = No `@edit` passes. Running the tests gives { $error }
lesson-tests-pass = The program passes every `@test` as it is, so there is nothing to fix.
lesson-did-not-start = The program does not start: { $error }
lesson-unrecorded = This { $language } has no recording, or has changed since. Run `tickscope lesson FILE --record`.

## Standard questions

when-line = when line { $line } is next
ask-prints = How many times has the program printed { $what } { $when }?
ask-next-line = Which line runs after line { $line }?
ask-last-writer = Which line last wrote { $what }?
ask-stop = On which line would a breakpoint first stop at the cause?
ask-guilty = Which line is at fault?
ask-repair = Change the program so that the cause is gone.

## Why an answer is wrong

wrong-line-marked = That is the marked line itself. Where does the program go from there?
wrong-line-before = That line has run before, but it is not the one that comes now.
wrong-never-writes = That line has not written this { $what }. Choose it in Variables, and read Why.
wrong-wrote-earlier = That line did write { $what }, but another has written it since.
wrong-never-stops = A breakpoint there never stops: the run does not come to that line from here.
wrong-stops-early = It stops too early, while nothing is going wrong yet. Look for a line that is first reached when it does.
wrong-stops-outside = That line leads to it, through a call. Step in from there, and stop nearer.
wrong-stops-late = It stops too late: by then the harm is done.
wrong-never-runs = That line does not run.
wrong-innocent = That line does its job with what it is given. Where did the wrong value come from?
wrong-breaks = The program now ends with { $error }
wrong-never-ends = The program does not get to its end, so the tests could not run.
wrong-test = A hidden test fails. This must hold:
wrong-test-prints = The program prints { $line }, and a hidden test fails. This must hold:
wrong-test-hidden = The program now prints what it should, but only the symptom is gone. A hidden test fails:
wrong-test-throws = A hidden test ends with { $error } This must hold:

## Hand-ins

marks-damaged = It is cut short or damaged, and is left out. Ask the pupil to save it again.
marks-not-a-hand-in = It is not a hand-in, and is left out.
marks-version = It is in format { $found }, and this Tickscope reads format { $known }. It is left out.
marks-misfit = Its answer for page { $page } does not fit the lesson. It is left out.
marks-no-lesson = It is for the lesson { $title }. Give that lesson's file too, as it was when it was assigned.
marks-unplayable = Its lesson cannot be played. { $cause }
marks-repeated = It is the same as { $other }, and is counted once.
marks-same-name = It has the same name as { $other }, with other answers. Both are in the table.
