from analytics.ranking import Request, rank
from tests import world as invented


def test_ranking_has_the_documented_columns(world, commands):
    rows = commands.rows("rank", invented.disease(5), "--method", "map", "--top", 3)
    assert [list(row)[:4] for row in rows] == [["rank", "mirna", "score", "known"]] * 3
    assert [row["mirna"] for row in rows] == rank(world, Request(method="map", top=3), invented.disease(5))[
        "mirna"
    ].tolist()
