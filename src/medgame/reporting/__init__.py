"""Statistics, spreadsheets and charts, shared by every report. Private."""
