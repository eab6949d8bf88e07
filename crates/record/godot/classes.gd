## Names the game's classes, which Godot does only for those with a `class_name`.

var _scripts: Array
var _names := {}


func _init(scripts: Array) -> void:
	_scripts = scripts


func title(object: Object) -> String:
	return names(object)[0]


## Those of its script and of all that it extends, the nearest first.
func names(object: Object) -> Array:
	var script: Script = object.get_script()
	var key: Variant = script.get_instance_id() if script else object.get_class()
	if key not in _names:
		var all := []
		while script:
			all.append(_name_of(script))
			script = script.get_base_script()
		var native := object.get_class()
		while native:
			all.append(native)
			native = ClassDB.get_parent_class(native)
		_names[key] = all
	return _names[key]


func _name_of(script: Script) -> String:
	if script.get_global_name():
		return script.get_global_name()
	if script.resource_path.ends_with(".gd"):
		return script.resource_path.get_file().get_basename().to_pascal_case()
	for path: String in _scripts.filter(ResourceLoader.has_cached):
		var name := _inner_name(ResourceLoader.get_cached_ref(path), script)
		if name:
			return name
	return script.get_instance_base_type()


func _inner_name(outer: Script, script: Script, depth := 3) -> String:
	var constants := outer.get_script_constant_map()
	for name: String in constants:
		var inner: Variant = constants[name]
		if not (depth and inner is Script and inner.resource_path.is_empty()):
			continue
		var found := name if inner == script else _inner_name(inner, script, depth - 1)
		if found:
			return found
	return ""
