/** A call as a command for a POSIX shell. */
export function curl({ method, path, url, headers, body }) {
  const isStream = /^[^?]*\/stream(\?|$)/.test(path);
  return [
    `curl ${isStream ? "-N " : ""}${method === "GET" ? "" : `-X ${method} `}${quote(url)}`,
    ...Object.entries(headers).map(([name, value]) => `-H ${quote(`${name}: ${value}`)}`),
    ...(body ? [`-d ${quote(body)}`] : []),
  ].join(" \\\n  ");
}

// Nothing is special between single quotes, except a single quote.
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
