"""Plain, dense versions of the methods, written from their equations and sharing no code with the product."""

import numpy as np
from scipy.linalg import solve_sylvester


def walk(adjacency, seeds, restart=0.7):
    degree = adjacency.sum(axis=0)
    start = np.where(degree > 0, seeds, 0.0)
    if not start.sum():
        return start
    moves = adjacency / np.where(degree > 0, degree, 1)
    return restart * np.linalg.solve(np.eye(len(degree)) - (1 - restart) * moves, start / start.sum())


def network(targets, interactions=None):
    mirnas, genes = targets.shape
    among_genes = np.zeros((genes, genes)) if interactions is None else interactions
    return np.block([[np.zeros((mirnas, mirnas)), targets], [targets.T, among_genes]])


def rwrmtn(targets, known, alpha=0.9, restart=0.7):
    hit = targets[known].any(axis=0)
    seeds = np.concatenate([alpha * known / known.sum(), (1 - alpha) * hit / hit.sum()])
    return walk(network(targets), seeds, restart)[: len(known)]


def shared_targets(targets):
    sets = [set(np.flatnonzero(row)) for row in targets]
    return np.array([[len(one & other) / min(len(one), len(other)) for other in sets] for one in sets])


def gaussian(profiles):
    width = np.mean([row @ row for row in profiles])
    return np.array([[np.exp(-((one - other) ** 2).sum() / width) for other in profiles] for one in profiles])


def rlsmda(labels, mirnas, diseases, weight=0.9):
    left = mirnas @ np.linalg.inv(mirnas + np.eye(len(mirnas))) @ labels
    return weight * left + (1 - weight) * labels @ np.linalg.inv(diseases + np.eye(len(diseases))) @ diseases


def mdhgi_inference(cleaned, mirnas, diseases, decay=0.4):
    """The fixed point in closed form."""

    def integrate(similarity, profiles):
        kernel = gaussian(profiles)
        merged = np.where(similarity > 0, (similarity + kernel) / 2, kernel)
        return merged / np.sqrt(merged.sum(axis=1))[:, None] / np.sqrt(merged.sum(axis=1))[None, :]

    left, inverse = integrate(mirnas, cleaned), np.linalg.inv(integrate(diseases, cleaned.T))
    return solve_sylvester(-decay * left, inverse, (1 - decay) * cleaned @ inverse)


def cnmda(labels, mirnas, diseases, partners, lncrna_diseases, disease, jump=0.5):
    """`partners` is lncRNAs by miRNAs."""

    def balance(block, weight):
        out = np.zeros(block.shape)
        for row, column in zip(*np.nonzero(block), strict=True):
            out[row, column] = weight * block[row, column] / np.sqrt(block[row].sum() * block[:, column].sum())
        return out

    def layer(similarity):
        return balance(similarity - np.diag(np.diag(similarity)), 1 - jump)

    known, bound, implicated = (balance(block, jump) for block in (labels, partners, lncrna_diseases))
    adjacency = np.block(
        [
            [layer(mirnas), known, bound.T],
            [known.T, layer(diseases), implicated.T],
            [bound, implicated, layer(gaussian(partners))],
        ]
    )
    parts = [labels[:, disease], np.eye(len(diseases))[disease], lncrna_diseases[:, disease]]
    return walk(adjacency, np.concatenate([part / (part.sum() or 1) for part in parts]))[: len(labels)]


def read_matrix(database, pattern, rows, columns):
    """A 0/1 matrix over the named nodes `a` and `b` of a Cypher pattern."""
    matrix = np.zeros((len(rows), len(columns)))
    for a, b in database.read(f"MATCH {pattern} RETURN a.name, b.name"):
        if a in rows and b in columns:
            matrix[rows.index(a), columns.index(b)] = 1
    return matrix
