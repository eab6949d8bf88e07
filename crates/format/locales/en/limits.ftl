## Limits

limit-scenario-bytes = The scenario is longer than the limit of 1 MB.
limit-repeat-depth = `repeat` is nested deeper than the limit of 16.
limit-scenario-work = The scenario passes the limit of 10 million commands, ticks and `repeat` rounds.
limit-scenario-effort = The run passes the limit of 500 million looks at an entity or a pending item.
limit-memory = The recording is too large for the limit on memory, which is 2 GB or as much as there is.
limit-events = The recording passes the limit of 20 million events.
limit-streamed-events = The trace passes the limit of 2 billion events.
limit-link-bytes = Its content is larger than the limit of 1 MB.
limit-slots = That is more than the limit of 1 million slots.
limit-event-bytes = This event is longer than the limit of 1 MB.
limit-journal-row = This row of the journal is longer than the limit of 8 MB.
limit-json-depth = This event's JSON is nested deeper than the limit of 64.
limit-call-depth = Calls are nested deeper than the limit of 1,024. Does every `call` have its `return`?
limit-trace-bytes = The trace is larger than the limit of 2 GB.

limit-lesson-bytes = The lesson is longer than the limit of 1 MB.
limit-lesson-pages = The lesson has more than the limit of 100 pages.
limit-lesson-events = The run passes a lesson's limit of 200,000 events, or takes as much time or memory.
limit-lesson-total = The runs of the pages up to here pass a lesson's limit of 2 million events in all.
limit-program-bytes = The source files and frames in the trace pass the limit of 256 MB.
