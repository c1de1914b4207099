"""Apply the fixes that findings carry: in memory first, then to the disk or as a patch."""
