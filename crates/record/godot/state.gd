## What every rewritten script has as constants, since those are the quickest to reach.

const Recorder = preload("recorder.gd")

## By hash, the entities that are dead or that a stale reference still reaches.
static var suspects := {}
static var recorder := Recorder.new(suspects)
