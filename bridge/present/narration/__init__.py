"""Words for what happens. Plain mode, the app and the exports all tell it from here."""
