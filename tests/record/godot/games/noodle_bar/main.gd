## A guest who runs out of patience leaves the bar but not the waiting line, and is called to the counter.
## options:
## finding: use-after-despawn in waiting
extends Node

const Guest = preload("res://guest.gd")

const COOKING_FRAMES = 30
const ARRIVALS = {
	2: ["Aiko", 9, 80],
	8: ["Bruno", 12, 80],
	14: ["Cleo", 7, 28],
	20: ["Dev", 11, 120],
	26: ["Edda", 8, 140],
}

var waiting = []
var receipts = []
var takings = 0
var walkouts = 0
var clock = 0


func _physics_process(_delta):
	clock += 1
	if clock in ARRIVALS:
		welcome.callv(ARRIVALS[clock])
	if clock % COOKING_FRAMES == 0 and not waiting.is_empty():
		serve_next()
	if clock == 140:
		print("RESULT served=%s takings=%d walkouts=%d" % [",".join(receipts), takings, walkouts])
		get_tree().quit()


func welcome(guest_name, bill, patience):
	var guest = Guest.new()
	guest.name = guest_name
	guest.bill = bill
	guest.patience = patience
	guest.gave_up.connect(_on_guest_gave_up)
	add_child(guest)
	waiting.push_back(guest)  # stored


func serve_next():
	var next = waiting.pop_front()
	takings += next.bill  # used
	receipts.append(next.name)
	next.sit_down()


func _on_guest_gave_up(guest):
	walkouts += 1
	# fix: waiting.erase(guest)
	guest.queue_free()  # died
