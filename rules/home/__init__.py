"""Playing by taps: a sheet's buttons, joining a table, and the GM's screen."""
