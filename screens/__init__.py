"""All that a person sees: the command line, plain mode, the app and the pages for browsers."""
