"""Eight Bells."""
