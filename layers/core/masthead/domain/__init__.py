"""The newsroom's rules, as pure functions over immutable values: no I/O and no clock."""
