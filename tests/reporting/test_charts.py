from lxml import etree

from medgame.reporting.charts import Bar, Point, bars, histogram, points
from medgame.reporting.estimate import Estimate

MARKUP = '<b x="1">&'


def marks(chart, attribute):
    return etree.fromstring(chart).xpath(f"//*[contains(@class, 'chart-mark')]/@{attribute}")


def test_bars_are_to_scale():
    chart = bars("Shares", [Bar("a", 0.25), Bar("b", 0), Bar("c", None), Bar("d", 7, "lots")])
    assert marks(chart, "width") == ["25.0%", "100.0%"]
    assert etree.fromstring(chart).xpath("//b/text()") == ["25%", "0%", "–", "lots"]


def test_a_histogram_counts_every_value_once_and_tells_the_counts():
    chart = etree.fromstring(histogram("Scores", [-1, 0, 0.3, 0.29, 1, 5], low=0, high=1))
    assert chart.get("aria-label") == "Scores. 0 to 0.1: 2; 0.2 to 0.3: 1; 0.3 to 0.4: 1; 0.9 to 1: 2."
    assert "No values" in histogram("Scores", [], low=0, high=0)


def test_points_share_an_axis_that_holds_their_intervals_and_the_reference():
    rows = [Point("a", Estimate(2, 1, 4, 9)), Point("b", Estimate(1, None, None, 1)), Point("c", None)]
    chart = points("Gains", rows, reference=0)
    assert (marks(chart, "cx"), marks(chart, "x1"), marks(chart, "x2")) == (
        ["50.0%", "26.0%"],
        ["26.0%"],
        ["98.0%"],
    )


def test_text_stays_text_and_nothing_needs_a_style_attribute():
    for chart in (
        bars(MARKUP, [Bar(MARKUP, 1, MARKUP)]),
        points(MARKUP, [Point(MARKUP, None)]),
        histogram(MARKUP, [1], low=0, high=2, unit=MARKUP),
    ):
        tree = etree.fromstring(chart)
        assert tree.get("aria-label").startswith(MARKUP)
        assert MARKUP in "".join(tree.itertext())
        assert not tree.xpath("//@style | //style | //script")
