reconnect-title = Reconnect
reconnect-summary = Late input from an old connection reaches the new one.

reconnect-switch-check-generation = Whether the server tests which connection a packet or a close was sent on.
reconnect-switch-session = Whether a player's place in the match outlives the connection.
reconnect-switch-resync = What a returning client is sent: its whole view, or the changes since the last update that was sent.
reconnect-switch-handshake-input = What becomes of input that arrives before the client has acknowledged its snapshot.
reconnect-switch-grant = Whether a resume grant is tested against the connection generation, which lets it work only once.
reconnect-switch-deadline-clock = Whose clock measures the grace.
reconnect-switch-restart = Whether sessions and their deadlines survive a restart of the server.
reconnect-switch-on-expiry = What the game does with a player who is not back by the deadline.
reconnect-switch-grace = How many ticks a disconnected player has to come back.

reconnect-command-join = Seat a player, with a session and a first connection
reconnect-command-input = Send one step to the server
reconnect-command-drop = Lose the connection; the server hears of it later
reconnect-command-resume = Ask for a new connection to the same session
reconnect-command-grant = Issue a resume grant, and keep it under a name
reconnect-command-replay = Let a stranger send a copy of a grant
reconnect-command-lag = Set how many ticks a player's packets take
reconnect-command-clock = Set the speed of a client's clock
reconnect-command-notify = Send a reliable event to a player
reconnect-command-spawn = Put a monster in the world
reconnect-command-hit = Take HP from a player or a monster
reconnect-command-despawn = Remove a monster
reconnect-command-restart = Stop the server for some ticks
