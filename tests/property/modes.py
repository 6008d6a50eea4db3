import os


def native_modes(seed):
    """The C compiler is slow, so only one seed in four meets it, unless RANDOM_GRAPHS asks for a long run."""
    if seed % 4 and "RANDOM_GRAPHS" not in os.environ:
        return []
    return [["--native", "-O0"] if seed % 3 == 2 else ["--native"]]
