"""Patterns to start from, each with what it finds."""

_ANY = {
    "_S": "any misspelling",
    "_S >> @PP": "a misspelling under a PP",
    "@NP <: @NP": "an NP that holds nothing but another",
    "@NP !< /^(N|PR|CL)/": "an NP without a noun or pronoun of its own",
    "__ < ^/^[A-Z]/": "a word whose correction has a capital",
}
_BY_LANGUAGE = {
    "en": {
        "DT_D": "a missing determiner",
        "@NP < (DT $+ JJ)": "an NP with a determiner right before an adjective",
        "@VP <# (/^VB/ < /^(is|was)$/) < (@VP < VBN)": "a passive",
        "@VP < (@NP=np <- @PP=pp)": "a PP at the end of an object, named for a fix",
    },
    "fr": {
        "DET_D": "a missing determiner",
        "@NP < (NC $+ @AP)": "an NP with a noun right before an adjective phrase",
        "VN <, @CLS < VPP": "a compound tense with a subject clitic",
    },
}


def examples(language: str) -> dict[str, str]:
    return _BY_LANGUAGE.get(language, {}) | _ANY
