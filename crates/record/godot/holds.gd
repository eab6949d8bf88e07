## Where each entity is stored, and for which of its lives.
##
## Stores are heard of, and most removals are not, so a few holds are looked at again in each tick.
## A hold that does not outlast its tick is never written.

const Model = preload("model.gd")
const Trace = preload("trace.gd")
const Lives = preload("lives.gd")
const Contents = preload("contents.gd")

const LOOKS_PER_TICK := 12

## By the instance id of their owner, and then by name.
var owners := {}

var _trace: Trace
var _lives: Lives
var _unseen: Array[Model.Hold] = []
var _seen: Array[Model.Hold] = []
var _leaving: Array[Model.Hold] = []
var _written := 0


func _init(trace: Trace, lives: Lives) -> void:
	_trace = trace
	_lives = lives


func find(owner_id: int, name: String) -> Model.Field:
	return owners[owner_id].get(name) if owner_id in owners else null


func add_field(owner_id: int, name: String, title: String) -> Model.Field:
	var field := Model.Field.new()
	field.owner_id = owner_id
	field.name = name
	field.title = "%s.%s" % [title, name]
	owners.get_or_add(owner_id, {})[name] = field
	return field


func add(hold: Model.Hold) -> void:
	hold.entity.holds.append(hold)
	if hold.field:
		hold.field.holds.append(hold)
		_seen.append(hold)
	if hold.is_stale():
		_lives.reconsider(hold.entity)


## Has it written at the end of the tick, if it is still there.
func announce(hold: Model.Hold) -> void:
	var is_of_the_dead := hold.life.died_at != Model.NEVER and not hold.follows_slot
	if hold.life.generation and not (is_of_the_dead and (hold.knew or not hold.field)):
		hold.is_waiting = true
		_trace.add(_line.bind(hold))


## Until the tick ends it still tells where a value came from, as in `next = queue.pop_front()`.
func drop(hold: Model.Hold) -> void:
	if hold.has_left:
		return
	hold.has_left = true
	_leaving.append(hold)
	if hold.field:
		hold.field.holds.erase(hold)


func drop_all(holds: Array) -> void:
	holds.map(drop)


## Drops it if it is no longer there, and says whether it is.
func look_at(hold: Model.Hold) -> bool:
	if hold.field and not hold.has_left and not count(hold):
		drop(hold)
	return not hold.has_left


## How often its entity is in the list that it is in.
func count(hold: Model.Hold) -> int:
	var whole: Variant = hold.field.value()
	if hold.carrier == null:
		return Contents.count(whole, hold.entity.object())
	if not Contents.reaches(whole, hold.carrier, hold.depth):
		return 0
	return Contents.count(hold.carrier, hold.entity.object())


func end_tick() -> void:
	if _unseen.is_empty():
		_unseen = _seen
		_seen = []
	# A share of all, so that the looks keep up with any rate of storing.
	var looks := LOOKS_PER_TICK + (_unseen.size() >> 8)
	while looks > 0 and _unseen:
		var hold: Model.Hold = _unseen.pop_back()
		looks -= 0 if hold.has_left else _cost_of_look(hold)
		if look_at(hold):
			_seen.append(hold)
	for hold in _leaving:
		_forget(hold)
	_leaving.clear()


## The records refer to each other in rings, which Godot would report as leaks.
func clear() -> void:
	for hold: Model.Hold in _unseen + _seen + _leaving:
		hold.entity.holds.clear()
		if hold.field:
			hold.field.holds.clear()


## A look into a long list counts as several.
func _cost_of_look(hold: Model.Hold) -> int:
	var whole: Variant = hold.field.value()
	return 1 + mini(3, whole.size() >> 4) if typeof(whole) in [TYPE_ARRAY, TYPE_DICTIONARY] else 1


func _forget(hold: Model.Hold) -> void:
	hold.entity.holds.erase(hold)
	hold.carrier = null
	if hold.life != hold.entity.life or hold.entity.is_freed:
		_lives.reconsider(hold.entity)
	if hold.number or hold.is_needed:
		_trace.add(_release_line.bind(hold))
	if hold.field and hold.field.owner_id and not is_instance_id_valid(hold.field.owner_id):
		owners.erase(hold.field.owner_id)


func _release_line(hold: Model.Hold) -> String:
	return '{"ev":"release","ref":%d}\n' % hold.number if hold.number else ""


func _line(hold: Model.Hold) -> String:
	hold.is_waiting = false
	var is_of_the_dead := hold.life.died_at != Model.NEVER and hold.field != null
	if not hold.is_needed and (hold.has_left or (is_of_the_dead and not count(hold))):
		return ""
	var source := hold.source
	while source and not source.number:
		source = source.source
	_written += 1
	hold.number = _written
	var target := '"from":%d' % source.number if source else hold.life.id_fields
	var label := JSON.stringify(hold.field.name if hold.field else hold.site.name)
	if not hold.captured:
		return _hold_line(hold, target, label)
	var capture := '{"ev":"hold","ref":"capture",%s,"label":%s%s}\n' % [target, label, hold.captured]
	return capture + _hold_line(hold, '"from":"capture"', label) + '{"ev":"release","ref":"capture"}\n'


func _hold_line(hold: Model.Hold, target: String, label: String) -> String:
	var site := hold.site
	var place := hold.field.title if hold.field else site.kept_in
	place = place if place else "%s.%s" % [site.owner, site.name]
	var slot := ',"follows":"slot"' if hold.follows_slot else ""
	var fields := [hold.number, target, JSON.stringify(place), label, slot, hold.cited]
	return '{"ev":"hold","ref":%d,%s,"in":%s,"label":%s%s%s}\n' % fields
