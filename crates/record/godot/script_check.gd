extends Logger
## Has Godot parse each rewritten script, in a process of its own, and lists those that it refuses.

var _refused := {}


func run(scripts: Array, folder: String) -> void:
	ProjectSettings.set_setting("autoload/TickscopeNeverLoaded", "*" + folder + "/state.gd")
	OS.add_logger(self)
	for path: String in scripts:
		ResourceLoader.load(path)
	var file := FileAccess.open(folder + "/refused.json", FileAccess.WRITE)
	file.store_string(JSON.stringify(_refused))
	file.close()
	# To return would be to start the game's autoloads.
	OS.kill(OS.get_process_id())


func _log_error(
	_function: String,
	file: String,
	_line: int,
	code: String,
	_rationale: String,
	_notifies: bool,
	_type: int,
	_backtraces: Array[ScriptBacktrace]
) -> void:
	if code.begins_with("Parse Error") and file not in _refused:
		_refused[file] = code
