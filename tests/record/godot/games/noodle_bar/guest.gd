extends Node2D

signal gave_up(guest)

var bill = 0
var patience = 60


func _physics_process(_delta):
	patience -= 1
	if patience == 0:
		gave_up.emit(self)


func sit_down():
	set_physics_process(false)
	create_tween().tween_property(self, "position:x", 64.0, 0.25)
