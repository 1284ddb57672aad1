"""Each creature has one folder here, and registers its sensors and stages when imported."""
