reconnect-nobody = Nobody has joined yet.
reconnect-down = server down

reconnect-active = active
reconnect-syncing = syncing
reconnect-disconnected = disconnected
reconnect-expired = expired
reconnect-deleted = deleted
reconnect-state = session { $state }
reconnect-grace = session disconnected, grace until T{ $deadline }
reconnect-seat = seat { $seat }
reconnect-last-input = last input { $input }

reconnect-client = Client
reconnect-server = Server
reconnect-server-columns = Server: connection, session
reconnect-sequence = Packets of { $name }, oldest first
reconnect-client-sends = The client sends { $packet }
reconnect-server-sends = The server sends { $packet }
reconnect-packet-fate = { $packet }: { $fate }
reconnect-refused = refused ({ $reason })
reconnect-broken = Broken: { $rule }
reconnect-now = Now

reconnect-view = View
reconnect-views = { $count ->
    [0] The two views, which agree
    [one] The two views, with 1 difference
   *[other] The two views, with { $count } differences
}
reconnect-hp = { $hp } HP
reconnect-position = x = { $x }
reconnect-unseen = absent
reconnect-more = and { $count } more
reconnect-views-unknown = The client's view cannot be shown without the scenario that made this run.
