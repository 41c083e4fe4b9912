"""Made-up values for the examples in the spec."""

NOW = 1_800_000_000_000


def token(kind: str, letter: str = "x") -> str:
    return f"{kind}_{letter * 32}"


def id_of(kind: str) -> str:
    return f"{kind}_17k3vqzx5rdm2ahw6ty4ncpjbe"
