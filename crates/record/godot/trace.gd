## Writes the trace: events in order, and once each, the frames and source files that they cite.

const DEEPEST_STACK := 64
const SOURCE_PART := 60_000

var tick := 0

## Lines, and callables that give one only when the tick ends, which may then be empty.
var _waiting := []
var _written_tick := 0
var _file: FileAccess
var _embeds_source: bool
var _sources := {}
var _frames := {}
var _citations: Array[String] = [""]


func _init(plan: Dictionary) -> void:
	_file = FileAccess.open(plan.out, FileAccess.WRITE)
	_embeds_source = plan.embeds_source
	var root := ProjectSettings.globalize_path("res://").trim_suffix("/")
	add_object({ev = "trace", version = 2, uses = "dead", title = plan.title, root = root})
	add_object({ev = "declare", touches = true, hold_live = true, pooled = not plan.born.is_empty()})


func add(entry: Variant) -> void:
	if _written_tick != tick:
		write_tick()
	_waiting.append(entry)


func add_object(fields: Dictionary) -> void:
	add(JSON.stringify(fields, "", false) + "\n")


func notice(name: String, text: String) -> void:
	add_object({ev = "notice", name = name, n = 1, line = 0, text = text})


## Ticks in which nothing happened are left out, and the number jumps.
func write_tick() -> void:
	if _written_tick != tick:
		_written_tick = tick
		_waiting.append('{"ev":"tick","n":%d}\n' % tick)


## Godot ends at once on Ctrl+C, so nothing is left in a buffer.
func flush() -> void:
	if _waiting.is_empty() or not _file:
		return
	for entry: Variant in _waiting:
		_file.store_string(entry if entry is String else entry.call())
	_waiting.clear()
	_file.flush()


## The game's frames, the innermost first.
static func stack() -> Array:
	var frames := get_stack()
	var first := 0
	while first < frames.size() and not frames[first].source.begins_with("res://"):
		first += 1
	return frames.slice(first, first + DEEPEST_STACK)


## The `at` and `stack` of an event, as the last fields of a JSON object. `line` is the innermost frame's.
func cite(frames: Array, line := 0) -> String:
	var number := 0
	for index in range(frames.size() - 1, -1, -1):
		var frame: Dictionary = frames[index]
		var key := [number, frame.source, line if line and index == 0 else frame.line, frame.function]
		number = _frames[key] if key in _frames else _define_frame(key)
	return _citations[number]


func cite_line(path: String, line: int) -> String:
	_write_source(path)
	return ',"at":%s' % JSON.stringify("%s:%d" % [path.trim_prefix("res://"), line])


func _define_frame(key: Array) -> int:
	var path: String = key[1]
	if not path.begins_with("res://"):
		return key[0]
	var number := _citations.size()
	var at := cite_line(path, key[2])
	var caller := ',"caller":%d' % key[0] if key[0] else ""
	_frames[key] = number
	_citations.append('%s,"stack":%d' % [at, number])
	add('{"ev":"frame","id":%d,"fn":%s%s%s}\n' % [number, JSON.stringify(key[3]), at, caller])
	return number


func _write_source(path: String) -> void:
	if not _embeds_source or path in _sources or not path.ends_with(".gd"):
		return
	_sources[path] = true
	# By its true path, which the rewritten scripts do not hide.
	var text := FileAccess.get_file_as_string(ProjectSettings.globalize_path(path))
	for start in range(0, text.length(), SOURCE_PART):
		var part := text.substr(start, SOURCE_PART)
		add_object({ev = "source", path = path.trim_prefix("res://"), append = start > 0, text = part})
