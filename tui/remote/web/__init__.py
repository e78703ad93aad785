"""The door for browsers: signing in, and a page that shows the same app as SSH does."""
