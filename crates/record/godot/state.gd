## What every rewritten script has as constants, since those are the quickest to reach.
##
## Godot makes one constant of any that are equal in a function, so each dictionary starts with its own name.

const Recorder = preload("recorder.gd")

## By hash, the entities that are dead or that a stale reference still reaches.
static var suspects := {tickscope_suspects = true}
## The indices of the sites that fill a list afresh on each tick, and are no longer watched.
static var muted := {tickscope_muted = true}
static var recorder := Recorder.new(suspects, muted)
