from tests.site.fixtures import files, first_visit, site, tablet  # noqa: F401
