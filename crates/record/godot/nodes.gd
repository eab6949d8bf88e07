## Follows the tree, to see each node freed, and says who asked for that.
##
## Nothing is attached to a node, since that would be saved with it. Those outside the tree are polled.

const Model = preload("model.gd")
const Trace = preload("trace.gd")
const Lives = preload("lives.gd")

## How many of the objects that have long been outside the tree are polled in a tick.
const POLLS := 16

## The nodes with scripts that have entered the tree in this tick.
var entered: Array[int] = []

var _trace: Trace
var _lives: Lives
## By instance id, the citation of the line that asked for a node to be freed, or that may have.
var _requests := {}
var _leaving: Array[Model.Entity] = []
var _unpolled := []
var _scene_change := ""
var _scene_changed_at := Model.NEVER


func _init(trace: Trace, lives: Lives) -> void:
	_trace = trace
	_lives = lives


func on_added(node: Node) -> void:
	var entity := _lives.find(node)
	if entity and entity.life.generation:
		entity.cause = ""
		_lives.rename(entity)
	elif node.get_script():
		entered.append(node.get_instance_id())
		# A pool's get may be about to hand it out.
		_lives.meet(node, _lives.is_birth_open)


func on_removed(node: Node) -> void:
	var entity := _lives.find(node)
	if entity:
		entity.cause = _cause(node)
		_leaving.append(entity)


## `is_sure` is false where `queue_free` is only handed on, as to a signal or a tween.
func request(node: Variant, is_sure: bool, is_queued: bool) -> void:
	if not is_instance_valid(node) or (node is Node and node.is_queued_for_deletion()):
		return
	var cited := _trace.cite(Trace.stack())
	_requests[node.get_instance_id()] = cited if is_sure else cited + ',"inferred":true'
	if not is_sure:
		return
	var is_outside: bool = node is Node and not node.is_inside_tree()
	for part: Object in [node] + (node.find_children("*", "", true, false) if is_outside else []):
		var entity := _lives.find(part)
		if entity:
			entity.cause = cited
			_leaving.append(entity)
	var own := _lives.find(node)
	if own and is_queued and own.life.generation and own.life.died_at == Model.NEVER:
		_lives.write_despawn(own.life, cited + ',"pending":true')


func change_scene() -> void:
	_scene_change = _trace.cite(Trace.stack())
	_scene_changed_at = _trace.tick


## Ends the lives of those that have been freed. `is_thorough` polls every one.
func settle(is_thorough := false) -> void:
	var leaving := _leaving
	_leaving = []
	for entity in leaving:
		if not _poll(entity) and entity.node is Node and _is_doomed(entity):
			_leaving.append(entity)
	if is_thorough:
		_lives.entities.values().map(_poll)


func end_tick() -> void:
	settle()
	if _unpolled.is_empty():
		_unpolled = _lives.entities.values()
		for id: int in _requests.keys():
			if not is_instance_id_valid(id):
				_requests.erase(id)
	for _poll_number in mini(POLLS, _unpolled.size()):
		_poll(_unpolled.pop_back())


func _poll(entity: Model.Entity) -> bool:
	if not entity.is_freed and not is_instance_id_valid(entity.id):
		_lives.on_freed(entity)
	return entity.is_freed


## A scene that has been replaced leaves the tree a frame before it is freed.
func _is_doomed(entity: Model.Entity) -> bool:
	return entity.node.is_queued_for_deletion() or "unloaded" in entity.cause


func _cause(node: Node) -> String:
	var above := node
	while above:
		var request_cited: String = _requests.get(above.get_instance_id(), "")
		if request_cited and (above.is_queued_for_deletion() or "inferred" not in request_cited):
			return request_cited
		if above.is_queued_for_deletion():
			return ""
		var parent := above.get_parent()
		if _trace.tick - _scene_changed_at <= 1 and (parent == null or parent.get_parent() == null):
			return _scene_change + ',"end":"unloaded"'
		above = parent
	return ""
