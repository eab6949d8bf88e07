## The records that the recorder's parts share.

const NEVER := -1000


## A place in a rewritten script, which knows it by its index.
class Site:
	var index := 0
	var file := ""
	var line := 0
	## The field, variable or option that it is about.
	var name := ""
	## The class that declares the field; or the function that a variable or a result is of.
	var owner := ""
	var traits: Array = []
	## The field that a lambda or a bound call is put into.
	var kept_in := ""
	## The line that set a variable which an `await` keeps, if only one can have.
	var set_at := 0
	var harmless := 0


## An object, which in a pool has one life after another.
class Entity:
	var id := 0
	var key := 0
	var number := 0
	## A node, even once it is freed. An object that is counted must not be kept alive, and has none.
	var node: Variant
	var life := Life.new()
	var holds: Array[Hold] = []
	## The names of the fields that have it for an earlier life.
	var stale_in := {}
	var is_pooled := false
	var is_freed := false
	## Where it, or a node above it, was asked to be freed.
	var cause := ""

	func object() -> Variant:
		return node if typeof(node) == TYPE_OBJECT else instance_from_id(id)


class Life:
	## As they are written in an event. An object that its pool has not yet handed out has none.
	var id_fields := ""
	var generation := 0
	var label := ""
	var died_at := NEVER
	var resumed_at := NEVER
	## The touches that have been reported, so that a bug in a loop does not fill the disk.
	var told := {}


class Field:
	## 0 for a static one, whose latest value is `kept`.
	var owner_id := 0
	var kept: Variant
	var name := ""
	var title := ""
	var holds: Array[Hold] = []
	var emptied_at := NEVER
	var replaced_at := NEVER
	## For how many ticks in a row it has been emptied, and given a new list.
	var times_emptied := 0
	var times_replaced := 0

	func value() -> Variant:
		if owner_id == 0:
			return kept
		var owner := instance_from_id(owner_id)
		return owner.get(name) if owner else null


class Hold:
	var entity: Entity
	var life: Life
	var site: Site
	var cited := ""
	## Where the variable was set, if that is not where it came to be kept.
	var captured := ""
	## None for a variable that a lambda, a bound call or an `await` keeps.
	var field: Field
	## The entry or inner list that it is in, if it is not right in the field.
	var carrier: Variant
	var key: Variant
	## How far down in the field the carrier may be.
	var depth := 0
	## The stale reference that it is a copy of.
	var source: Hold
	## It is meant for whoever the object is, as the entries of a pool's own lists are.
	var follows_slot := false
	## It was made as the object was first handed out.
	var is_original := false
	## It was stored on purpose, by code that knew of the death.
	var knew := false
	var has_left := false
	var is_waiting := false
	## A touch names it, so it is written even if it does not last.
	var is_needed := false
	var failed_at := NEVER
	## From when it is written.
	var number := 0

	func is_stale() -> bool:
		return life != entity.life and not follows_slot

	## Itself or the nearest original that is in the trace, or can be made to be.
	func citable() -> Hold:
		var hold := self
		while hold and not hold.number and not hold.is_waiting:
			hold = hold.source
		if hold:
			hold.is_needed = true
		return hold


## Lives in a variable of the game's, and tells when that is gone.
class Token:
	var held: Variant
	var on_end: Callable

	func _notification(what: int) -> void:
		if what == NOTIFICATION_PREDELETE and on_end.is_valid():
			on_end.call(held)
