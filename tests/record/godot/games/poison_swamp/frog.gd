extends Node2D

var tag := ""
var health := 0
var dormant := true


func reset(new_tag: String, at: Vector2) -> void:
	tag = new_tag
	health = 20
	position = at
