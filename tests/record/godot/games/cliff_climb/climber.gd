extends Node2D

enum State { AIMING, REELING }

const REEL_SPEED := 90.0
const ROPE_LENGTH := 140.0

var state := State.AIMING
var anchor: Marker2D


func _physics_process(delta: float) -> void:
	match state:
		State.AIMING:
			_throw_rope()
		State.REELING:
			_reel_in(delta)


func _throw_rope() -> void:
	for ring: Marker2D in get_tree().get_nodes_in_group("rings"):
		var offset := ring.global_position - global_position
		if offset.y < -10.0 and offset.length() <= ROPE_LENGTH:
			anchor = ring  # stored
			state = State.REELING
			return


func _reel_in(delta: float) -> void:
	# fix: if not is_instance_valid(anchor):
	# fix: 	state = State.AIMING
	# fix: 	return
	global_position = global_position.move_toward(anchor.global_position, REEL_SPEED * delta)  # used
	anchor.get_parent().bear_weight()
	if global_position.is_equal_approx(anchor.global_position):
		state = State.AIMING
