"""An encoding says what a genome means for a controller, and how a champion is written down."""
