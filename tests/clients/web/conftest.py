"""A browser that all the page's tests share, and a server for each test.

The browser belongs to one event loop, so a test module here begins with
`pytestmark = pytest.mark.asyncio(loop_scope="session")`.
"""

import pytest_asyncio

from tests.support import needs
from tests.support.browser import DESKTOP, Visitor, launch_chromium, page_address
from tests.support.servers import LocalServer


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def playwright():
    async with needs.module("playwright.async_api").async_playwright() as playwright:
        yield playwright


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def chromium(playwright):
    return await launch_chromium(playwright)


@pytest_asyncio.fixture(loop_scope="session")
async def server(tmp_path):
    server = LocalServer(tmp_path)
    yield await server.start()
    await server.close()


@pytest_asyncio.fixture(loop_scope="session")
async def new_visitor(chromium, server):
    """Makes visitors, each with a browser profile. No script of theirs may fail."""
    visitors = []

    async def new_visitor(name=None, device=DESKTOP, address=None, **options):
        address = address or page_address(server.url)
        visitors.append(await Visitor.create(chromium, address, name, **device, **options))
        return visitors[-1]

    yield new_visitor
    for visitor in visitors:
        await visitor.page.context.close()
    assert not [fault for visitor in visitors for fault in visitor.faults]


@pytest_asyncio.fixture(loop_scope="session")
async def visitor(new_visitor):
    return await new_visitor()
