## A crow eats an apple while the picker walks to it, and the lambda that ends the walk still picks it.
## options:
## finding: use-after-despawn in apple
extends Node

const WALK_SECONDS := 0.5


class Apple:
	extends Node2D

	var grams := 0


var branches := Node2D.new()
var picker := Node2D.new()
var busy := false
var basket: Array[int] = []
var stolen := 0
var frames := 0


func _ready() -> void:
	add_child(branches)
	add_child(picker)
	for i in 5:
		var fruit := Apple.new()
		fruit.name = "Apple%d" % i
		fruit.grams = 120 + 15 * i
		fruit.position = Vector2(40 * (i + 1), -30)
		branches.add_child(fruit)


func _physics_process(_delta: float) -> void:
	frames += 1
	if frames == 48:
		crow_swoops()
	if not busy and branches.get_child_count() > 0:
		go_and_pick(branches.get_child(0))
	if frames == 200:
		print("RESULT basket=%s stolen=%d" % [basket, stolen])
		get_tree().quit()


func go_and_pick(apple: Apple) -> void:
	# fix: var apple_ref: WeakRef = weakref(apple)
	var pick := func() -> void:  # stored
		# fix: var fruit: Apple = apple_ref.get_ref()
		# fix: if fruit:
		# fix: 	basket.append(fruit.grams)
		# fix: 	fruit.reparent(picker)
		basket.append(apple.grams)  # used, bug
		apple.reparent(picker)  # bug
		busy = false
	busy = true
	var walk := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	walk.tween_property(picker, "position:x", apple.position.x, WALK_SECONDS)
	walk.tween_callback(pick)


func crow_swoops() -> void:
	var lowest := branches.get_child(0)
	stolen += 1
	lowest.queue_free()  # died
