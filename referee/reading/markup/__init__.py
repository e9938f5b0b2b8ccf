"""Text, HTML, BBCode and Markdown to lines with their quote depth and colour."""
