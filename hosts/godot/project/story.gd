extends Node
## Plays the story of hosts/story, and exits with 0 if all went as it does in Rust.

const Chapter := preload("res://chapter.gd")

var _host := LockstrideHost.new()
var _folder := ProjectSettings.globalize_path("res://").path_join("../../story").simplify_path()
var _modes: Array[String] = []
var _failures := 0


func _ready() -> void:
	add_child(_host)
	if _host.load_game(_folder.path_join("game.json")):
		_play()
	else:
		_failures += 1
	for chapter: String in ["hills.story", "harbour.story", "cave.story"]:
		_check(Chapter.new(_folder).play(_read(chapter)), chapter + " holds")
	get_tree().quit(mini(_failures, 1))


func _play() -> void:
	_host.register_entry("movementModes", JSON.parse_string(_read("jetpack.json")))
	_host.tap_hook("character.mode", _forbid_flying, {"id": "no_fly"})
	_host.game_event.connect(_on_game_event)
	_host.watch("character.mode")
	_host.step(10)

	var refused: Variant = _host.call_service("character.control", "setMode", ["fly"])
	_check(refused == null, "the tap forbids flying")
	var entered: Variant = _host.call_service("character.control", "setMode", ["jetpack", "pickup"])
	_check(entered == "jetpack", "the jetpack is allowed")
	_host.set_action("player", "jump", 1.0)
	_host.set_action("player", "move_x", 1.0)
	_host.step()
	_check(_modes.size() == 1 and _modes[0] == "jetpack", "the change is signalled once")

	_host.step(59)
	var feet := _host.column("player", "character.position@1")
	_check(feet.size() == 3 and feet[0] > 3.0 and feet[1] > 3.0, "the player has flown")
	_check(_host.hash() == _read("hash.txt").strip_edges(), "the hash is that of the story")


func _forbid_flying(payload: Dictionary, _question: Dictionary) -> Variant:
	if payload.to == "fly":
		return {"cancel": true, "reason": "indoors"}
	return null


func _on_game_event(_topic: String, payload: Dictionary, event: Dictionary) -> void:
	var feet := _host.column(event.entity, "character.position@1")
	print("tick %d: %s -> %s at %s" % [event.tick, payload.from, payload.to, feet])
	_modes.append(payload.to)


func _read(file: String) -> String:
	return FileAccess.get_file_as_string(_folder.path_join(file))


func _check(holds: bool, claim: String) -> void:
	print("ok: " if holds else "FAILED: ", claim)
	if not holds:
		_failures += 1
