import pytest

from sayso.errors import DataError, OptionError
from sayso.formats import read, stream

TRAINING = ["bank_train.txt", "test_drive.txt", "contest.txt", "devices/a.txt", "book_test.txt"]
TEST = ["test.txt", "Tests/a.txt", "test_set 2.txt", "bank_test.txt", "x.test.txt", "test_fr.txt"]
DEV = ["dev.txt", "old/validation/a.txt"]


@pytest.mark.parametrize(
    ("files", "split", "wanted"),
    [
        (TRAINING + TEST + DEV, "train", TRAINING),
        (TRAINING + TEST + DEV, "test", TEST),
        (TRAINING + TEST + DEV, "all", TRAINING + TEST + DEV),
        (TRAINING + DEV, "test", DEV),
        (TRAINING, "test", TRAINING),
    ],
)
def test_a_folder_is_split_by_its_names(save, tmp_path, files, split, wanted):
    for name in files:
        save(name, name)
    corpus = read(tmp_path, split=split)
    assert sorted(row.text for row in corpus) == sorted(wanted)
    assert bool(corpus.notes) == (files != wanted)
    assert len(list(stream(tmp_path))) == len(files)


def test_what_is_named_outright_is_read(save, tmp_path):
    paths = save("test.txt", "a"), save("tests/b.txt", "b").parent
    assert [row.text for row in read(*paths)] == ["a", "b"]
    with pytest.raises(DataError, match="named as test data; name it outright"):
        read(tmp_path)
    with pytest.raises(OptionError, match="split"):
        read(tmp_path, split="tests")
