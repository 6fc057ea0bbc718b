extends Logger
## Counts the errors of the main thread. The extension compiles this itself.

var count := 0


func listen() -> void:
	OS.add_logger(self)


func stop_listening() -> void:
	OS.remove_logger(self)


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	_code: String,
	_rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	if error_type != ERROR_TYPE_WARNING and OS.get_thread_caller_id() == OS.get_main_thread_id():
		count += 1
