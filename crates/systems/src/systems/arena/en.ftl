arena-title = Arena
arena-summary = A delayed hit lands on the next occupant of a slot.

arena-switch-target = What a pending hit stores: a handle, the bare slot, or the bare slot with a sweep at each despawn.
arena-switch-reuse = Which freed slot the next spawn takes.
arena-switch-generation-bits = The width of each slot's generation counter. A narrow one wraps around.
arena-switch-capacity = How many slots there are.

arena-command-spawn = Begin a life in a free slot
arena-command-despawn = End a life and free its slot
arena-command-damage = Schedule a hit that lands later
