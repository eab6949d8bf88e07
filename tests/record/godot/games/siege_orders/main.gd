## Orders are planned as bound callables, and one is carried out on a tower that has already fallen.
## options:
## finding: use-after-despawn in orders
extends Node

const Tower = preload("res://tower.gd")

const FRAMES_PER_ORDER = 12

var orders: Array[Callable] = []
var castle = Node2D.new()
var battle_log = []
var countdown = FRAMES_PER_ORDER


func _ready():
	castle.name = "Castle"
	add_child(castle)
	castle.add_child(Tower.new("North", 30))
	castle.add_child(Tower.new("Gate", 12))
	castle.add_child(Tower.new("South", 25))
	plan("Gate", 8)
	plan("North", 10)
	plan("Gate", 8)
	plan("South", 10)
	plan("Gate", 8)
	plan("North", 10)


func _physics_process(_delta):
	countdown -= 1
	if countdown > 0:
		return
	countdown = FRAMES_PER_ORDER
	if orders.is_empty():
		print("RESULT ", ", ".join(battle_log))
		print("RESULT standing=%d" % castle.get_child_count())
		get_tree().quit()
		return
	var order = orders.pop_front()
	order.call()


func plan(tower_name, weight):
	orders.append(bombard.bind(castle.get_node(tower_name), weight))  # stored


func bombard(tower, weight):
	tower.stones = max(tower.stones - weight, 0)  # used
	tower.lean(weight)
	battle_log.append("%s:%d" % [tower.name, tower.stones])
	if tower.stones == 0:
		# fix: orders = orders.filter(func(order): return tower not in order.get_bound_arguments())
		tower.free()  # died
