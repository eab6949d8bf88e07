events-title = Events
events-summary = An event is lost, repeated or late because of where it is kept.

events-switch-clear-buffer = Whether a hit buffer is cleared once its hits have been summed.
events-switch-deaths = Where a death event goes: the world's queue, or a buffer on the entity that died.
events-switch-drain-queue = Whether the bridge takes the events out of the death queue.
events-switch-death-position = What a death event carries: a copy of the position, or a reference to the entity.
events-switch-hit-source = What a hit carries: a copy of the attacker's position, or a reference to the attacker.
events-switch-bridge = When the bridge runs: always after the simulation, or before or after it by chance.
events-switch-complete-writers = Whether the damage system waits for the parallel writers before it reads.
events-switch-knockback = Which hits push: the strongest once, or each in buffer order.

events-command-player = Spawn the player, whose hits come through parallel writers
events-command-spawn = Spawn one enemy
events-command-crowd = Spawn many enemies under one name
events-command-attack = Launch a hit from each attacker
events-command-kill = Mark entities as dead
events-command-move = Put an entity somewhere else
events-command-counter = Set the death counter
