"""What is kept on disk: saves, settings and the service record."""
