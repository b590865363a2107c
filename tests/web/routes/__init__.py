"""Who may use each route. Each module here has `ROUTES`: a route's name, then for each method the
members of the cast who get in. `OPEN` names the routes that need no account, and
`ids(project, sentences)` gives values for parameters that the others do not know."""

LEAD = {"lead"}
ADJUDICATORS = LEAD | {"adjudicator"}
OVERSEERS = ADJUDICATORS | {"viewer"}
ANNOTATORS = {"primary", "secondary"}
MEMBERS = OVERSEERS | ANNOTATORS
EVERYONE = MEMBERS | {"outsider"}
