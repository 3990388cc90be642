"""Lengthening, ending and exporting a match, on each database."""

ENTRANTS = [{"name": name, "kind": "random"} for name in ("a", "b", "c")]


async def played(client, games):
    settings = {"game": "tictactoe", "entrants": ENTRANTS, "games": games}
    await client.do("start_match", name="m", settings=settings, concurrency=4, resize=True)
    return await client.until("match_report", finished=True, planned=3 * games)


async def test_a_match_is_lengthened_ended_and_exported_by_entrant(server_on_each_database):
    server = await server_on_each_database.start()
    ann = await server.client("ann")
    assert (await played(ann, 2))["games"] == 6
    assert (await played(ann, 4))["games"] == 12
    await ann.do("stop_match", name="m", end=True)
    await server.start()
    ann = await server.client("ann")
    report = await ann.do("get_match", match="m")
    assert (report["games"], report["finished"]) == (12, True)
    for filter_ in ({"entrant": "b"}, {"player": "B"}):
        records = (await ann.do("get_records", match="m", **filter_))["records"]
        names = [{seat["name"] for seat in record["info"]["seats"]} for record in records]
        assert ["b" in each for each in names] == [True] * 8
