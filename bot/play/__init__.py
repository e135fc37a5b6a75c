"""What people do at a table: authorise, load, roll, save. Nothing here knows of Discord."""
