"""The book's notebooks: their editions, the student's working copy, and the local server."""
