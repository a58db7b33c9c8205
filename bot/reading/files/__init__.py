"""Files to values: a group's chat or score sheet, a table of answers, and a list of words."""
