## Looks into arrays, dictionaries and callables, without running any of the game's code.

const DEEPEST := 4


## Adds [object, carrier, key, depth] for each object in `value`. The carrier is what it is right inside.
static func collect(value: Variant, carrier: Variant, key: Variant, found: Array, depth := 0) -> void:
	var type := typeof(value)
	if type == TYPE_OBJECT:
		found.append([value, carrier, key, maxi(1, depth - 1)])
	elif depth > DEEPEST:
		return
	elif type == TYPE_ARRAY and (not value.is_typed() or value.get_typed_builtin() >= TYPE_OBJECT):
		for item: Variant in value:
			if typeof(item) >= TYPE_OBJECT:
				collect(item, value if depth else null, null, found, depth + 1)
	elif type == TYPE_DICTIONARY:
		_collect_entries(value, found, depth)
	elif type == TYPE_CALLABLE and value.is_standard() and value.is_valid():
		found.append([value.get_object(), value, null, maxi(1, depth)])


## How often `wanted` is right inside `container`, or 1 if it is the container.
static func count(container: Variant, wanted: Variant) -> int:
	var type := typeof(container)
	if type != TYPE_ARRAY and type != TYPE_DICTIONARY:
		return int(type == TYPE_CALLABLE or is_same(container, wanted))
	var items := items_of(container)
	if typeof(wanted) != TYPE_OBJECT or is_instance_valid(wanted):
		return items.count(wanted)
	# The freed are all equal to each other, and a lambda cannot capture one.
	var found := 0
	for item: Variant in items:
		found += int(is_same(item, wanted))
	return found


static func reaches(outer: Variant, inner: Variant, depth := DEEPEST) -> bool:
	if typeof(outer) != TYPE_ARRAY and typeof(outer) != TYPE_DICTIONARY:
		return is_same(outer, inner)
	var items := items_of(outer)
	if items.has(inner):
		return true
	return depth > 1 and items.any(reaches.bind(inner, depth - 1))


## Untyped, since a typed array prints an error when it is asked for something of another type.
static func items_of(container: Variant) -> Array:
	var items := []
	if typeof(container) == TYPE_DICTIONARY:
		items.append_array(container.keys())
		items.append_array(container.values())
	else:
		items.append_array(container)
	return items


## A key that is a counted object must not be kept alive, so its id stands for it.
static func key_for(key: Variant) -> Variant:
	if typeof(key) == TYPE_OBJECT:
		return hash(key)
	return str(key) if typeof(key) == TYPE_STRING_NAME else key


static func _collect_entries(entries: Dictionary, found: Array, depth: int) -> void:
	var keys := entries.keys()
	var values := entries.values()
	var carrier: Variant = entries if depth else null
	for index in keys.size():
		if typeof(keys[index]) == TYPE_OBJECT:
			found.append([keys[index], carrier, key_for(keys[index]), maxi(1, depth)])
		if typeof(values[index]) >= TYPE_OBJECT:
			collect(values[index], carrier, key_for(keys[index]), found, depth + 1)
