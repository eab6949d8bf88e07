## Turns a store into holds.

const Model = preload("model.gd")
const Trace = preload("trace.gd")
const Lives = preload("lives.gd")
const Holds = preload("holds.gd")
const Calls = preload("calls.gd")
const Classes = preload("classes.gd")
const Contents = preload("contents.gd")

## A list that is emptied or replaced on so many ticks in a row is taken to be filled afresh on each.
const REFILLS := 10
const MOST_KEPT := 64

var _trace: Trace
var _lives: Lives
var _holds: Holds
var _calls: Calls
var _classes: Classes
var _muted: Dictionary


func _init(
	trace: Trace, lives: Lives, holds: Holds, calls: Calls, classes: Classes, muted: Dictionary
) -> void:
	_trace = trace
	_lives = lives
	_holds = holds
	_calls = calls
	_classes = classes
	_muted = muted


## All of a field has been set. What was there before keeps its hold, even in a new list.
func store(owner: Object, value: Variant, origin: Model.Hold, site: Model.Site) -> void:
	var found := []
	Contents.collect(value, null, null, found)
	var field := _field(owner, site, not found.is_empty())
	if not field:
		return
	field.kept = null if owner else value
	if typeof(value) >= TYPE_DICTIONARY:
		_count_refill(field, site, found.is_empty())
	var earlier := {}
	for hold in field.holds:
		earlier.get_or_add(hold.entity, []).append(hold)
	for place: Array in found:
		var entity := _meet(place[0], owner, site)
		var kept: Model.Hold = earlier[entity].back() if earlier.get(entity) else null
		# A stale one goes on only in a list, which may have been filtered, or if it is copied.
		if kept and (not kept.is_stale() or kept == origin or "copies" in site.traits):
			earlier[entity].pop_back()
			kept.carrier = place[1]
			kept.key = place[2]
			kept.depth = place[3]
		elif entity:
			_hold(entity, field, place, origin, site)
	for left: Array in earlier.values():
		left.map(_holds.drop)


## `item` has been put under `key` in `container`, which is the field's value or is inside that.
func put(owner: Object, container: Variant, entry: Array, origin: Model.Hold, site: Model.Site) -> void:
	var field := _field(owner, site, false)
	if field and field.times_emptied > REFILLS:
		_muted[site.index] = true
		return
	var carrier: Variant = container if "inner" in site.traits else null
	var key: Variant = Contents.key_for(entry[0])
	var found := [[entry[0], carrier, key, 1]] if typeof(entry[0]) == TYPE_OBJECT else []
	Contents.collect(entry[1], carrier, key, found, 1)
	for place: Array in found:
		var entity := _meet(place[0], owner, site)
		if not entity:
			continue
		field = field if field else _field(owner, site, true)
		if not owner and carrier == null:
			field.kept = container
		if not _renews(entity, field, place, origin):
			_hold(entity, field, place, origin, site)


func clear(owner: Object, site: Model.Site) -> void:
	var field := _field(owner, site, false)
	if field:
		_count_refill(field, site, true)
		if "inner" not in site.traits:
			field.holds.duplicate().map(_holds.drop)


## For a variable that a lambda, a bound call or an `await` keeps. Of a list, it takes the first objects.
func keep_all(value: Variant, origin: Model.Hold, site: Model.Site) -> Array:
	var found := []
	Contents.collect(value.slice(0, MOST_KEPT) if typeof(value) == TYPE_ARRAY else value, null, null, found)
	var holds := []
	for place: Array in found.slice(0, MOST_KEPT):
		var hold := _keep(place[0], origin, site)
		if hold:
			holds.append(hold)
	return holds


func _keep(value: Variant, origin: Model.Hold, site: Model.Site) -> Model.Hold:
	var is_self := "self" in site.traits
	var entity := _lives.find(value) if is_self else _lives.meet(value, "in_pool" in site.traits)
	if not entity or (is_self and not entity.is_pooled):
		return null
	if "bound" in site.traits:
		# Nothing tells when a bound call is gone, so each line keeps only its latest.
		entity.holds.filter(func(hold: Model.Hold) -> bool: return hold.site == site).map(_holds.drop)
	var hold := _hold(entity, null, [value, null, null, 0], origin, site)
	if site.set_at and site.set_at != site.line:
		hold.captured = _trace.cite(Trace.stack(), site.set_at)
	return hold


func _field(owner: Object, site: Model.Site, is_wanted: bool) -> Model.Field:
	var owner_id := owner.get_instance_id() if owner else 0
	var field := _holds.find(owner_id, site.name)
	if field or not is_wanted:
		return field
	return _holds.add_field(owner_id, site.name, _classes.title(owner) if owner else site.owner)


func _meet(value: Variant, owner: Object, site: Model.Site) -> Model.Entity:
	return null if is_same(value, owner) else _lives.meet(value, "in_pool" in site.traits)


func _count_refill(field: Model.Field, site: Model.Site, is_empty: bool) -> void:
	var tick := _trace.tick
	if is_empty and field.emptied_at != tick:
		field.times_emptied = field.times_emptied + 1 if tick - field.emptied_at == 1 else 0
		field.emptied_at = tick
	elif not is_empty and field.replaced_at != tick:
		field.times_replaced = field.times_replaced + 1 if tick - field.replaced_at == 1 else 0
		field.replaced_at = tick
		if field.times_replaced > REFILLS:
			_muted[site.index] = true


## Whether a hold stands for this entry already. Those that it must have replaced are dropped.
func _renews(entity: Model.Entity, field: Model.Field, place: Array, origin: Model.Hold) -> bool:
	var alike: Array[Model.Hold] = []
	for hold in entity.holds:
		var is_beside := hold.field == field and is_same(hold.carrier, place[1])
		if is_beside and not hold.has_left and is_same(hold.key, place[2]):
			alike.append(hold)
	if alike.is_empty():
		return false
	var is_keyed := place[2] != null
	if is_keyed and (not alike[0].is_stale() or alike[0] == origin) and not _calls.is_being_born(entity):
		return true
	var others := 0 if is_keyed else _holds.count(alike[0]) - 1
	alike.slice(0, maxi(0, alike.size() - others)).map(_holds.drop)
	return false


func _hold(
	entity: Model.Entity, field: Model.Field, place: Array, origin: Model.Hold, site: Model.Site
) -> Model.Hold:
	var hold := Model.Hold.new()
	var source := origin if origin and origin.entity == entity else null
	hold.entity = entity
	hold.life = source.life if source and source.is_stale() else entity.life
	hold.source = source if source and not source.follows_slot else null
	hold.field = field
	hold.site = site
	hold.carrier = place[1]
	hold.key = place[2]
	hold.depth = place[3] + (Contents.DEEPEST if "inner" in site.traits else 0)
	var is_declared := "declared" in site.traits
	hold.cited = (
		_trace.cite_line(site.file, site.line) if is_declared else _trace.cite(Trace.stack(), site.line)
	)
	hold.knew = "checked" in site.traits or (source != null and source.knew) or _calls.is_killing(entity)
	hold.follows_slot = (
		not hold.life.generation or (entity.is_pooled and field != null and _calls.is_killing(entity))
	)
	_holds.add(hold)
	if not _calls.awaits(hold):
		_holds.announce(hold)
	return hold
