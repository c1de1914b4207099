"""Ask the real hosts what they load, and hold skill-lint to their answers."""
