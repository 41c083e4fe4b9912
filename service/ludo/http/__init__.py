"""What every resource shares: reading requests, replies, errors, middleware and the spec."""
