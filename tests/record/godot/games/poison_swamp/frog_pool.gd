extends Node

const Frog = preload("res://frog.gd")


func _ready() -> void:
	for i in 6:
		var frog := Frog.new()
		frog.hide()
		add_child(frog)


func acquire() -> Frog:
	for frog: Frog in get_children():
		if frog.dormant:
			frog.dormant = false
			frog.show()
			return frog
	return null


func release(frog: Frog) -> void:
	frog.dormant = true
	frog.hide()
