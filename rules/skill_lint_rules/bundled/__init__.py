"""The scripts and other files that a skill or a plugin ships."""
