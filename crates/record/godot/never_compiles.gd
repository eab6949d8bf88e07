## While scripts are checked, each depends on this. It parses but does not compile, as its autoload
## is never loaded, and so none of the game's static initializers is run.

func fail() -> void:
	print(TickscopeNeverLoaded)
