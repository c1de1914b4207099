"""Token costs."""

IS_REMEMBERED = True
