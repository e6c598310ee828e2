"""The pages for phones and displays, rendered on the server."""
