## What rewritten scripts call. Each hook takes the index of its site last.
##
## Only the main thread is recorded. A hook that stands after `and` or `or` has to give a value.

const Model = preload("model.gd")
const Trace = preload("trace.gd")
const Classes = preload("classes.gd")
const Lives = preload("lives.gd")
const Nodes = preload("nodes.gd")
const Holds = preload("holds.gd")
const Calls = preload("calls.gd")
const Storing = preload("storing.gd")
const Touches = preload("touches.gd")
const Failures = preload("failures.gd")

## No thread has this id.
const OFF := -1

var _thread := OFF
var _plan: Dictionary
var _sites: Array[Model.Site] = []
## By class, the sites of its variables that the engine or a declaration gives a value.
var _declared := {}
var _suspects: Dictionary
var _muted: Dictionary
var _trace: Trace
var _classes: Classes
var _lives: Lives
var _nodes: Nodes
var _holds: Holds
var _calls: Calls
var _storing: Storing
var _touches: Touches
var _failures: Failures
var _ticks_open := 0


func _init(suspects: Dictionary, muted: Dictionary) -> void:
	_suspects = suspects
	_muted = muted


func start(plan: Dictionary, tree: SceneTree) -> void:
	_plan = plan
	_trace = Trace.new(plan)
	_classes = Classes.new(plan.all_scripts)
	_lives = Lives.new(plan, _trace, _classes, _suspects)
	_nodes = Nodes.new(_trace, _lives)
	_holds = Holds.new(_trace, _lives)
	_calls = Calls.new(plan, _trace, _lives, _holds, _classes)
	_storing = Storing.new(_trace, _lives, _holds, _calls, _classes, _muted)
	_touches = Touches.new(_trace, _lives, _holds)
	_failures = Failures.new(plan, _trace, _lives, _holds, _nodes)
	plan.sites.map(_add_site)
	for what: String in plan.not_recorded:
		_trace.notice("not-recorded", what)
	tree.node_added.connect(_nodes.on_added)
	tree.node_removed.connect(_nodes.on_removed)
	tree.physics_frame.connect(_end_tick if plan.tick else _next_tick)
	OS.add_logger(_failures)
	_thread = OS.get_main_thread_id()
	_trace.flush()


func finish() -> void:
	if _thread == OFF:
		return
	_thread = OFF
	OS.remove_logger(_failures)
	_holds.end_tick()
	_trace.write_tick()
	for option: String in _plan.options.filter(func(own: String) -> bool: return own not in _lives.matched):
		_trace.notice("no-entity" if option in _calls.in_vain else "never-matched", option)
	_trace.flush()
	_suspects.clear()
	_holds.clear()
	for entity: Model.Entity in _lives.entities.values() + _lives.freed.values():
		entity.holds.clear()


## Godot crashes, and prints no error, when typed code calls a method of the freed.
func crash() -> void:
	if OS.get_thread_caller_id() == _thread:
		_failures.report("Godot crashed here", false, true)
		_trace.flush()


func store(owner: Variant, value: Variant, tag: Variant, site: int) -> bool:
	if _is_owner(owner):
		_storing.store(owner, value, _hold_in(tag), _sites[site])
	return true


## `key` is an index or a dictionary's key.
func put(owner: Variant, container: Variant, key: Variant, tag: Variant, site: int) -> bool:
	if not _is_owner(owner):
		return false
	if typeof(container) == TYPE_ARRAY and container and typeof(key) == TYPE_INT:
		_storing.put(owner, container, [null, container[key]], _hold_in(tag), _sites[site])
	elif typeof(container) == TYPE_DICTIONARY and (is_instance_valid(key) or typeof(key) != TYPE_OBJECT):
		_storing.put(owner, container, [key, container.get(key)], _hold_in(tag), _sites[site])
	return true


func clear(owner: Variant, site: int) -> void:
	if _is_owner(owner):
		_storing.clear(owner, _sites[site])


## Gives a token for a lambda or a waiting function to keep, so that the hold ends when that does.
func keep(value: Variant, tag: Variant, site: int) -> Model.Token:
	if tag is Model.Token and tag.held[0].site == _sites[site]:
		return tag
	var holds := _keep(value, tag, site)
	return _token(holds, _holds.drop_all) if holds else null


## Gives the argument back.
func bind(value: Variant, tag: Variant, site: int) -> Variant:
	_keep(value, tag, site)
	return value


func request(node: Variant, site: int) -> Variant:
	if OS.get_thread_caller_id() == _thread:
		_nodes.request(node, "perhaps" not in _sites[site].traits, _sites[site].name == "queue_free")
	return node


func request_group(group: StringName, site: int) -> void:
	if OS.get_thread_caller_id() == _thread:
		Engine.get_main_loop().get_nodes_in_group(group).map(request.bind(site))


## The command line, less what was added at its end to start the recorder.
func own_arguments(all: PackedStringArray) -> PackedStringArray:
	var start := all.find((get_script() as Script).resource_path.get_base_dir() + "/boot.gd")
	return all.slice(0, start - 1) if start > 0 else all


func change_scene() -> void:
	if OS.get_thread_caller_id() == _thread:
		_nodes.change_scene()


func touch(value: Variant, tag: Variant, site: int) -> bool:
	var entity := _suspect(value)
	if entity:
		_touches.touch(entity, _hold_in(tag), _sites[site])
	return true


func origin(value: Variant, where: Array, site: int) -> Model.Hold:
	var entity := _suspect(value)
	return _touches.origin(entity, where, _sites[site]) if entity else null


func hand_in(value: Variant, tag: Variant, site: int) -> bool:
	var entity := _suspect(value)
	if entity:
		_touches.hand_in(entity, _hold_in(tag), _sites[site])
	return true


func argument(value: Variant, site: int) -> Model.Hold:
	var entity := _suspect(value)
	return _touches.argument(entity, _sites[site]) if entity else null


func hand_back(value: Variant, tag: Variant, site: int) -> bool:
	var entity := _suspect(value)
	if entity:
		_touches.hand_back(entity, _hold_in(tag), _sites[site])
	return true


func result(value: Variant, site: int) -> Model.Hold:
	var entity := _suspect(value)
	return _touches.result(entity, _sites[site]) if entity else null


func flag(object: Variant, site: int) -> void:
	if OS.get_thread_caller_id() == _thread:
		_calls.flag(object, _sites[site])


## Gives a token that the function keeps, so that its end is seen however it returns.
func enter(arguments: Array, site: int) -> Model.Token:
	if OS.get_thread_caller_id() != _thread:
		return null
	if "tick" not in _sites[site].traits:
		for index in range(1, arguments.size(), 2):
			arguments[index] = _hold_in(arguments[index])
		return _token(_calls.enter(arguments, _sites[site]), _leave)
	if _ticks_open == 0:
		_lives.matched[_sites[site].name] = true
		_next_tick()
	_ticks_open += 1
	return _token(null, _leave)


## Notes what the function is about to return, and gives it back.
func give(token: Model.Token, value: Variant) -> Variant:
	if token and token.held:
		token.held.result = value
	return value


func _keep(value: Variant, tag: Variant, site: int) -> Array:
	var may_hold := typeof(value) >= TYPE_OBJECT and OS.get_thread_caller_id() == _thread
	return _storing.keep_all(value, _hold_in(tag), _sites[site]) if may_hold else []


func _leave(call: Calls.Call) -> void:
	if not call:
		_ticks_open -= 1
	elif _thread != OFF:
		_calls.leave(call)


func _token(held: Variant, on_end: Callable) -> Model.Token:
	var token := Model.Token.new()
	token.held = held
	token.on_end = on_end
	return token


## A tag is what a script keeps beside a value: the hold that it came from, a token for one, or null.
static func _hold_in(tag: Variant) -> Model.Hold:
	return tag.held[0] if tag is Model.Token else tag


## Null stands for the owner of static variables.
func _is_owner(owner: Variant) -> bool:
	var is_usable := is_instance_valid(owner) or typeof(owner) == TYPE_NIL
	return is_usable and OS.get_thread_caller_id() == _thread


func _suspect(value: Variant) -> Model.Entity:
	var is_object := is_instance_valid(value) and OS.get_thread_caller_id() == _thread
	return _lives.entities.get(value.get_instance_id()) if is_object else null


func _add_site(fields: Dictionary) -> void:
	var site := Model.Site.new()
	for name: String in fields:
		site.set(name, fields[name])
	site.index = _sites.size()
	_sites.append(site)
	if "declared" in site.traits:
		_declared.get_or_add(site.owner, []).append(site)


func _next_tick() -> void:
	_end_tick()
	_trace.tick += 1
	# A function that waits at an `await` is no longer in its tick.
	_lives.is_birth_open = false


func _end_tick() -> void:
	if _thread == OFF:
		return
	for id in _nodes.entered.filter(is_instance_id_valid):
		_store_declared(instance_from_id(id))
	_nodes.entered.clear()
	_nodes.end_tick()
	_holds.end_tick()
	_touches.end_tick()
	_trace.flush()


func _store_declared(node: Object) -> void:
	for name: String in _classes.names(node):
		for site: Model.Site in _declared.get(name, []):
			if not _holds.find(node.get_instance_id(), site.name):
				_storing.store(node, node.get(site.name), null, site)
