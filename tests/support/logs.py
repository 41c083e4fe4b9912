import json

# Said once, at the start.
PLAIN_LINES = ("Warning: ", "Making a NEW store", "Ludo is listening", "Games are in")


def log_of(api):
    lines = api.service.output().split("\n")[:-1]
    return [json.loads(line) for line in lines if not line.startswith(PLAIN_LINES)]


def line_for(api, response):
    request_id = response.headers["X-Request-Id"]
    (line,) = (line for line in log_of(api) if line.get("request_id") == request_id)
    return line
