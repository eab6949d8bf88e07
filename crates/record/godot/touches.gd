## Reports a touch of the dead, or of a pooled object through a reference from an earlier life.
##
## In a pool the stale and the fresh reference are one object, and only the hold that it was loaded
## from tells them apart. Whether the facts excuse a touch is for the judge to say.

const Model = preload("model.gd")
const Trace = preload("trace.gd")
const Lives = preload("lives.gd")
const Holds = preload("holds.gd")
const Contents = preload("contents.gd")

## Once a place has given this many that only feed a test or come in the tick of a death, it gives no more.
const MOST_HARMLESS := 20

var _trace: Trace
var _lives: Lives
var _holds: Holds
## By entity, the latest call that was given it, and the latest return of it: [origin, site, depth].
var _passed := {}
var _returned := {}


func _init(trace: Trace, lives: Lives, holds: Holds) -> void:
	_trace = trace
	_lives = lives
	_holds = holds


func touch(entity: Model.Entity, origin: Model.Hold, site: Model.Site) -> void:
	var hold := origin if origin and origin.entity == entity else null
	var life := entity.life
	var is_stale := hold != null and hold.is_stale()
	var is_dead := life.died_at != Model.NEVER
	# Making a new life out of a dead one is a pool's job. And the dead may finish what they began.
	if not is_stale and (not is_dead or _lives.is_birth_open or "self" in site.traits):
		return
	var is_tested := "tested" in site.traits
	var is_harmless := is_tested or (not is_stale and life.died_at == _trace.tick)
	var key := [site.get_instance_id(), hold.get_instance_id() if hold else 0, is_harmless]
	if key in life.told or (is_harmless and site.harmless >= MOST_HARMLESS):
		return
	life.told[key] = true
	site.harmless += int(is_harmless)
	var is_checked := "checked" in site.traits or (hold != null and hold.knew)
	var facts := _trace.cite(Trace.stack(), site.line) + (',"tested":true' if is_tested else "")
	var named := hold.citable() if hold else null
	var meant := hold.life if is_stale and not named else life
	_trace.add(_use_line.bind(named, meant, is_checked and not is_stale, facts))


## The hold that a value came from. `where` has its owner, its container and its key, as far as known.
func origin(entity: Model.Entity, where: Array, site: Model.Site) -> Model.Hold:
	var is_by_name := typeof(where[0]) < TYPE_DICTIONARY and typeof(where[1]) < TYPE_DICTIONARY
	if is_by_name and entity.life.died_at == Model.NEVER and site.name not in entity.stale_in:
		return null
	var owner_id: int = where[0].get_instance_id() if is_instance_valid(where[0]) else 0
	var container: Variant = where[0] if typeof(where[0]) >= TYPE_DICTIONARY else where[1]
	var key: Variant = site.name if typeof(where[0]) >= TYPE_DICTIONARY else Contents.key_for(where[2])
	container = container if typeof(container) >= TYPE_DICTIONARY else null
	var best: Model.Hold = null
	var best_rank := -1
	for hold in entity.holds:
		var is_inside := container != null and is_same(hold.carrier, container)
		if not is_inside and not _is_in(hold, owner_id, container, site):
			continue
		var is_visited := "walks" in site.traits and hold.is_stale() and _holds.count(hold) > 1
		var rank := 8 * int(is_inside) + 4 * int(key != null and is_same(hold.key, key))
		rank += 2 * int(not hold.has_left) + int(is_visited)
		if rank >= best_rank:
			best = hold
			best_rank = rank
	return best


func hand_in(entity: Model.Entity, hold: Model.Hold, site: Model.Site) -> void:
	var frames := Trace.stack()
	_passed.get_or_add(entity, {})[frames.size()] = [hold, site, frames[0].line]


func argument(entity: Model.Entity, site: Model.Site) -> Model.Hold:
	var frames := Trace.stack()
	var passed: Array = _passed.get(entity, {}).get(frames.size() - 1, [])
	if passed and passed[1].file == frames[1].source and passed[2] == frames[1].line:
		return passed[0]
	for hold in entity.holds:
		if "bound" in hold.site.traits and hold.site.owner == site.owner:
			_holds.drop(hold)
			return hold
	return null


func hand_back(entity: Model.Entity, hold: Model.Hold, site: Model.Site) -> void:
	_returned[entity] = [hold, site.owner]


func result(entity: Model.Entity, site: Model.Site) -> Model.Hold:
	var returned: Array = _returned.get(entity, [])
	_returned.erase(entity)
	return returned[0] if returned and returned[1] == site.owner else null


func end_tick() -> void:
	_passed.clear()
	_returned.clear()


func _is_in(hold: Model.Hold, owner_id: int, container: Variant, site: Model.Site) -> bool:
	if not hold.field:
		return false
	if hold.field.owner_id == owner_id and hold.field.name == site.name:
		return true
	return container != null and hold.carrier == null and is_same(hold.field.value(), container)


func _use_line(named: Model.Hold, life: Model.Life, is_checked: bool, facts: String) -> String:
	var reference := '"ref":%d,' % named.number if named and named.number else ""
	var checked := ',"checked":true' if is_checked or life.resumed_at == _trace.tick else ""
	return '{"ev":"use",%s%s%s%s}\n' % [reference, life.id_fields, checked, facts]
