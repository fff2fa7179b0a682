"""Generated dice expressions, all of them sound."""

from hypothesis import strategies as st

MODIFIERS = ["k1", "kh2", "kl2", "d1", "dh1", "!", "e1", "r1", "ro<3", "mi2", "ma3", "t3", "r1k2", "!k2", " adv"]


def expressions():
    counts = st.integers(1, 5)
    pools = st.one_of(
        st.builds("{}d{}{}".format, counts, st.sampled_from([4, 6, 10]), st.sampled_from(["", *MODIFIERS])),
        st.builds("{}d6 {}".format, st.integers(1, 25), st.sampled_from(["max6", "max10", "factor4", "avg6"])),
        st.builds("{}{}".format, counts, st.sampled_from(["dF", "d66", "bs", "D"])),
        st.sampled_from(["daro", "3d6taro", "d%"]),
    )
    return st.recursive(
        pools | st.integers(0, 20).map(str),
        lambda inner: st.one_of(
            st.builds("{} {} {}".format, inner, st.sampled_from("+-*"), inner),
            st.builds("({})/{}".format, inner, st.integers(1, 4)),
            st.builds("-({})".format, inner),
        ),
        max_leaves=4,
    )
