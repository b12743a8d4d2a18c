import pytest

from helpers.paths import FIRST_LESSON, NOTEBOOKS

expect = pytest.importorskip("playwright.sync_api").expect


def test_lesson_00_by_mouse_and_keyboard(lab):
    page = lab.run(NOTEBOOKS / FIRST_LESSON)
    verdict, handle = page.locator("p[role=status]"), page.locator(".noUi-handle").first
    picture = page.locator(".widget-html img")

    def says(text):
        expect(verdict).to_contain_text(text, timeout=30_000)

    says("Zig-zagging")
    before = picture.screenshot()
    handle.hover()
    page.mouse.down()
    page.mouse.move(picture.bounding_box()["x"] + 150, handle.bounding_box()["y"], steps=10)
    says("Crawling")  # with the button still held
    page.mouse.up()
    assert picture.screenshot() != before

    page.get_by_role("button", name="critical").press("Enter")
    page.wait_for_timeout(500)  # long enough for the browser to send back a rounded rate
    says("On the edge")
    handle.press("ArrowRight")
    says("Diverging")

    page.get_by_role("button", name="best").click()
    says("34 steps")
    box = picture.bounding_box()
    page.mouse.click(box["x"] + 0.1 * box["width"], box["y"] + 0.7 * box["height"])
    expect(verdict).not_to_contain_text("34 steps")

    page.get_by_role("checkbox", name="standardise x").press("Space")
    says("Converging")
    page.locator(".widget-play button").first.click()
    expect(page.locator(".widget-readout").nth(1)).not_to_have_text("40")
