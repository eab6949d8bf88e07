## Which objects are entities, and when their lives begin and end.

const Model = preload("model.gd")
const Trace = preload("trace.gd")
const Classes = preload("classes.gd")

const NONE := []

## The options that have stood for something.
var matched := {}
## The classes whose lives only a pool begins.
var pooled: Array
## A pool's get is running.
var is_birth_open := false
var entities := {}
## By instance id, the freed that something may still refer to.
var freed := {}

var _trace: Trace
var _classes: Classes
var _suspects: Dictionary
var _kinds: Array
var _has_pool: bool
## The same by hash, which is all that can be asked of a freed object, and which a later one may share.
var _freed_by_hash := {}
var _numbered := 0
var _counts := {}


func _init(plan: Dictionary, trace: Trace, classes: Classes, suspects: Dictionary) -> void:
	_trace = trace
	_classes = classes
	_suspects = suspects
	_kinds = plan.entity
	_has_pool = not plan.born.is_empty()
	pooled = plan.entity + plan.pooled if _has_pool else []


func find(value: Variant) -> Model.Entity:
	if is_instance_valid(value):
		return entities.get(value.get_instance_id())
	for entity: Model.Entity in _freed_by_hash.get(hash(value), NONE):
		if is_same(entity.node, value):
			return entity
	return null


## One that is met for the first time begins its life here, unless a pool says when that is.
func meet(value: Variant, is_in_pool := false) -> Model.Entity:
	var entity := find(value)
	if entity or not is_instance_valid(value):
		return entity
	var names := _classes.names(value)
	var is_pooled := pooled.any(names.has) or (is_in_pool and value is Node)
	var kinds := _kinds.filter(names.has)
	if not (is_pooled or kinds or value is Node):
		return null
	entity = register(value)
	entity.is_pooled = is_pooled
	for kind: String in kinds:
		matched["--entity " + kind] = true
	if not is_pooled:
		begin(entity, _trace.cite(Trace.stack()) if value is Node else ',"inferred":true')
	return entity


func is_mortal(entity: Model.Entity) -> bool:
	if _has_pool or _kinds:
		return entity.is_pooled or _kinds.any(_classes.names(entity.object()).has)
	return true


func register(object: Object) -> Model.Entity:
	var entity := Model.Entity.new()
	_numbered += 1
	entity.id = object.get_instance_id()
	entity.key = hash(object)
	entity.number = _numbered
	if object is not RefCounted:
		entity.node = object
	entities[entity.id] = entity
	return entity


func begin(entity: Model.Entity, cited: String) -> void:
	var life := Model.Life.new()
	var title := _classes.title(entity.object())
	_counts[title] = _counts.get(title, 0) + 1
	life.generation = entity.life.generation + 1
	life.id_fields = '"id":%d' % entity.number + (',"gen":%d' % life.generation if _has_pool else "")
	life.label = "%s #%d" % [title, _counts[title]]
	entity.life = life
	rename(entity)
	_trace.add(_spawn_line.bind(entity, life, cited))


func rename(entity: Model.Entity) -> void:
	var node: Variant = entity.node
	if is_instance_valid(node) and node is Node and node.is_inside_tree():
		# A name that Godot has made up does not say what it is.
		var title := " (%s)" % _classes.title(node) if "@" in node.name else ""
		entity.life.label = str(node.get_path()) + title


func end(entity: Model.Entity, facts: String) -> void:
	write_despawn(entity.life, facts)
	if entity.life.died_at == Model.NEVER:
		entity.life.died_at = _trace.tick
		reconsider(entity)


func write_despawn(life: Model.Life, facts: String) -> void:
	_trace.add('{"ev":"despawn",%s%s}\n' % [life.id_fields, facts])


func resume(entity: Model.Entity, cited: String) -> void:
	entity.life.died_at = Model.NEVER
	entity.life.resumed_at = _trace.tick
	entity.life.told.clear()
	_trace.add('{"ev":"spawn",%s,"resumes":true%s}\n' % [entity.life.id_fields, cited])
	reconsider(entity)


func on_freed(entity: Model.Entity) -> void:
	entity.is_freed = true
	entities.erase(entity.id)
	_suspects.erase(entity.key)
	if entity.holds:
		freed[entity.id] = entity
		_freed_by_hash.get_or_add(entity.key, []).append(entity)
	if entity.life.generation and entity.life.died_at == Model.NEVER:
		end(entity, entity.cause if typeof(entity.node) == TYPE_OBJECT else ',"end":"collected"')


func reconsider(entity: Model.Entity) -> void:
	if entity.is_freed:
		if entity.holds.is_empty() and freed.erase(entity.id):
			_freed_by_hash[entity.key].erase(entity)
			if _freed_by_hash[entity.key].is_empty():
				_freed_by_hash.erase(entity.key)
		return
	entity.stale_in.clear()
	for hold in entity.holds:
		if hold.is_stale():
			entity.stale_in[hold.field.name if hold.field else ""] = true
	if entity.life.died_at != Model.NEVER or entity.stale_in:
		_suspects[entity.key] = true
	else:
		_suspects.erase(entity.key)


func _spawn_line(entity: Model.Entity, life: Model.Life, cited: String) -> String:
	# It is often put in the tree, or given its name, after it is first seen.
	if entity.life == life:
		rename(entity)
	return '{"ev":"spawn",%s,"label":%s%s}\n' % [life.id_fields, JSON.stringify(life.label), cited]
