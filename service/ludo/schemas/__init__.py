"""Reading and describing JSON: the schemas that the API, records and the command line share."""
