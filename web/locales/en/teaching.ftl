## Assigning

assign = Assign
assign-link = Assignment link
assign-link-copy = Copy link
assign-link-help = It has no key, and never shows an answer. Each pupil saves a hand-in file and sends it to you.
assign-scorm = For a learning system
assign-scorm-save = Save a SCORM 1.2 zip
assign-scorm-help = It needs no other server, and reports the share of first answers that are right.
assign-scorm-needs-site = This single file cannot make one. Use the site.
assign-packing = Packing…
assign-packed = Saved
assign-not-packed = The site's files did not load.

## Handing in

hand-in = Hand in
hand-in-standing = You have answered { $tried } of { $questions } questions, and solved { $solved }.
hand-in-help = The file has your name, your case, your first and last answers, and how many tries and hints you took. Send it to your teacher.
hand-in-reported = Your score goes to your learning system after each answer, so you can close this. Save a file only if your teacher asks for one.
hand-in-save = Save the file
hand-in-saved = Saved as { $file }

## Marking

marks = Mark hand-ins
marks-add = Add files…
marks-clear = Clear
marks-csv = Save as CSV
marks-drop = Drop your class's hand-in files here
marks-how = To get them, open a lesson, press Assign, and send the link. Each file is marked afresh from its answers, and none leaves this computer.
marks-not-proctoring = This is not proctoring. A pupil can get help, try a lesson elsewhere first, or edit the file.
marks-not-kept = The table is gone after a reload, so save it as CSV.
marks-python = Fixes in Python are marked by running them, in a sandbox. Programs to run: { $count }.
marks-no-python = This single file cannot run Python, so fixes in Python stay unmarked: { $count }. Use the site.
marks-run = Run them
marks-running = Running the pupils' programs: { $done } of { $count }.
marks-count = Hand-ins: { $count }
marks-question = Q{ $number }
marks-solved = Solved
marks-hints = Hints
marks-notes = Notes
marks-restarts = Resets: { $count }
marks-legend = ×3: three tries
marks-first-answer = First answer: { $answer }
mark-first = Right at first
mark-later = Right later
mark-wrong = Wrong
mark-blank = No answer
mark-unmarked = Not run

## Building

build = Build a lesson
build-on-this = Build a lesson on this program
build-editor = Lesson text
build-preview = Preview
build-no-preview = The page that you are writing shows here, once the lesson plays.
build-plays = The lesson plays, and each question has its answer.
build-unrecorded = Its Python has not been run yet.
build-record = Run it
build-save = Save the file
build-try = Open as a lesson
build-drafts = Drafts
build-new = New, from the example
build-drafts-help = Open… edits a lesson file. In Code, More starts a lesson on the open program.
build-guide = Guide
build-guide-page = Begins a page, with Markdown and one question
build-guide-at = Pauses there; also after, call, return and end
build-guide-value = Predict a variable, such as hero.hp
build-guide-line = Predict the next line
build-guide-writer = Find the line that last wrote it
build-guide-stop = Set a breakpoint that first stops there
build-guide-guilty = Pick the line that has this text
build-guide-fix = Fix the program until its tests pass
build-guide-hint = Text for a question, before and after its answer
build-guide-program = A block of python or csharp follows
build-guide-edit = A diff to offer; a hidden test, with what it claims
