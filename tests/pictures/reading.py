"""Reads a picture back."""

import re
from struct import unpack_from
from xml.etree import ElementTree

from ludo.pictures.style import WHITE


class Picture:
    def __init__(self, svg):
        self.root = ElementTree.fromstring(svg)
        self.headline, *self.news = self.root.find("{*}title").text.split(" / ")[1:]
        self.pieces = {
            label.removesuffix(" movable"): node for label, node in self.marked("piece").items()
        }
        self.movable = [label[:-8] for label in self.marked("piece") if label.endswith("movable")]

    def marked(self, kind):
        return {
            node.get(f"data-{kind}"): node for node in self.root.iterfind(f".//*[@data-{kind}]")
        }

    def labels(self, color):
        """A seat's name and standing."""
        return words(self.marked("seat")[color])

    @property
    def dice(self):
        """Each die's pips, which are negative if it is not still to be played."""
        return [
            len(die.findall("{*}circle")) * (1 if die[0].get("fill") == WHITE else -1)
            for die in self.root.iterfind(".//*[@data-die]")
        ]

    @property
    def pips(self):
        return sum(map(abs, self.dice))


def words(node):
    return [text.text for text in node.iterfind(".//{*}text")]


def place(node):
    """Its x, y and scale."""
    return (*map(float, re.findall(r"[\d.]+", node.get("transform"))), 1)[:3]


def png_size(png):
    assert png.startswith(b"\x89PNG\r\n\x1a\n")
    assert png.endswith(b"IEND\xaeB`\x82")
    return unpack_from(">II", png, 16)
