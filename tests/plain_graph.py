"""A graph as plain Python objects, against which queries, reports and exports are checked."""

from collections import namedtuple

Edge = namedtuple("Edge", "start type end properties")


class PlainGraph:
    def __init__(self, database):
        ours = "NOT n:MirgraphState|MirgraphChunk|MirgraphTable|MirgraphDigest"
        rows = database.read(f"MATCH (n) WHERE {ours} RETURN n.id, labels(n)[0], properties(n)")
        self.nodes = {id_: properties | {"label": label} for id_, label, properties in rows}
        self.all_edges = [
            Edge(*row) for row in database.read("MATCH (a)-[r]->(b) RETURN a.id, type(r), b.id, properties(r)")
        ]

    def name(self, id_):
        return self.nodes[id_]["name"]

    def id(self, name):
        [found] = [id_ for id_, node in self.nodes.items() if node["name"] == name]
        return found

    def edges(self, type_, start=None, end=None, **properties):
        return [
            edge
            for edge in self.all_edges
            if edge.type == type_
            and start in (None, edge.start)
            and end in (None, edge.end)
            and properties.items() <= edge.properties.items()
        ]

    def starts(self, type_, end, **properties):
        return {edge.start for edge in self.edges(type_, end=end, **properties)}

    def ends(self, type_, start, **properties):
        return {edge.end for edge in self.edges(type_, start=start, **properties)}

    def around(self, type_, node):
        """The other end of each edge, whichever way it points, with its weight."""
        return [
            (edge.end if edge.start == node else edge.start, edge.properties.get("weight"))
            for edge in self.edges(type_)
            if node in (edge.start, edge.end)
        ]

    def published(self, mirna, disease=None):
        """The IMPLICATED_IN edges of a miRNA and of its precursors."""
        named = {mirna} | self.starts("PRODUCES", mirna)
        return [edge for edge in self.edges("IMPLICATED_IN", end=disease) if edge.start in named]

    def published_mirnas(self, disease):
        named = self.starts("IMPLICATED_IN", disease)
        return {arm for each in named for arm in self.ends("PRODUCES", each) or [each]}


def pmids(edges):
    return {pmid for edge in edges for pmid in edge.properties.get("pmids", [])}
