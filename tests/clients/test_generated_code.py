from scripts.generating import generated_files


def test_the_libraries_have_not_drifted_from_the_spec():
    stale = [path.name for path, text in generated_files().items() if path.read_text() != text]
    assert stale == [], "run scripts/generate"
