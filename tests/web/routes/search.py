from tests.web.routes import ADJUDICATORS, ANNOTATORS, LEAD, MEMBERS, OVERSEERS

ROUTES = {
    "search": {"get": MEMBERS},
    "search_consistency": {"get": OVERSEERS},
    "search_fixes": {"get": LEAD, "post": LEAD},
    "search_fix": {"get": LEAD, "post": LEAD},
    "api-search": {"get": MEMBERS},
    "api-search-counts": {"get": MEMBERS},
    "api-consistency": {"get": OVERSEERS},
    "api-fixes": {"get": LEAD, "post": LEAD},
    "api-fix": {"get": LEAD, "patch": LEAD},
    "api-fix-hits": {"get": LEAD},
    "api-fix-changes": {"get": LEAD},
    "api-fix-apply": {"post": LEAD},
    "api-fix-undo": {"post": LEAD},
    "api-precedents": {"get": ANNOTATORS | ADJUDICATORS},
}


def ids(project, sentences):
    author = project.members.get(role="lead").user
    fix = project.fixes.create(author=author, operation={}, hits=b"", hit_count=0)
    return {"fix_id": fix.pk}
