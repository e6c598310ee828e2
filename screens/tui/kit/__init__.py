"""What the pages are built from: the canvas, themes, dialogs and forms."""
