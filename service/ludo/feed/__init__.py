"""Every event of every game of an app, in order, for the app to read."""
