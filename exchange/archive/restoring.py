"""Makes a new project from an archive."""

from collections.abc import Callable

from exchange.archive.checking import header_of
from exchange.importing import files, service
from exchange.importing.preview import Preview
from exchange.models import Import
from treebank import projects
from treebank.formats.sources import File
from treebank.models import User
from treebank.syntax.errors import InputError


def restore(
    lead: User, file: File, own_name: str = "", check: Callable[[Import], None] = service.check_soon
) -> Import:
    """Only `lead` gets access. They take over the work of `own_name`, if they give one; all the
    other people in the archive become stand-ins."""
    header = header_of(file, own_name)
    project = projects.create_project(
        lead=lead, name=header.project.name, language=header.project.language
    )
    batch = project.imports.create(
        author=lead, files=[files.own_name(file)], is_archive=True, options={"own_name": own_name}
    )
    try:
        files.keep(batch, [file], None)
        check(batch)
        if batch.preview and (refusal := Preview.of(batch.preview).refusal):
            raise InputError(refusal)
    except BaseException:
        service.jobs_of(batch).delete()
        files.remove(batch)
        project.delete()
        raise
    return batch
