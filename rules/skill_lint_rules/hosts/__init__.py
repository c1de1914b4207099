"""What each host accepts."""

IS_REMEMBERED = True
