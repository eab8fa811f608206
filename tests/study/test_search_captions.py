import pytest
from hypothesis import given
from hypothesis import strategies as st

import hourglass as hg
from hourglass.display.trees import NumberTree, PositionTree
from hourglass.study.search_captions import narrate

H = hg.HOURGLASS


def test_a_narrated_search_never_lies():
    for position in [p for p in hg.study.all_positions(H) if p.ply in (6, 7)][::60]:
        end = narrate(PositionTree(position))[-1]
        for path, label in end.labels.items():
            node = H.position(position.moves + path)
            true = hg.solve(node).value * (-1) ** node.ply
            sign, told = str(label).replace("−", "-").split()
            assert {"=": true == int(told), "≥": true >= int(told), "≤": true <= int(told)}[sign]
            if not any(cut[: len(path)] == path for cut in end.cut):
                assert sign == "="  # Where nothing was cut, the value is known.
    with pytest.raises(ValueError, match="too many to draw"):
        narrate(PositionTree(H.position("t1")))


@given(
    st.recursive(
        st.integers(-9, 9), lambda below: st.lists(below, min_size=1, max_size=3), max_leaves=12
    ),
    st.booleans(),
)
def test_a_search_of_numbers_never_lies(numbers, prune):
    tree = NumberTree([numbers])
    end = narrate(tree, prune=prune)[-1]
    assert end.labels[()].text == f"= {tree.number(tree.value(()))}" and (prune or not end.cut)
    for route, label in end.labels.items():
        true, (sign, *_, told) = tree.value(route), label.text.replace("−", "-").split()
        assert {"=": true == int(told), "≥": true >= int(told)}.get(sign, true <= int(told))
