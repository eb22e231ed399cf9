from mircore.store.starter import ARCHIVE


def test_the_starter_set_is_under_a_megabyte():
    assert 0 < ARCHIVE.stat().st_size < 10**6
