"""The engine steps many lives on planar physics at once: part by part, over all rows."""
