"""The kinds of file that are linted. Each module declares some, and `table.py` finds them."""
