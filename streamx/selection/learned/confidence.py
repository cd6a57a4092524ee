"""What the model can tell of how well it did on a page."""

from librt.vecs import append, vec

from streamx.selection.learned.arrays import ratio
from streamx.selection.learned.survey import Survey


def confidence_features(survey: Survey, types: vec[float]) -> vec[float]:
    chosen = shared = wanted = doubt = prose = links = 0.0
    for each in survey.candidates:
        wanted += each.chance * each.size
        doubt += each.chance * (1.0 - each.chance) * each.size
        if each.is_content:
            chosen += each.size
            shared += each.chance * each.size
            prose += each.prose
            links += each.link_share * each.size
    row = vec[float](
        [
            ratio(2.0 * shared, chosen + wanted),
            ratio(shared, chosen),
            ratio(shared, wanted),
            ratio(doubt, wanted),
            chosen,
            ratio(prose, chosen),
            ratio(prose, survey.prose),
            ratio(links, chosen),
        ]
    )
    for chance in types:
        row = append(row, chance)
    return row
