"""The tree in the terminal and as a picture."""

import itertools
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"


def drawing(command, *arguments):
    return command.run("solve", *arguments, "--explain").split("\n\n")[1].splitlines()


def picture(command, *arguments):
    command.run("solve", *arguments, "--out", "tree.svg")
    return ElementTree.parse(command.folder / "tree.svg").getroot()


def test_alpha_and_beta_at_each_node_and_what_was_pruned(command):
    assert drawing(command, "[[3,12,8],[2,4,?],[14,5,2]]") == [
        "Max = 3   α -∞ → 3, β +∞",
        "├─*1: Min = 3   α -∞, β +∞ → 3",
        "│  ├─*1: 3",
        "│  ├─ 2: 12",
        "│  └─ 3: 8",
        "├─ 2: Min ≤ 2   α 3, β +∞ → 2   cut: α 3 ≥ β 2",
        "│  ├─ 1: 2",
        "│  ├─ 2: 4   pruned",
        "│  └─ 3: ?   pruned",
        "└─ 3: Min = 2   α 3, β +∞ → 14 → 5 → 2",
        "   ├─ 1: 14",
        "   ├─ 2: 5",
        "   └─*3: 2",
    ]


def test_equality_cuts_and_the_other_root_and_order_in_ascii(command):
    flags = "--root", "min", "--order", "right-to-left", "--ascii"
    assert drawing(command, "[[[1, 9], 5], [4, 5]]", *flags) == [
        "Min = 5   alpha -inf, beta +inf -> 5",
        "|- 1: Max >= 5   alpha -inf -> 5, beta 5   cut: alpha 5 >= beta 5",
        "|  |- 1: Min   pruned",
        "|  |  |- 1: 1   pruned",
        "|  |  `- 2: 9   pruned",
        "|  `- 2: 5",
        "`-*2: Max = 5   alpha -inf -> 5, beta +inf",
        "   |- 1: 4",
        "   `-*2: 5",
    ]


def test_information_sets_chance_and_mixed_moves(command):
    assert drawing(command, "king-jack")[:4] == [
        "Chance = 1/3",
        "├─ K (1/2): First = 5/3",
        "│  ├─*bet: Second = 5/3   [set: ? bet, belief 3/4]",
        "│  │  ├─*call (2/3): 2",
    ]
    paths = picture(command, "king-jack").iter(f"{SVG}path")
    assert sum(path.get("class") == "set" for path in paths) == 2


def test_vectors_are_backed_up(command):
    assert drawing(command, "chocolates")[:2] == ["Brother = (2, 0)", "├─*keep-2: Sister = (2, 0)"]


def test_a_picture_says_what_the_terminal_does_and_no_cards_overlap(command):
    root = picture(command, "[[3,12,8],[2,4,[6,7]],[14,5,2]]")
    texts = [text.text for text in root.iter(f"{SVG}text")]
    assert {"= 3", "≤ 2", "β +∞ → 14 → 5 → 2", "cut: α 3 ≥ β 2"} <= set(texts)
    assert sum(path.get("class") == "snip" for path in root.iter(f"{SVG}path")) == 2
    cards = [
        [float(rect.get(key)) for key in ("x", "y", "width", "height")]
        for rect in root.iter(f"{SVG}rect")
        if rect.get("class") == "card"
    ]
    assert len(cards) == 15
    for (x, y, width, height), (other_x, other_y, *_) in itertools.combinations(sorted(cards), 2):
        assert other_x >= x + width or other_y != y
        assert (
            x >= 0
            and x + width <= float(root.get("width"))
            and y + height <= float(root.get("height"))
        )


def test_names_stay_text(command):
    name = "<script>&[red]\\e[2J"
    tree = f'{{title: "{name}", players: ["{name}", B], tree: {{"{name}": [1, 2], b: 0}}}}'
    text = command.run("solve", tree, "--explain")
    assert "\x1b" not in text and "<script>&[red]?[2J" in text
    root = picture(command, tree)
    assert root.find(f"{SVG}title").text == "<script>&[red]?[2J"
    assert not list(root.iter(f"{SVG}script"))
