"""Work out a run's statistics, and show them as text, plots and pages."""
