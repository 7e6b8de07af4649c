"""The app: a server on this computer, through which a browser does what the commands do."""
