## Begins and ends lives, at the flags and the calls that the options name.

const Model = preload("model.gd")
const Trace = preload("trace.gd")
const Lives = preload("lives.gd")
const Holds = preload("holds.gd")
const Classes = preload("classes.gd")

## The options whose function was called with no entity.
var in_vain := {}

var _trace: Trace
var _lives: Lives
var _holds: Holds
var _classes: Classes
var _flags := {}
var _open: Array[Call] = []


class Call:
	var site: Model.Site
	var cited := ""
	var tick := 0
	var is_birth := false
	var victim: Model.Entity
	var origin: Model.Hold
	## If it was given an entity and is a method of another.
	var receiver: Model.Entity
	var result: Variant
	## Holds of an object whose life has not yet begun.
	var awaiting: Array[Model.Hold] = []
	## The entity that a call within it has already given a life.
	var born: Model.Entity


func _init(plan: Dictionary, trace: Trace, lives: Lives, holds: Holds, classes: Classes) -> void:
	_trace = trace
	_lives = lives
	_holds = holds
	_classes = classes
	for name: String in plan.dead + plan.alive:
		_flags[name] = name in plan.dead


## `arguments` end with `self`, and each is followed by its origin.
func enter(arguments: Array, site: Model.Site) -> Call:
	var call := Call.new()
	var frames := Trace.stack()
	call.site = site
	call.tick = _trace.tick
	call.cited = _trace.cite(frames.slice(1) if frames.size() > 1 else frames)
	call.is_birth = "born" in site.traits
	for index in range(0, arguments.size(), 2):
		var entity := _victim(arguments[index])
		if entity and not call.victim:
			call.victim = entity
			call.origin = arguments[index + 1]
		elif entity and index == arguments.size() - 2:
			call.receiver = entity
	_open.append(call)
	_lives.is_birth_open = _birth() != null
	return call


func leave(call: Call) -> void:
	_open.erase(call)
	_lives.is_birth_open = _birth() != null
	if call.is_birth:
		_born(call)
	else:
		_dies(call)
	call.result = null


func flag(object: Variant, site: Model.Site) -> void:
	var entity := _lives.meet(object) if is_instance_valid(object) else null
	var value: Variant = _flag_of(object, site.name) if entity and entity.life.generation else null
	if value is not bool or (value == _flags[site.name]) == (entity.life.died_at != Model.NEVER):
		return
	_lives.matched["--%s %s" % ["dead" if _flags[site.name] else "alive", site.name]] = true
	if value == _flags[site.name]:
		_lives.end(entity, _trace.cite(Trace.stack()))
	elif not entity.is_pooled:
		_lives.resume(entity, _trace.cite(Trace.stack()))


func is_killing(entity: Model.Entity) -> bool:
	for call in _open:
		if call.victim == entity:
			return true
	return false


func is_being_born(entity: Model.Entity) -> bool:
	return _lives.is_birth_open and (not entity.life.generation or entity.life.died_at != Model.NEVER)


## Whether the hold is for a life that the running call of a pool's get is about to begin.
func awaits(hold: Model.Hold) -> bool:
	var birth := _birth() if is_being_born(hold.entity) else null
	if birth:
		birth.awaiting.append(hold)
	return birth != null


## A call from an earlier tick is waiting at an `await`.
func _birth() -> Call:
	for index in range(_open.size() - 1, -1, -1):
		if _open[index].is_birth and _open[index].tick == _trace.tick:
			return _open[index]
	return null


## Any node is an entity, but if an option says which can die, no other is a victim.
func _victim(value: Variant) -> Model.Entity:
	var entity := _lives.meet(value) if is_instance_valid(value) else null
	return entity if entity and _lives.is_mortal(entity) else null


func _flag_of(object: Object, name: String) -> Variant:
	return object.call(name) if object.has_method(name) else object.get(name)


func _dies(call: Call) -> void:
	# One that removes by an id often gives back what it has removed.
	var entity := call.victim if call.victim else _lives.find(call.result)
	# In `die(killer)`, the flag tells which of the two is meant.
	if call.receiver and "sets_flag" in call.site.traits:
		entity = call.receiver
	if not entity:
		in_vain[call.site.name] = true
		return
	_lives.matched[call.site.name] = true
	if not entity.life.generation or entity.is_freed or is_killing(entity):
		return
	var named := call.origin.citable() if call.origin and call.origin.entity == entity else null
	var is_checked := entity.life.died_at != Model.NEVER and "checked" in call.site.traits
	# It gets its number when it is written.
	if named and named.is_waiting:
		_trace.flush()
	var via := ',"via":%d' % named.number if named and named.number else ""
	_lives.end(entity, via + (',"checked":true' if is_checked else "") + call.cited)


func _born(call: Call) -> void:
	var outer := _birth()
	var entity := _pooled(call.result) if is_instance_valid(call.result) else null
	if entity:
		_lives.matched[call.site.name] = true
	if entity and entity != call.born:
		_begin(entity, call, (call.awaiting + outer.awaiting) if outer else call.awaiting)
	if outer:
		outer.born = entity
		outer.awaiting.append_array(call.awaiting)


## A node that was met before its pool was known has had a plain life, which is no death.
func _pooled(object: Object) -> Model.Entity:
	if _classes.title(object) not in _lives.pooled and object.get_script():
		_lives.pooled.append(_classes.title(object))
	var entity := _lives.meet(object, true)
	entity = entity if entity else _lives.register(object)
	if not entity.is_pooled and entity.life.generation:
		_lives.end(entity, ',"end":"collected"')
		for hold in entity.holds:
			hold.follows_slot = true
	entity.is_pooled = true
	return entity


func _begin(entity: Model.Entity, call: Call, awaiting: Array) -> void:
	var own := awaiting.filter(func(hold: Model.Hold) -> bool: return hold.entity == entity)
	var is_first := entity.life.generation == 0
	for hold: Model.Hold in entity.holds.duplicate():
		if hold not in own and not hold.follows_slot and _holds.look_at(hold):
			hold.follows_slot = _goes_with_it(hold, own)
	_lives.begin(entity, call.cited)
	for hold: Model.Hold in own:
		hold.life = entity.life
		hold.source = null
		hold.follows_slot = false
		hold.is_original = is_first
		_holds.announce(hold)
	_lives.reconsider(entity)


## As the pool's list of all its objects does, and a part of the entity that points back at it.
func _goes_with_it(hold: Model.Hold, renewed: Array) -> bool:
	if not hold.field:
		return hold.is_original
	var owner := instance_from_id(hold.field.owner_id) if hold.field.owner_id else null
	if owner is Node and hold.entity.node is Node and hold.entity.node.is_ancestor_of(owner):
		return true
	var is_renewed := renewed.any(func(other: Model.Hold) -> bool: return other.field == hold.field)
	return hold.is_original and not is_renewed
