extends Node
## Has the `tickscope` command prepare its recorder, starts that, and prints the findings at the end.

## A project setting for the command's full path, if it is not on the editor's PATH.
const COMMAND_SETTING := "tickscope/command"
const TRACE := "user://trace.jsonl"

var _folder: DirAccess
var _recorder: Object


func _init() -> void:
	# An exported game has no scripts to rewrite, and `tickscope record` brings its own recorder.
	if OS.has_feature("template") or OS.has_environment("TICKSCOPE_RECORD"):
		return
	_folder = DirAccess.create_temp("tickscope")
	var folder := _folder.get_current_dir()
	var project := ProjectSettings.globalize_path("res://")
	var godot := _setting("tickscope/godot", OS.get_executable_path())
	var options := ["--prepare", folder, "--out", _trace(), "--runtime", "godot"]
	if not _run(["record"] + options + ["--", godot, "--path", project]):
		return
	ProjectSettings.set_setting("debug/gdscript/warnings/enable", false)
	ProjectSettings.settings_changed.emit()
	_recorder = load(folder + "/overlay.gd").start(Engine.get_main_loop())


func _notification(what: int) -> void:
	if _recorder and what == NOTIFICATION_CRASH:
		_recorder.crash()
	elif _recorder and what == NOTIFICATION_EXIT_TREE:
		_recorder.finish()
		_run(["check", _trace()])


func _ready() -> void:
	if _recorder:
		print('Tickscope is recording. To step through the run: tickscope open "%s"' % _trace())


func _trace() -> String:
	return ProjectSettings.globalize_path(TRACE)


func _setting(name: String, usual: String) -> String:
	return ProjectSettings.get_setting(name, usual)


func _run(arguments: Array) -> bool:
	var command := _setting(COMMAND_SETTING, "tickscope")
	var output := []
	var status := OS.execute(command, arguments, output, true)
	if status not in [0, 1, 2]:
		push_warning("Tickscope is not recording: %s was not found. Set %s." % [command, COMMAND_SETTING])
	elif output[0]:
		print(output[0])
	return status == 0
