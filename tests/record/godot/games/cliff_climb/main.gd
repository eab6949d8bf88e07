## A ledge crumbles and takes its rings with it, while the climber's rope is still tied to one of them.
## options:
## finding: use-after-despawn in anchor
extends Node

const Climber = preload("res://climber.gd")
const Ledge = preload("res://ledge.gd")

const STURDINESS: Array[int] = [90, 25, 90, 90]

var climber := Climber.new()
var ledges_lost := 0


func _ready() -> void:
	for i in STURDINESS.size():
		var ledge := Ledge.new()
		ledge.name = "Ledge%d" % i
		ledge.position = Vector2(20 * (i % 2), -60 * (i + 1))
		ledge.sturdiness = STURDINESS[i]
		ledge.crumbled.connect(_on_ledge_crumbled)
		add_child(ledge)
	climber.name = "Climber"
	add_child(climber)


func _physics_process(_delta: float) -> void:
	if Engine.get_physics_frames() == 180:
		print("RESULT height=%d ledges_lost=%d" % [roundi(-climber.position.y), ledges_lost])
		get_tree().quit()


func _on_ledge_crumbled() -> void:
	ledges_lost += 1
