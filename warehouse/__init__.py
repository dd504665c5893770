"""What goes into and out of the database file."""
