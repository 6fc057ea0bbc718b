extends RefCounted
## Plays one chapter of the story. hosts/story/README.md describes its lines.

var _host := LockstrideHost.new()
var _folder: String
var _heard: Array[Dictionary] = []


func _init(folder: String) -> void:
	_folder = folder
	_host.game_event.connect(_on_game_event)


## Says whether every line holds. It can be called once.
func play(text: String) -> bool:
	var holds := true
	for line in text.split("\n", false):
		if holds and not line.begins_with("#") and not _follow(line.split(" ")):
			push_error(line)
			holds = false
	_host.free()
	return holds


func _follow(words: PackedStringArray) -> bool:
	match words[0]:
		"load":
			var mods := PackedStringArray()
			for mod in words.slice(2):
				mods.append(_folder.path_join(mod))
			return _host.load_game(_folder.path_join(words[1]), mods) and _host.watch("*")
		"step":
			return _host.step(int(words[1]))
		"solve":
			return _host.solve().get("ticks") == float(words[1])
		"hash":
			return _host.hash() == words[1]
	return _act_on(words[0], _host.find(words[1]), words[2], words.slice(3))


func _act_on(verb: String, entity: int, subject: String, rest: PackedStringArray) -> bool:
	match verb:
		"hold":
			return _host.set_action(entity, subject, float(rest[0]))
		"until":
			return _comes(entity, subject, "".join(rest))
		"call":
			var service := subject.rsplit(".", true, 1)
			var args: Array = JSON.parse_string(rest[0])
			var reply: Variant = _host.call_service(service[0], service[1], args, entity)
			return _host.last_error().is_empty() and _has_text(reply, "".join(rest.slice(1)))
		"write":
			return _host.set_numbers(entity, subject, " ".join(rest).split_floats(" "))
	return verb == "read" and _starts_near(_host.column(entity, subject), rest)


func _comes(entity: int, topic: String, text: String) -> bool:
	for _tick in 600:
		_heard.clear()
		_host.step()
		for event in _heard:
			if event.topic == topic and event.entity == entity and _has_text(event.payload, text):
				return true
	return false


func _has_text(value: Variant, text: String) -> bool:
	return text.is_empty() or JSON.stringify(value).contains(text)


func _starts_near(row: PackedFloat64Array, numbers: PackedStringArray) -> bool:
	for index in numbers.size():
		if index >= row.size() or absf(row[index] - float(numbers[index])) > 0.05:
			return false
	return true


func _on_game_event(topic: String, payload: Dictionary, event: Dictionary) -> void:
	_heard.append({"topic": topic, "entity": event.entity, "payload": payload})
