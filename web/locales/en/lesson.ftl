## The list of lessons

view-lessons = Lessons
course-title = Learn to trace code
course-lead = Don't read files from top to bottom. Find the entry point, find who owns the state, and follow one value. In each lesson you predict what the program will do, and then watch it.
course-start = Start here
course-done = Done
course-part-done = { $done } of { $pages } pages
course-minutes = { $count } min
course-practice = Practice
course-practice-summary = Endless new questions about the arena.
course-practice-lead = A new fight, paused at the marked line. Read its switches first.
course-solved = { $count } solved
course-teachers = Each lesson also has Projector, Worksheet and Assign.
course-failed = The lesson cannot be opened. { $cause }
course-failed-at = The lesson cannot be opened. Line { $line }: { $cause }
course-own = Opened from a file or a link
course-superseded = Earlier versions ({ $count })
course-built-in = The course
course-projecting = Projector mode is on. Lessons open unanswered, and your own progress does not change.
course-projector-off = Turn it off

## Resetting and removing

course-reset = Reset
course-reset-question = Reset this lesson?
course-reset-loss = Its ticks and your answers will be erased from this browser.
course-reset-projected = The class's answers will be cleared. Your own progress stays.
course-remove = Remove
course-remove-question = Remove this lesson?
course-remove-loss = It will leave this list, with its ticks and your answers. You will need its file or its link to open it again.
course-keep = Cancel

## A lesson

course-all = All lessons
course-pages = Pages
course-page = Page { $number }
course-page-done = Page { $number }, done
course-question-number = Question { $seed }
course-seed = Case { $seed }
course-new-case = New case
course-projector = Projector
course-projector-help = Large type for a class. Questions start unanswered, and your own progress does not change
course-worksheet = Worksheet
course-back = Previous
course-next = Next
course-skip = Skip
course-finish = Finish
course-another = Another question
course-check = Check
course-hint = Hint ({ $count } left)
course-hint-number = Hint { $number }
course-start-over = Start over
course-tell = Show the answer
course-again = Try it again
course-right = Right
course-wrong = Not yet
course-told = The answer
course-your-answer = Your answer
course-how-order = Press them from first to last. Press one again to take it back.
course-how-line = Click the line in the Source panel.
course-how-edit = Type in the Scenario panel, or use the buttons under it. Then press Check.
course-how-switch = The switches are at the top of the Scenario panel. Set them, then press Check.
course-how-sink = Use the buttons at the top of the Trace sink panel. Then press Check.
course-future-hidden = Predict first. You can step back; what lies ahead is hidden until you answer.
course-findings-hidden = Step through the run as you like. Findings are hidden until you answer.
course-hidden = Hidden until you answer.

## The sink

sink = Trace sink
sink-attached = Attached
sink-detached = Detached
sink-heard = What the callback received
sink-calls = Calls: { $calls }. Log lines among them: { $lines }.
sink-readings = What the game computed
sink-hidden = What this run gives is hidden until you answer.

## The worksheet

course-to-lesson = Back to the lesson
course-print = Print
course-with-key = With the key
course-name = Name
course-key = Key
course-paused = Scenario, paused at the marked line
course-with-sink = A sink is attached
course-without-sink = No sink is attached
course-stack = Calls under way: { $calls }

## Lessons on programs

course-loading = Loading the lessons…
course-not-loaded = The lessons could not be loaded. Check the connection, and reload the page.
course-code = Your language
course-final = Your own case
course-final-summary = A program that you have not seen, and a report. Find the line, and fix it.
course-for-teachers = For teachers
course-systems = More: lessons on the built-in systems, which show Rust
course-arena-practice = Arena practice
course-reset-assigned = Your answers will be erased, as for the next pupil at this computer. The hand-in counts each reset.
course-not-counted = The answer was shown, so this does not count as solved.
course-tests-pass = With this edit, every hidden test passes.
course-how-stop = In Source, click a line's number to set the breakpoint. To breakpoint tries it.
course-how-write = Change the program in Source. Check runs it, and then the hidden tests.
course-how-choose = Choose one edit. Each was really run, with hidden tests.
course-run = Run and step
course-run-help = Steps through your version, with no tests.
course-line = line { $line }
course-question = Question { $number }
course-line-number = The line's number
course-key-reveals = Questions that you have not solved then count as shown.
course-pause = { $count ->
    [0] Line { $line } is about to run, for the first time.
    [one] Line { $line } has run once, and is about to run again.
   *[other] Line { $line } has run { $count } times, and is about to run again.
}
