from tests.site.fixtures import files, site  # noqa: F401
