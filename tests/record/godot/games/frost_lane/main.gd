## A freeze spell thaws its target after a wait, by when the node is another creep, which takes on its speed.
## options: --born Spawner.spawn --dies Spawner.recycle --dead pooled
## finding: wrong-occupant in target
extends Node

const FREEZE_FRAMES := 50
const SPEEDS := {"runner": 3.0, "golem": 0.5}


class Creep:
	extends Node2D

	var kind := ""
	var speed := 0.0
	var generation := 0
	var pooled := false

	func _physics_process(_delta: float) -> void:
		position.x += speed


class Spawner:
	extends Node

	var active: Array[Creep] = []
	var _idle: Array[Creep] = []

	func spawn(kind: String) -> Creep:
		var creep: Creep = _idle.pop_back()
		if creep == null:
			creep = Creep.new()
			add_child(creep)
		creep.generation += 1
		creep.pooled = false
		creep.kind = kind
		creep.speed = SPEEDS[kind]
		creep.position = Vector2.ZERO
		creep.set_physics_process(true)
		active.append(creep)
		return creep

	func recycle(creep: Creep) -> void:
		active.erase(creep)
		creep.pooled = true
		creep.set_physics_process(false)
		_idle.append(creep)


var spawner := Spawner.new()
var gold := 0


func _ready() -> void:
	add_child(spawner)
	spawner.spawn("runner")
	await wait_frames(10)
	spawner.spawn("runner")
	await wait_frames(10)
	freeze(0)
	freeze(1)
	await wait_frames(15)
	fire_cannon()
	await wait_frames(15)
	spawner.spawn("golem")
	await wait_frames(70)
	for creep in spawner.active:
		print("RESULT %s speed=%.1f x=%d" % [creep.kind, creep.speed, creep.position.x])
	print("RESULT gold=%d" % gold)
	get_tree().quit()


func wait_frames(count: int) -> void:
	for i in count:
		await get_tree().physics_frame


func freeze(place: int) -> void:
	var target := spawner.active[place]  # stored
	var usual_speed := target.speed
	# fix: var generation := target.generation
	target.speed = 0.0
	await wait_frames(FREEZE_FRAMES)
	# fix: if target.pooled or target.generation != generation:
	# fix: 	return
	target.speed = usual_speed  # used


func fire_cannon() -> void:
	gold += 5
	spawner.recycle(spawner.active.front())  # died
