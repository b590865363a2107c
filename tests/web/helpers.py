from jobs.runner import run_step
from tests.trees import tree
from treebank.formats.jsonl import to_data

TEXT = "She opened fiel. It works now.\n\nlol"
MARKED = "(ROOT (S (NP (PRP She)) (VP (VBD opened) (NP (DT_D the) (NN_S fiel→file))) (. .)))"
OTHER = "(ROOT (S (NP (PRP She)) (VP (VBD opened)) (NP (NN_S fiel→file)) (. .)))"
CORRECTIONS = {MARKED: "She opened the file.", OTHER: "She opened file."}


def run_jobs():
    while run_step():
        pass


def url(sentence):
    return f"/api/sentences/{sentence.pk}/annotation/"


def save(client, sentence, brackets=None, **fields):
    """Save these brackets, or else what the annotator has, on top of their latest revision."""
    task = client.get(url(sentence)).json()
    body = {key: task[key] for key in ("revision", "tree", "corrected_text")}
    if brackets:
        body |= {"tree": to_data(tree(brackets)), "corrected_text": CORRECTIONS.get(brackets, "")}
    return client.put(url(sentence), body | fields)


def submit(client, sentence, brackets=None):
    response = save(client, sentence, brackets, submit=True)
    assert response.status_code == 200, response.json()
    return response.json()
