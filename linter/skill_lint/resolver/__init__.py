"""Which skill a query selects."""
