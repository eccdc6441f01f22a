from judgeaudit.formats.files.rows import find_header


def test_a_header_with_a_blank_index_name_is_not_taken_for_a_title():
    assert find_header([["", "answer"], ["0", "a"], ["1", "b"]], {})[0] == 0
