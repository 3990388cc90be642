"""Going from one page to another."""

import asyncio

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_old_page_is_marked_as_busy_until_the_new_one_is_shown(visitor):
    held = asyncio.Queue()
    await visitor.page.route("**/sign_up_page.js", lambda route: held.put(route))
    await visitor.opens("#/sign-in")
    await visitor.follows("Create an account")
    request, main = await held.get(), visitor.page.locator("main")
    await expect(main).to_have_attribute("aria-busy", "true")
    await visitor.sees("Sign in", "h1")
    await request.continue_()
    await visitor.sees("Create an account", "h1")
    await expect(main).not_to_have_attribute("aria-busy", "true")


async def test_a_page_whose_file_was_lost_is_fetched_again(visitor):
    await visitor.page.route("**/sign_up_page.js", lambda route: route.abort(), times=1)
    await visitor.opens("#/sign-in")
    await visitor.follows("Create an account")
    await visitor.sees("Create an account", "h1")
