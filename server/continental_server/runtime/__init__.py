"""What every layer may use: processes, settings, logging and metrics."""
