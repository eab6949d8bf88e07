"""Records a Python game that nobody has annotated.

`start` and `loading` get between Python and the game's files. `rewrite` adds calls of `hooks` to their syntax trees.
The hooks keep `lives` and `holds` up to date, and `touches` reports each use of the dead, with the reference that
`provenance` says it came through. Everything is read with `peek`, which runs none of the game's code.
"""
