"""All that a person sees: the command line, plain mode and the app."""
