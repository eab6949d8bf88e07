## A squashed frog stays in the table of poisoned frogs, so the frog that reuses its node takes the poison.
## options: --born FrogPool.acquire --dies FrogPool.release --dead dormant
## finding: wrong-occupant in doses_left
extends Node

const Frog = preload("res://frog.gd")
const FrogPool = preload("res://frog_pool.gd")

const POISON_PERIOD := 20
const POISON_DAMAGE := 3

var pool := FrogPool.new()
var frogs: Array[Frog] = []
var doses_left: Dictionary[Frog, int] = {}
var hatched := 0
var tick := 0


func _ready() -> void:
	add_child(pool)
	for i in 3:
		hatch()


func _physics_process(_delta: float) -> void:
	tick += 1
	match tick:
		10:
			throw_dart(frogs[0])
			throw_dart(frogs[1])
		45:
			squash(frogs[1])
		52, 70:
			hatch()
		130:
			var health := frogs.map(func(frog: Frog) -> String: return "%s:%d" % [frog.tag, frog.health])
			print("RESULT ", " ".join(health))
			get_tree().quit()
	if tick % POISON_PERIOD == 0:
		apply_poison()


func hatch() -> void:
	hatched += 1
	var frog := pool.acquire()
	frog.reset("frog%d" % hatched, Vector2(24 * hatched, 0))
	frogs.append(frog)


func throw_dart(frog: Frog) -> void:
	doses_left[frog] = 5  # stored


func squash(frog: Frog) -> void:
	frogs.erase(frog)
	# fix: doses_left.erase(frog)
	pool.release(frog)  # died


func apply_poison() -> void:
	for victim: Frog in doses_left.keys():
		victim.health -= POISON_DAMAGE  # used
		doses_left[victim] -= 1
		if doses_left[victim] == 0:
			doses_left.erase(victim)
