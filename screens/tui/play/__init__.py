"""What the pages of every scene share."""
