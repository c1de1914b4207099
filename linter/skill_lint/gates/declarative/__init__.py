"""The checks of a gates file. They are data: nothing in them is evaluated as code."""
