extends SceneTree
## The main loop of a recorded game. It is made before any of the game's scripts is loaded.
##
## It is compiled under the project's own rules for warnings, so it does as little as it can.

@warning_ignore_start("unsafe_method_access", "unsafe_call_argument", "return_value_discarded")

var _recorder: Object


func _init() -> void:
	ProjectSettings.set_setting("debug/gdscript/warnings/enable", false)
	ProjectSettings.settings_changed.emit()
	_recorder = load(get_script().resource_path.get_base_dir() + "/overlay.gd").start(self)


func _finalize() -> void:
	if _recorder:
		_recorder.finish()


func _notification(what: int) -> void:
	if what == NOTIFICATION_CRASH and _recorder:
		_recorder.crash()
