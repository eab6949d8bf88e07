extends Node2D
## The game of skirmish.py, with a node for each soldier. With `solid`, they collide.

const Soldier = preload("soldier.gd")
const COUNT := 500
const CELL := 50.0

var chance := RandomNumberGenerator.new()
var is_pool := "pool" in OS.get_cmdline_user_args()
var ticks := int(OS.get_cmdline_user_args()[0])
var soldiers: Array[Soldier] = []
var barracks: Array[Soldier] = []
var cells := {}
var shots: Array[Dictionary] = []
var now := 0
var serials := 0
var times: Array[float] = []
var lap := Time.get_ticks_usec()


func _init() -> void:
	chance.seed = 1


func _physics_process(_delta: float) -> void:
	now += 1
	land_shots()
	for soldier: Soldier in soldiers.filter(func(own: Soldier) -> bool: return own.hp <= 0):
		soldiers.erase(soldier)
		give(soldier)
	while soldiers.size() < COUNT:
		serials += 1
		var recruit := take()
		recruit.enlist(serials, chance)
		add_child(recruit)
		soldiers.append(recruit)
	cells = {}
	for soldier in soldiers:
		cells.get_or_add(Vector2i(soldier.position / CELL), []).append(soldier)
	keep_time()


func take() -> Soldier:
	return barracks.pop_back() if barracks else Soldier.new()


func give(soldier: Soldier) -> void:
	soldier.dead = true
	soldier.target = null
	if is_pool:
		remove_child(soldier)
		barracks.append(soldier)
	else:
		soldier.queue_free()


func nearest_foe(soldier: Soldier) -> Soldier:
	var nearest: Soldier = null
	var least := INF
	for other: Soldier in cells.get(Vector2i(soldier.position / CELL), []):
		var gap := soldier.position.distance_to(other.position)
		if other.side != soldier.side and gap < least:
			nearest = other
			least = gap
	return nearest


func shoot(target: Soldier) -> void:
	shots.append({due = now + 20, target = target, serial = target.serial})


func land_shots() -> void:
	while shots and shots[0].due <= now:
		var shot: Dictionary = shots.pop_front()
		if is_instance_valid(shot.target) and not shot.target.dead and shot.target.serial == shot.serial:
			shot.target.hp -= 7


func keep_time() -> void:
	if now * 10 % ticks == 0:
		times.append((Time.get_ticks_usec() - lap) / 1e6)
		lap = Time.get_ticks_usec()
	if now == ticks:
		print(serials - COUNT, " ", " ".join(times))
		get_tree().quit()
