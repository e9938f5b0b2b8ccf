"""The one HTTP client of forums, feeds and OAuth."""
