@tool
extends EditorPlugin
## Puts the recorder first among the autoloads, since only scripts that load after it are recorded.

const AUTOLOAD := "TickscopeRecorder"


func _enable_plugin() -> void:
	add_autoload_singleton(AUTOLOAD, get_script().resource_path.get_base_dir() + "/autoload.gd")
	var names: Array[String] = ["autoload/" + AUTOLOAD]
	var orders: Array[int] = []
	for setting in ProjectSettings.get_property_list():
		if setting.name.begins_with("autoload/"):
			orders.append(ProjectSettings.get_order(setting.name))
			if setting.name not in names:
				names.append(setting.name)
	orders.sort()
	for index in names.size():
		ProjectSettings.set_order(names[index], orders[index])
	ProjectSettings.save()


func _disable_plugin() -> void:
	remove_autoload_singleton(AUTOLOAD)
