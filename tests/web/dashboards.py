def rows(client, project, table, **query):
    response = client.get(f"{project.api}dashboard/{table}/", query)
    assert response.status_code == 200, response.json()
    return response.json()["results"]


def values(found):
    """Each row's figures without their intervals, by its name."""
    return {
        row["name"]: {key: figure and figure["value"] for key, figure in row["figures"].items()}
        for row in found
    }
