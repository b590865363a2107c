import json

TREES = "(S (NP (PRP_C she)) (VP (VBZ works)))\n(S (NP (NN_S fiel)) (VP (VBZ works)))\n"


def test_a_study_of_files_in_each_format(treemend):
    data = json.loads(treemend("study", "errors", "a", "--to", "json", a=TREES).output)
    assert data["tables"]["suffixes"]["rows"][3]["Rate, %"] == 25
    table = treemend("study", "errors", "a", "--to", "csv", "--table", "unknown").output
    assert table.split() == ["\ufeffWord,Count", "fiel,1"]
    assert "S: misspelling" in treemend("study", "errors", "a", "--by", "(document)").output
    assert r"\toprule" in treemend("study", "errors", "a", "--to", "latex").output


def test_french_trees_are_known_by_their_tags(treemend):
    french = "( (SENT (VN (CLS Ils) (V sont)) (AP (ADJ là)) (PONCT .)))"
    assert "être" in treemend("study", "diversity", "a", "--table", "lemmas", a=french).output


def test_corrected_text_comes_in_a_file(treemend):
    assert (
        "2 left out: Its marks came without" in treemend("study", "corrections", "a", a=TREES).error
    )
    done = treemend("study", "corrections", "a", "--corrected", "b", b="She works\nfile works\n")
    assert "C: capitalisation" in done.output


def test_faults_are_named(treemend):
    assert "either files of trees or a --project" in treemend("study", "errors").error
    assert (
        "Folds: give a whole" in treemend("study", "suffixes", "a", "--folds", "1", a=TREES).error
    )
    assert "needs 50 sentences" in treemend("study", "suffixes", "a").error
    assert "choose from suffixes" in treemend("study", "errors", "a", "--table", "x").error
