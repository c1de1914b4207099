"""What skills cost in tokens."""
