"""What people look at: statistics, the report and the play page."""
