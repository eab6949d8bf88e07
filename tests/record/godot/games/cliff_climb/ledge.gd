extends Node2D

signal crumbled

var sturdiness := 60


func _ready() -> void:
	for x: int in [-12, 12]:
		var ring := Marker2D.new()
		ring.name = "LeftRing" if x < 0 else "RightRing"
		ring.position.x = x
		ring.add_to_group("rings")
		add_child(ring)


func bear_weight() -> void:
	sturdiness -= 1
	if sturdiness == 0:
		crumbled.emit()
		queue_free()  # died
