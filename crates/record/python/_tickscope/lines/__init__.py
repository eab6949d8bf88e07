"""Records every line and variable of a program, for `tickscope record --lines`.

`tracer` hears of each line from `sys.settrace`. `heap` keeps a copy of what the trace has said, in `boxes`, and writes
the differences to `journal`. To know where to look, and where each value came from, the statement that ran is replayed
on that copy: `replay` has the state, and `statements`, `expressions`, `calls` and `library` have the rules.
"""
