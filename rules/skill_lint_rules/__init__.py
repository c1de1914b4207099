"""The built-in rules: a folder for each group, a file for each rule."""
