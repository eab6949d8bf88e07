extends Node2D

var stones = 0


func _init(title, height):
	name = title
	stones = height


func lean(weight):
	rotation_degrees += weight * 0.25
