"""Gates files, which give declared gates their checks and parameters."""
