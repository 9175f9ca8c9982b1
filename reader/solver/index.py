"""The index of a word list: built once, cached, and mapped into memory."""

import hashlib
import json
import sys
from dataclasses import dataclass
from typing import Any

from reader.solver import cache
from reader.solver.files import read_bytes
from reader.solver.limits import MAX_LIST_BYTES
from reader.solver.trie import NO_WORD, Trie
from reader.solver.wordlists import WordList

BLOCK = 8  # bytes: every part of the file starts at a multiple of this, as compiled code expects


@dataclass(frozen=True)
class Index:
    trie: Trie
    alphabet: str  # the rarest letter first
    weights: list[int]
    vowels: list[int]
    vowel_share: int
    rarest: int
    words: int  # entries of the list that are words
    left_out: int  # and entries that are not

    def __contains__(self, word: object) -> bool:
        node = self.trie.root
        for letter in str(word):
            code = self.alphabet.find(letter) + 1
            children = range(self.trie.child[node], self.trie.child[node + 1])
            node = next((child for child in children if self.trie.letter[child] == code), 0)
            if not node:
                return False
        return self.trie.rarity[node] != NO_WORD


def load_index(word_list: WordList) -> Index:
    content = read_bytes(word_list.path, "word list", MAX_LIST_BYTES)
    digest = hashlib.sha256(content)
    digest.update(f"{word_list.spelling}{sys.byteorder}".encode())
    code = cache.code_digest("index", "indexing", "limits", "tiles", "trie", "wordlists")
    name = f"{digest.hexdigest()[:32]}-{code}.words"
    if stored := cache.fetch(name):
        return _unpack(stored)

    from reader.solver.indexing import build_index

    grades, left_out = word_list.parse(content)
    facts, arrays = build_index(grades)
    packed = _pack(facts | {"words": sum(map(len, grades)), "left_out": left_out}, arrays)
    cache.store(name, packed)
    return _unpack(memoryview(packed))


def _pack(facts: dict[str, Any], arrays: list[memoryview]) -> bytes:
    """The header's size, a header in JSON, and the arrays."""
    header = json.dumps(facts | {"arrays": [(array.format, array.nbytes) for array in arrays]}).encode()
    parts = [len(header).to_bytes(BLOCK), header, *map(bytes, arrays)]
    return b"".join(part.ljust(_padded(len(part))) for part in parts)


def _unpack(packed: memoryview) -> Index:
    size = int.from_bytes(packed[:BLOCK])
    facts = json.loads(bytes(packed[BLOCK : BLOCK + size]))
    offset, arrays = BLOCK + _padded(size), []
    for code, size in facts.pop("arrays"):
        arrays.append(packed[offset : offset + size].cast(code))
        offset += _padded(size)
    return Index(Trie._make([*arrays, facts.pop("root")]), **facts)


def _padded(size: int) -> int:
    return size + -size % BLOCK
