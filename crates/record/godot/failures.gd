extends Logger
## Hears Godot's errors about a freed object, and says which reference it was.
##
## Godot gives only the line. The plan has the names that a value on that line can have come by, and
## those are matched with the holds of the freed. So the living pay nothing.

const Model = preload("model.gd")
const Trace = preload("trace.gd")
const Lives = preload("lives.gd")
const Holds = preload("holds.gd")
const Nodes = preload("nodes.gd")

const OF_THE_FREED: Array[String] = ["previously freed", "freed object", "freed instance"]
## A lambda is given null in place of the freed, and a bound call refuses them.
const PERHAPS_OF_THE_FREED: Array[String] = ["'Nil'", "null instance", "null value", "Object to Object"]
## How often one line is reported for one reference, or with none.
const MOST_REPEATS := 3

var _trace: Trace
var _lives: Lives
var _holds: Holds
var _nodes: Nodes
var _trails: Dictionary
var _repeats := {}


func _init(plan: Dictionary, trace: Trace, lives: Lives, holds: Holds, nodes: Nodes) -> void:
	_trace = trace
	_lives = lives
	_holds = holds
	_nodes = nodes
	_trails = plan.trails


## `is_sure` is false if the text does not say that anything was freed.
func report(text: String, is_sure: bool, is_crash := false) -> void:
	var frames := Trace.stack()
	_nodes.settle(is_sure and is_crash)
	var suspects := _suspects(frames, text, is_sure or is_crash)
	if suspects.is_empty() and is_sure:
		_nodes.settle(true)
		suspects = _suspects(frames, text, true)
	if suspects or is_sure:
		_write(suspects, text, _trace.cite(frames), is_crash)


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_notifies: bool,
	type: int,
	_backtraces: Array[ScriptBacktrace]
) -> void:
	var text := rationale if rationale else code
	if type == ERROR_TYPE_WARNING or OS.get_thread_caller_id() != OS.get_main_thread_id():
		return
	var is_sure := OF_THE_FREED.any(text.contains)
	if is_sure or PERHAPS_OF_THE_FREED.any(text.contains):
		report(text.trim_suffix("."), is_sure)


## The holds that fit equally well, of the innermost frame that has any.
func _suspects(frames: Array, text: String, is_sure: bool) -> Array[Model.Hold]:
	var best: Array[Model.Hold] = []
	for frame: Dictionary in frames if frames else [{source = "", line = 0, function = ""}]:
		var trail: Array = _trails.get("%s:%d" % [frame.source, frame.line], [])
		var best_rank := INF
		for entity: Model.Entity in _lives.freed.values():
			for hold in entity.holds:
				var rank := _rank(hold, trail, frame.function, text, is_sure)
				if rank > best_rank or rank == INF or not _was_there(hold):
					continue
				if rank < best_rank:
					best.clear()
				best_rank = rank
				best.append(hold)
		# "^" stands for a parameter, which the caller's line may explain.
		if best or "^" not in trail:
			break
	return best


## Its place in the trail, which has what the line follows before what it only mentions.
func _rank(hold: Model.Hold, trail: Array, function: String, text: String, is_sure: bool) -> float:
	if "bound" in hold.site.traits:
		var is_refused := "Object to Object" in text and hold.site.owner in text
		return 0.5 if is_refused or (is_sure and hold.site.owner == function and "^" in trail) else INF
	var is_callable := typeof(hold.carrier) == TYPE_CALLABLE and "null instance" in text
	if hold.field and not is_sure and not is_callable:
		return INF
	var name := hold.field.name if hold.field else "%s@%d" % [hold.site.name, hold.site.line]
	return trail.find(name) if name in trail else INF


## An entry may have been taken out of its list just before.
func _was_there(hold: Model.Hold) -> bool:
	return hold.field == null or _holds.look_at(hold) or hold.failed_at == Model.NEVER


func _write(suspects: Array[Model.Hold], text: String, cited: String, is_crash: bool) -> void:
	var present := suspects.filter(func(hold: Model.Hold) -> bool: return not hold.has_left)
	var likely: Array = present if present else suspects
	var hold: Model.Hold = null
	# Each of several that fit is likely to fail in its turn.
	for other: Model.Hold in likely:
		if not hold or other.failed_at < hold.failed_at:
			hold = other
	var key := [cited, hold.get_instance_id() if hold else 0]
	_repeats[key] = _repeats.get(key, 0) + 1
	if hold:
		hold.failed_at = _trace.tick
	if _repeats[key] > MOST_REPEATS:
		return
	var is_guess := (
		is_crash or likely.any(func(other: Model.Hold) -> bool: return other.entity != hold.entity)
	)
	var named := hold.citable() if hold else null
	_trace.flush()
	var fields := ',"ref":%d' % named.number if named and named.number else ""
	fields += "," + hold.life.id_fields if hold and hold.life.generation else ""
	fields += ',"inferred":true' if is_guess else ""
	_trace.add('{"ev":"use"%s,"outcome":"failed","detail":%s%s}\n' % [fields, JSON.stringify(text), cited])
	_trace.flush()
