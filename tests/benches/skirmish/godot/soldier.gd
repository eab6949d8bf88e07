extends CharacterBody2D

const SIZE := Vector2(799, 799)

var is_solid := "solid" in OS.get_cmdline_user_args()
var serial := 0
var side := 0
var hp := 0
var dead := false
var reload := 0.0
var target: Node2D
var target_serial := -1


func _init() -> void:
	motion_mode = MOTION_MODE_FLOATING
	if is_solid:
		var body := CollisionShape2D.new()
		body.shape = CircleShape2D.new()
		body.shape.radius = 4
		add_child(body)


func _physics_process(delta: float) -> void:
	if dead:
		return
	if not is_instance_valid(target) or target.dead or target.serial != target_serial:
		target = get_parent().nearest_foe(self)
		target_serial = target.serial if target else -1
	velocity = (SIZE / 2 - position) * 0.05
	if target:
		velocity = position.direction_to(target.position) * 20
		reload -= delta
		if position.distance_to(target.position) < 30 and reload <= 0:
			reload = 1.5
			get_parent().shoot(target)
	if is_solid:
		move_and_slide()
	else:
		position += velocity * delta


func enlist(number: int, chance: RandomNumberGenerator) -> void:
	serial = number
	side = number % 2
	position = Vector2(chance.randf(), chance.randf()) * SIZE
	reload = 0.0
	hp = 30
	dead = false
