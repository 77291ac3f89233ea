from concurrent.futures import ThreadPoolExecutor
from weakref import WeakSet

from rules.model.parse_cache import ParsedCache, parsed_size


class Result:
    def __init__(self, text):
        self.text = text


def cache_with_room_for(count, text):
    """Return the cache, and the results that are still in memory."""
    alive = WeakSet()

    def parse(_, given):
        alive.add(result := Result(given))
        return result

    return ParsedCache(parse, budget=count * parsed_size(text)), alive


def test_the_same_text_is_parsed_once():
    cache, _ = cache_with_room_for(2, "a")
    assert cache.get(0, "a") is cache.get(0, "a")


def test_one_large_text_displaces_many_small_ones():
    cache, alive = cache_with_room_for(10, "a")
    for text in (*"abcdefghij", "z" * 8):
        cache.get(0, text)
    assert {each.text for each in alive} == {"i", "j", "z" * 8}


def test_threads_that_share_it_get_their_own_results_and_keep_to_its_budget():
    cache, alive = cache_with_room_for(10, "000")
    texts = [f"{number * 7 % 30:03}" for number in range(3000)]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda text: cache.get(0, text).text, texts)) == texts
    assert len(alive) == 10
