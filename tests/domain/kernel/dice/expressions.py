"""Random notation for property tests."""

from hypothesis import strategies as st


@st.composite
def pools(draw):
    count = draw(st.integers(0, 4))
    die = draw(st.sampled_from(["d1", "d2", "D4", "d6", "dF", "d2!"]))
    if count < 2 or draw(st.booleans()):
        return f"{count}{die}"
    selection = draw(st.sampled_from(["D", "d", "dl", "dh", "k", "kh", "KL"]))
    return f"{count}{die}{selection}{draw(st.integers(1, count - 1))}"


def _combined(terms):
    return st.one_of(
        st.builds("{}{}{}".format, terms, st.sampled_from(["+", " - ", "*", "+-", "−"]), terms),
        st.builds("{}/{}".format, terms, st.sampled_from(["2", "-3", "d4"])),
        terms.map("-({})".format),
        terms.map("({}) [a #label]".format),
    )


expressions = st.recursive(pools() | st.integers(0, 9).map(str), _combined, max_leaves=3)
