## Lays the rewritten scripts over the project's own, in memory, and starts the recorder.

const ScriptCheck = preload("script_check.gd")


## Gives the recorder, or null if this process is not to be recorded.
static func start(tree: SceneTree) -> Object:
	var folder: String = (ScriptCheck as Script).resource_path.get_base_dir()
	var plan: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(folder + "/plan.json"))
	var loaded: Array = plan.scripts.filter(ResourceLoader.has_cached)
	for path: String in loaded:
		plan.not_recorded.append("%s (it was loaded before the recorder)" % path)
	# Rewritten scripts take their constants from it, which they can only once it has run.
	var state: GDScript = load(folder + "/state.gd")
	_mount(plan.scripts, folder)
	if plan.is_check:
		ScriptCheck.new().run(plan.scripts, folder)
		return null
	if DirAccess.make_dir_absolute(folder + "/claimed") != OK:
		return null
	plan.merge(JSON.parse_string(FileAccess.get_file_as_string(folder + "/settings.json")))
	state.recorder.start(plan, tree)
	return state.recorder


static func _mount(scripts: Array, folder: String) -> void:
	var pack := "%s/%d.pck" % [folder, OS.get_process_id()]
	var packer := PCKPacker.new()
	packer.pck_start(pack)
	for path: String in scripts:
		packer.add_file(path, folder + "/scripts/" + path.trim_prefix("res://"))
	packer.flush()
	if scripts:
		ProjectSettings.load_resource_pack(pack)
